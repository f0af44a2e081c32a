"""Turn any website into validated tools for AI agents.

The public surface is the `webmorph` command. Every module below this one is private.
"""

__version__ = "0.1.0"
