"""What `import webmorph` offers. It must go on working for ever, so none of it hands out an inner type."""

from webmorph.events.errors import ErrorCode
from webmorph.runtime.library.discovering import adiscover, discover
from webmorph.runtime.library.errors import Error
from webmorph.runtime.library.site import Site, sites
from webmorph.runtime.library.tool import Tool

__all__ = ["Error", "ErrorCode", "Site", "Tool", "adiscover", "discover", "sites"]
