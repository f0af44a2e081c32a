"""What the site offers that no tool covers, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from webmorph.actors.common.advice import command_allowing
from webmorph.events.base import Entry
from webmorph.events.browser import Errand, Navigate, Widget
from webmorph.events.discovery import (
    CapabilityModelled,
    PageFailed,
    PageFetched,
    PageInspected,
    SubjectDismissed,
    ToolValidated,
)
from webmorph.events.errors import ErrorCode, Failure
from webmorph.events.http import REFUSED
from webmorph.events.lifecycle import ErrandFailed, ErrandRun, JobFailed
from webmorph.events.model import Capability, Gap, GapKind, Lookup
from webmorph.events.outline import Outline, Wall
from webmorph.events.settings import Scope, Settings
from webmorph.events.tool import Verdict
from webmorph.events.urls import origin_of, path_of

_MOST_NAMED = 3
_WALLS: dict[Wall, tuple[GapKind, str]] = {
    "challenge": ("blocked", "A bot check stands there, which WebMorph does not evade."),
    "consent": ("blocked", "It shows nothing until its visitor consents, which WebMorph never does."),
    "login": ("login", "It asks for a sign-in. To read it, use `webmorph login`, and run with --session."),
    "script": ("browser", "Scripts draw it, and no browser could."),
}
_FAILURES: dict[ErrorCode, GapKind] = {ErrorCode.BLOCKED: "blocked", ErrorCode.PERMISSION_DENIED: "login"}


class Shortfalls:
    def __init__(self) -> None:
        self._outlines: dict[str, Outline] = {}
        self._widgets: dict[str, Sequence[Widget]] = {}
        self._unseen: dict[str, str] = {}  # For want of a browser.
        self._refused: set[str] = set()
        self._failures: dict[str, Failure] = {}
        self._verdicts: dict[str, Verdict] = {}
        self._gaps: dict[str, Gap] = {}

    def apply(self, entry: Entry) -> None:
        match entry.event:
            case PageInspected(visit=visit, outline=outline, snapshot=snapshot):
                self._outlines[visit.url] = outline
                self._widgets[visit.url] = snapshot.widgets if snapshot else ()
            case ErrandFailed(errand=Errand(actions=(Navigate(url=url), *_)), failure=failure, no_browser=True):
                self._unseen[url] = failure.message
            case ErrandRun(snapshots=snapshots):
                answers = (response for snapshot in snapshots for response in snapshot.responses)
                self._refused |= {origin_of(response.url) for response in answers if response.status == REFUSED}
            case PageFailed(visit=visit, failure=failure):
                self._failures[visit.url] = failure
            case PageFetched(visit=visit, response=response) if response.status in (401, 403, 429):
                code = ErrorCode.PERMISSION_DENIED if response.status == 401 else ErrorCode.BLOCKED
                self._failures[visit.url] = Failure(code, f"The site refused it with status {response.status}.")
            case SubjectDismissed(subject=subject, reason=reason):
                self._gaps[subject] = Gap("unproven", subject, reason)
            case CapabilityModelled(capability=Capability(name=subject, sources=(source, *_))) if (
                not source.follows_next
            ):
                self._gaps[subject] = _later_pages(subject, source.needs_post)
            case CapabilityModelled(capability=Capability(lookup=Lookup(accepts=rule)) as each) if each.needs_browser:
                reason = "No request behind these pages gives their data without a browser, so their tool needs one."
                self._gaps[each.name] = Gap("browser", rule.templates[0], reason)
            case ToolValidated(version=version, verdict=verdict):
                self._verdicts[version.tool] = verdict
            case JobFailed(reason=reason):
                self._gaps[f"{entry.actor} {entry.job}"] = Gap("failed", f"the {entry.actor}'s job {entry.job}", reason)

    def gaps(self, settings: Settings, scope: Scope) -> Iterator[Gap]:
        outlines = [self._outlines[url] for url in sorted(self._outlines)]
        for name, verdict in sorted(self._verdicts.items()):
            yield from (Gap("unproven", name, f"Failed the check {c.name}: {c.note}") for c in verdict.failures[:1])
        yield from (self._gaps[key] for key in sorted(self._gaps))
        for wall, (kind, reason) in _WALLS.items():
            if urls := [
                outline.url for outline in outlines if outline.wall == wall and outline.url not in self._unseen
            ]:
                yield Gap(kind, _some(urls), reason)
        if self._unseen:
            yield Gap("browser", _some(sorted(self._unseen)), f"Scripts may draw it. {self._unseen[min(self._unseen)]}")
        widgets = [widget for url in sorted(self._widgets) for widget in self._widgets[url]]
        yield from _unused_widgets(widgets)
        for code in sorted({failure.code for failure in self._failures.values()}):
            urls = sorted(url for url, failure in self._failures.items() if failure.code == code)
            yield Gap(_FAILURES.get(code, "failed"), _some(urls), self._failures[urls[0]].message)
        # Where a browser has seen a page, its scanner knows better what the forms do.
        yield from _writing_forms([self._outlines[url] for url in sorted(self._outlines) if not self._widgets[url]])
        yield from _other_hosts(outlines, scope)
        if refused := sorted(origin for origin in self._refused if origin not in scope):
            command = command_allowing(refused[0], replace(settings, allow_private=True))
            yield Gap("host", _some(refused), f"Scripts ask this private host. If it is yours: {command}")


def _later_pages(name: str, needs_post: bool) -> Gap:
    if needs_post:
        reason = "They are asked for by POST, which could write. If it only reads, add --post-search."
        return Gap("post_search", f"later pages of {name}", reason)
    reason = "No way to its next page was found that gives new records, so its tool gives the first only."
    return Gap("unproven", f"later pages of {name}", reason)


def _some(names: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(names))
    rest = len(distinct) - _MOST_NAMED
    return ", ".join(distinct[:_MOST_NAMED]) + (f" and {rest} more" if rest > 0 else "")


def _writing_forms(outlines: Sequence[Outline]) -> Iterator[Gap]:
    forms = [form for outline in outlines for form in outline.forms if form.risk == "write" and form.action]
    if names := [f'"{form.label}"' if form.label else path_of(form.action) for form in forms]:
        yield Gap(
            "writes",
            f"the forms {_some(names)}",
            "They may change the site, so they were never submitted. See `webmorph actions`.",
        )


def _unused_widgets(widgets: Sequence[Widget]) -> Iterator[Gap]:
    acting = [each for each in widgets if each.risk != "read" and each.purpose != "consent"]
    if acting:
        names = _some([f"{widget.name} ({widget.risk})" for widget in acting])
        yield Gap(
            "writes",
            f"the controls {names}",
            "They may change the site, so they were never operated. See `webmorph actions`.",
        )


def _other_hosts(outlines: Sequence[Outline], scope: Scope) -> Iterator[Gap]:
    links = {link.url for outline in outlines for link in outline.links if link.url not in scope}
    counts = Counter(origin_of(url) for url in sorted(links))
    if origins := [origin for origin, _ in counts.most_common()]:
        reason = f"Links to other hosts are not followed. To add one, run again with --allow-host {origins[0]}"
        yield Gap("host", _some(origins), reason)
