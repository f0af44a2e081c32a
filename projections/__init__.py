"""What do we know? Folds of the log, and in `page`, the reading of responses. Nothing here does I/O."""
