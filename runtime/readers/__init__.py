"""The processes in which pages are read."""
