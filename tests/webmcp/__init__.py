"""The WebMCP export, in a real browser beside the Python interpreter."""
