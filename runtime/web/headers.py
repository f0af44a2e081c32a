"""Which headers a request may set."""

import re

# These say who we are, where the request goes and where it ends, so no `Request` may set them.
RESERVED_HEADERS = frozenset(
    {"accept-encoding", "connection", "content-length", "cookie", "host", "proxy-authorization", "transfer-encoding"}
    | {"upgrade", "user-agent"}
)
HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
HEADER_VALUE = re.compile(r"[ -~]*")
