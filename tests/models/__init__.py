"""Tests of the clients of language models, through the real SDKs."""
