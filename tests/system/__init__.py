"""Tests of the log, the supervisor, the registry, the commands and the MCP server."""
