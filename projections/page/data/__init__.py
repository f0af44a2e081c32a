"""Answers that were made for programs, all read as JSON."""
