"""The HTTP client. Every hop of every request meets the policy."""
