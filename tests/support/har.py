"""Entries of a HAR file, as Chrome writes them."""

import json


def pairs(named):
    return [{"name": name, "value": value} for name, value in named.items()]


def entry(url, answer=None, *, status=200, sent=None, received=None, post=None, method=None):
    """`answer` is a page's text, or data. `post` is data too."""
    is_page = isinstance(answer, str)
    request = {"method": method or ("POST" if post else "GET"), "url": url, "headers": pairs(sent or {}), "cookies": []}
    if post:
        request["postData"] = {"mimeType": "application/json", "text": json.dumps(post)}
    content = {"mimeType": "text/html" if is_page else "application/json", "size": -1}
    if answer is not None:
        content["text"] = answer if is_page else json.dumps(answer, ensure_ascii=False)
    return {"request": request, "response": {"status": status, "headers": pairs(received or {}), "content": content}}


def har(*entries):
    return json.dumps({"log": {"version": "1.2", "creator": {"name": "WebInspector"}, "entries": entries}})
