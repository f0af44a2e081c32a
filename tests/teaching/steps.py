"""Steps as the recorder's scripts report them."""

from webmorph.events.browser import Fingerprint, Locator, Target, WidgetInput
from webmorph.events.teaching import Demonstration, Given
from webmorph.runtime.recorder.messages import Moved
from webmorph.runtime.recorder.notebook import Notebook


def target(path, tag, role, name, *fields):
    return Target((Locator("path", path),), Fingerprint(tag, role, name, fields))


def typed(page, box, value, name="query", key="q", risk="read"):
    return Moved("fill", box, page, risk, value, Given(WidgetInput(name, "text", box), {"type": "string"}, key))


def noted(start, *messages, taken=(), secrets=()):
    notebook = Notebook(Demonstration(start), taken, secrets)
    for message in messages:
        notebook.hear(message)
    return notebook
