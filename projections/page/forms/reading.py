"""Reading forms: where they submit, and what."""

from webmorph.events.outline import Control, Form
from webmorph.events.urls import without_query
from webmorph.projections.page.forms.controls import caption_of, controls_of, read_controls
from webmorph.projections.page.forms.purpose import FormMarkup
from webmorph.projections.page.markup.dom import Document, Node
from webmorph.projections.page.text.decoding import accepted_encoding
from webmorph.projections.page.text.words import shorten


def read_forms(document: Document) -> list[Form]:
    """One for each `<form>`, in document order. One in `<noscript>` counts: it is meant for visitors like us."""
    labels = {label.get("for"): label.text for label in document.select("label[for]")}
    return [_read_form(form, document, labels) for form in document.select_everywhere("form")]


def _read_form(form: Node, document: Document, labels: dict[str, str]) -> Form:
    nodes = controls_of(form, document)
    markup = FormMarkup(form, nodes, labels)
    controls = read_controls([node for node in nodes if "disabled" not in node.attributes], labels)
    button = markup.submitter
    if button and button.get("name"):
        controls.append(Control(button.get("name"), "submit", default=button.get("value")))
    # Without an action it submits to its own page, whatever `<base>` says. With `javascript:` it has no address.
    action = (document.resolve(markup.action) if markup.action else document.url) or ""
    kind, risk = markup.purpose()
    return Form(
        action=action if markup.posts else without_query(action),
        method="POST" if markup.posts else "GET",
        label=shorten(caption_of(button), 60) if button else "",
        controls=tuple(controls),
        kind=kind,
        risk=risk,
        query=markup.query_name() if kind == "search" and action else "",
        encoding=accepted_encoding(form.get("accept-charset")),
    )
