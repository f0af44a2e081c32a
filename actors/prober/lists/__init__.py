"""The study of a list that a crawled page shows."""
