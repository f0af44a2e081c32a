"""Each safety rule, and a try at breaking it."""
