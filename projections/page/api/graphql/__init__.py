"""GraphQL: finding a server, making operations of its schema, and telling a query from a write."""
