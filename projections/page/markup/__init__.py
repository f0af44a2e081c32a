"""A page as a tree: parsing it, aligning it, and pointing into it."""
