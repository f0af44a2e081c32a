"""Pages that are about one thing."""
