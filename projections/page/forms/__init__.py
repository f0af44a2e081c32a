"""Forms: what they send, and what for."""
