"""A small site on loopback, so that a newcomer can watch the real pipeline with no network."""

from contextlib import AbstractContextManager
from urllib.parse import urlencode

from webmorph.runtime.demo import service
from webmorph.runtime.demo.bookshop import page_at
from webmorph.runtime.demo.server import Answer, Asked, serving


def demo_site() -> AbstractContextManager[str]:
    """Gives its URL."""
    desk = service.ServiceDesk()

    def answer(asked: Asked) -> Answer:
        if asked.method == "POST" or asked.path.startswith(service.PATH):
            status, text = desk.answer(asked.method, asked.path, asked.query)
        else:
            status, text = page_at(f"{asked.path}?{urlencode(asked.query)}")
        return Answer(text, status)

    return serving(answer)
