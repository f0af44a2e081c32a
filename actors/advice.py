"""Commands to suggest to the operator."""

import shlex

from webmorph.events.settings import Settings

_SWITCHES = ("allow_private", "post_search", "strict_methods", "ignore_robots", "no_model", "publish")


def command_allowing(origin: str, settings: Settings, *, post: bool = False) -> str:
    """The run's own command, with this origin as part of the site."""
    words = ["webmorph", "run", settings.url, "--max-pages", str(settings.max_pages), "--delay", f"{settings.delay:g}"]
    for flag, values in (
        ("--include", settings.include),
        ("--exclude", settings.exclude),
        ("--ca-bundle", [settings.ca_bundle] if settings.ca_bundle else []),
        ("--allow-host", [*settings.allow_origins, origin]),
    ):
        words += [word for value in values for word in (flag, value)]
    switches = (name for name in _SWITCHES if getattr(settings, name) or (post and name == "post_search"))
    return shlex.join([*words, *(f"--{name.replace('_', '-')}" for name in switches)])
