"""The browser: finding it, driving it, and the scripts that run in its pages."""
