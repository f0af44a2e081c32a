"""Calling a site's tools, for a server, a command or a program."""
