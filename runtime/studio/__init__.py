"""The studio: a local web page on which one person reviews sites and their tools. Its routes are private."""
