"""Finding a tool's known values in pages that have changed."""
