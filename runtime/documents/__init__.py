"""The JSON, YAML and TOML that people write: reading it with its lines, and editing it with its layout kept."""
