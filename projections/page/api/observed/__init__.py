"""The API that nobody described, from the requests that a site's own pages make."""
