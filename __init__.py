"""Turn any website into validated tools for AI agents.

    site = webmorph.discover("example.com")
    site.call("search_products", {"query": "kettle"})

The names in `__all__` are public. Every module below this one is private.
"""

TYPE_CHECKING = False  # Even `typing` takes longer to import than all of this file.
if TYPE_CHECKING:
    from webmorph.runtime.library import Error, ErrorCode, Site, Tool, adiscover, discover, sites
else:

    def __getattr__(name):
        """The command and each worker import this package too, and must not wait for what they never use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from webmorph.runtime import library

        return getattr(library, name)

    def __dir__():
        return [*__all__, "__version__"]


__all__ = ["Error", "ErrorCode", "Site", "Tool", "adiscover", "discover", "sites"]
__version__ = "0.1.0"
