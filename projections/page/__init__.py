"""The reading of responses: pure functions from markup to values. They are CPU work on hostile input."""
