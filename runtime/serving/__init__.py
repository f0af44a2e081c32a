"""Published tools over MCP. Nothing is imported here, so that a command pays only for the transport that it uses."""
