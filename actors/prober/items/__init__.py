"""The things that lists lead to: their kinds, their own pages, and those pages' twins for programs."""
