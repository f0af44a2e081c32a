"""Showing what discovery reads on a page, without a run or a log."""
