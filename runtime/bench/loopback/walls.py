"""Sites that want no robots."""

from webmorph.runtime.bench.loopback.gazette import gazette
from webmorph.runtime.demo.server import Answer, Asked


def bot_check(_: Asked) -> Answer:
    """With status 200, so that only reading the page tells."""
    return Answer('<title>One more step</title><h1>Verify that you are human</h1><div class="captcha"></div>')


def forbidden(_: Asked) -> Answer:
    return Answer("<h1>Forbidden</h1>", 403)


def no_robots(asked: Asked) -> Answer:
    """Nothing but its word keeps a robot out."""
    if asked.path == "/robots.txt":
        return Answer("User-agent: *\nDisallow: /\n", media_type="text/plain")
    return gazette(asked)
