"""A site's tools as one JSON file, and what a file must pass before a run validates its tools."""
