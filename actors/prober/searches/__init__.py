"""The study of a search, whether a server or a script answers it."""
