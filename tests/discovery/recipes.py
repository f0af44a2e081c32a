"""Made-up content, and the parts from which each test builds a site of its own."""

from html import escape
from itertools import product
from typing import NamedTuple
from urllib.parse import urlencode

PAGE_SIZE = 10
CUISINES = ["Greek", "Nordic", "West African"]


class Recipe(NamedTuple):
    id: int
    title: str
    cuisine: str
    minutes: int


RECIPES = [
    Recipe(n, f"{style} {food}", CUISINES[n * n // 3 % 3], 10 + n * 17 % 47)
    for n, (food, style) in enumerate(
        product(
            ["lentils", "carrots", "herring", "plums", "barley", "leeks", "walnuts"],
            ["Roasted", "Pickled", "Smoked", "Braised", "Spiced"],
        ),
        start=1,
    )
]


def titles(keep=lambda _: True):
    return [recipe.title for recipe in RECIPES if keep(recipe)]


def matching(word):
    return [recipe for recipe in RECIPES if word.lower() in recipe.title.lower()]


def layout(heading, content, around=""):
    return f"<title>{escape(heading)}</title><div>{around}</div><main><h1>{escape(heading)}</h1>{content}</main>"


def listing(asked, recipes=RECIPES, href="/recipes/{}", size=PAGE_SIZE, turn="page"):
    """One page of a table, with a link to the next."""
    page = int(asked.query.get(turn, 1))
    rows = "".join(
        f'<tr><td><a href="{href.format(recipe.id)}">{recipe.title}</a><td>{recipe.cuisine}<td>{recipe.minutes}'
        for recipe in recipes[(page - 1) * size : page * size]
    )
    more = f'<a href="?{escape(urlencode(asked.query | {turn: page + 1}))}">Next</a>' * (page * size < len(recipes))
    return f'<table id="found"><tr><th>Name<th>Cuisine<th>Minutes{rows}</table>{more}' if rows else "<p>No recipes.</p>"


def detail(number, text=None):
    """None for what is no recipe's number."""
    if not number.isdecimal() or not 0 < int(number) <= len(RECIPES):
        return None
    recipe = RECIPES[int(number) - 1]
    text = text or f"<p>Give the {recipe.title.lower()} {recipe.minutes} minutes, and do not leave the room.</p>"
    return layout(recipe.title, f'<p>Cuisine: {recipe.cuisine}</p><div class="method">{text}</div>')


def cookbook(home):
    """A site whose other pages are the recipes' own."""
    return lambda asked: detail(asked.path[9:]) if asked.path.startswith("/recipes/") else home(asked)


def one_page(content):
    """A site whose home page has this content, as a function of the request."""
    return cookbook(lambda asked: layout("Recipes", content(asked)) if asked.path == "/" else None)
