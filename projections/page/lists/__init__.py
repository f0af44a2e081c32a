"""Runs of records, their fields, and their next pages."""
