"""What must hold before a recording is finished, while the person is still there to mend it."""

from collections.abc import Collection, Sequence

from webmorph.actors.modeller.harness.guards import checked_identifier, invalid
from webmorph.events.teaching import QUERY, Demonstration
from webmorph.events.tool import BROWSER_SUFFIX, MAX_PLAIN_NAME_LENGTH, OWN_INPUTS, PAGE_READER

_OWN_FIELDS = ("content", "currency", "next_cursor", "url")


def check_finished(shown: Demonstration, taken: Collection[str]) -> None:
    """Raises `CallError`, whose message is for the overlay."""
    if not shown.name:
        raise invalid("Give the tool a name, such as search_books or get_price.")
    checked_identifier(shown.name, "The tool's name")
    if len(shown.name) > MAX_PLAIN_NAME_LENGTH or shown.name.endswith(BROWSER_SUFFIX):
        raise invalid(
            f"The tool's name has at most {MAX_PLAIN_NAME_LENGTH} characters, and does not end in {BROWSER_SUFFIX}."
        )
    if shown.name in (*taken, PAGE_READER):
        raise invalid(f"The site already has a tool {shown.name}. Choose another name.")
    inputs = [move.given for move in shown.moves if move.given and move.input]
    _check_names([each.field.name for each in inputs], "An input's name", sorted({"url", "first_hit", *OWN_INPUTS}))
    if shown.writes:
        return
    _check_names([each.name for each in shown.fields], "A field's name", _OWN_FIELDS)
    if not (shown.rows or shown.fields or shown.text):
        raise invalid("Go back, and point at the results that you want.")
    for each in inputs:
        if not (each.field.options or each.other or each.field.name == QUERY):
            raise invalid(f"Give another value for {each.field.name}, which proves that the tool works for others.")


def _check_names(names: Sequence[str], what: str, reserved: Sequence[str]) -> None:
    for name in names:
        if checked_identifier(name, what) in reserved or names.count(name) > 1:
            raise invalid(f"{what} must be its own, and none of {', '.join(reserved)}. Change {name}.")
