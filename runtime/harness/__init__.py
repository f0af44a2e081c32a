"""The harness as an MCP server, so that the operator's own agent can be the model."""
