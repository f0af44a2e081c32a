"""Watching served calls, so that a changed site gives an error and never a wrong answer."""

from webmorph.runtime.health.ward import Ward

__all__ = ["Ward"]
