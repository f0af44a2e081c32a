"""Work that is queued in a store, and the workers that take it."""
