"""Running a suite of sites through the whole pipeline, and saying by tier what came of it."""
