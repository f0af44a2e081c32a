"""What a site recipe may use."""

from kit.catalog import Item
from kit.digest import files, tables
from kit.needs import Need, detail, field, filtered, listing, paging, search
from kit.site import Site, apt, conda, npm, run, venv

__all__ = [
    "Item", "Need", "Site", "apt", "conda", "detail", "field", "files", "filtered",
    "listing", "npm", "paging", "run", "search", "tables", "venv",
]  # fmt: skip
