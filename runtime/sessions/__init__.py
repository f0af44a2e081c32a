"""Signed-in sessions: getting one, keeping it outside the log, carrying it, and noticing its end."""

import re

SESSION_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,31}")  # In lower case, because some file systems know no other.
