"""Tests of both stores, and of the queue, workers and servers that share one."""
