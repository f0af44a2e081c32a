"""A site's tools as WebMCP has them: run by the page itself, in the browser of whoever visits it."""
