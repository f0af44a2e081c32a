"""Commands to suggest to the operator."""

import shlex

from webmorph.events.model import Gap
from webmorph.events.settings import Settings
from webmorph.events.urls import origin_of

_SWITCHES = ("allow_private", "post_search", "strict_methods", "ignore_robots", "no_model", "publish")
_USUAL_HEADERS = ("", "authorization")


def command_allowing(origin: str, settings: Settings, *, post: bool = False) -> str:
    """The run's own command, with this origin as part of the site."""
    words = ["webmorph", "run", settings.url, "--max-pages", str(settings.max_pages), "--delay", f"{settings.delay:g}"]
    for flag, values in (
        ("--include", settings.include),
        ("--exclude", settings.exclude),
        ("--ca-bundle", [settings.ca_bundle] if settings.ca_bundle else []),
        ("--session", [settings.session] if settings.session else []),
        ("--openapi", settings.openapi_urls),
        ("--allow-host", [*settings.allow_origins, origin]),
    ):
        words += [word for value in values for word in (flag, value)]
    switches = (name for name in _SWITCHES if getattr(settings, name) or (post and name == "post_search"))
    return shlex.join([*words, *(f"--{name.replace('_', '-')}" for name in switches)])


def command_setting_credential(url: str, header: str = "") -> str:
    naming = [] if header.lower() in _USUAL_HEADERS else ["--header", header]
    return shlex.join(["webmorph", "credentials", "set", origin_of(url), *naming])


def credential_gap(url: str, header: str = "") -> Gap:
    """For a site that wants a key at this URL, in this header if that is known."""
    reason = f"It takes a credential. Set one with `{command_setting_credential(url, header)}`, and run again."
    basic = " For a user and password, add --basic." if header.lower() in _USUAL_HEADERS else ""
    return Gap("credential", origin_of(url), reason + basic)
