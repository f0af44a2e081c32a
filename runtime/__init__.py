"""Doing it: the log, the supervisor, the policy and everything else that does I/O."""
