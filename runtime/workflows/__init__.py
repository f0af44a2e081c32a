"""Chaining a site's tools: reading a workflow's file, checking it against their schemas, and taking its steps."""
