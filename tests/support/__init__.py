"""Aids that tests share: real servers on loopback, and the real command."""
