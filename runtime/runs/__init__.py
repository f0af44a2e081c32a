"""Carrying out a run: live, or again from what it recorded."""
