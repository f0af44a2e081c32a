"""A town's made-up news: a paged list, a search and articles. The guards and walls stand in front of it."""

from collections.abc import Sequence
from datetime import date, timedelta
from html import escape
from typing import NamedTuple

from webmorph.runtime.demo.server import Answer, Asked

_PAGE_SIZE = 6
_SUBJECTS = ("Ferry", "Market", "Library", "Footbridge")
_NEWS = ("reopens after repairs", "changes its hours", "seeks volunteers")


class Article(NamedTuple):
    path: str
    title: str
    published: date


_ARTICLES = [
    Article(f"/articles/{number}", title, date(2024, 11, 30) - timedelta(9 * number))
    for number, title in enumerate((f"{subject} {news}" for news in _NEWS for subject in _SUBJECTS), start=1)
]


def gazette(asked: Asked, extra_fields: str = "") -> Answer:
    """`extra_fields` is markup for its search form."""
    heading, content, status = _page(asked)
    return Answer(
        f"""<!doctype html><html lang="en"><title>{escape(heading)} | The Gazette</title>
<header><a href="/">The Gazette</a><form action="/search" role="search">{extra_fields}
<input name="q" aria-label="Search"><button>Search</button></form></header>
<main><h1>{escape(heading)}</h1>{content}</main></html>""",
        status,
    )


def _page(asked: Asked) -> tuple[str, str, int]:
    match asked.path, asked.query.get("page", "1"):
        case "/", "1":
            return "Articles", f'{_listed(_ARTICLES[:_PAGE_SIZE])}<a rel="next" href="/?page=2">Next page</a>', 200
        case "/", "2":
            return "Articles", _listed(_ARTICLES[_PAGE_SIZE:]), 200
        case "/search", _:
            words = asked.query.get("q", "").lower().split()
            hits = [each for each in _ARTICLES if words and all(word in each.title.lower() for word in words)]
            return "Search", _listed(hits) if hits else "<p>No articles were found.</p>", 200
    if article := next((each for each in _ARTICLES if each.path == asked.path), None):
        story = f"<p>The council confirmed this week that the {article.title.lower()}. Residents may write in.</p>"
        return article.title, f"<article>{_dated(article)}{story}</article>", 200
    return "Not found", "<p>We have no such page.</p>", 404


def _listed(articles: Sequence[Article]) -> str:
    rows = (
        f'<li class="article"><h2><a href="{each.path}">{each.title}</a></h2>{_dated(each)}</li>' for each in articles
    )
    return f"<ul>{''.join(rows)}</ul>"


def _dated(article: Article) -> str:
    return f'<time datetime="{article.published}">{article.published}</time>'
