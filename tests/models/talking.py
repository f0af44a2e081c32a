"""A short dialogue with a scripted model."""

from webmorph.events.dialogue import Message, Offer, Prompt, Result
from webmorph.runtime.models import open_model

FIELD = {
    "type": "object",
    "properties": {"name": {"type": "string"}, "kind": {"enum": ["text", "price"], "default": "text"}},
    "required": ["name"],
}
READ = Offer(
    "read_page",
    "Read a page.",
    {
        "type": "object",
        "properties": {
            "url": {"type": "string", "description": "Its address.", "maxLength": 200},
            "fields": {"type": "array", "items": FIELD, "maxItems": 5, "default": []},
        },
        "required": ["url"],
    },
)
OFFERS = (READ, Offer("finish", "End the work.", {"type": "object", "properties": {}}))


def prompt(*dialogue):
    return Prompt("Study the site.", OFFERS, (Message("Begin."), *dialogue))


def answer_to(reply):
    return Message("" if reply.calls else "Go on.", tuple(Result(call.id, "Done.") for call in reply.calls))


async def ask(server, *dialogue):
    async with open_model(server.choice) as model:
        return await model.reply(prompt(*dialogue))


async def converse(server, turns):
    """The model's replies, each of which is answered and sent back."""
    dialogue = []
    async with open_model(server.choice) as model:
        for _ in range(turns):
            reply = await model.reply(prompt(*dialogue))
            dialogue += [reply, answer_to(reply)]
    return dialogue[::2]
