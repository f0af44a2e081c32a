"""Pages that stand in place of an answer."""
