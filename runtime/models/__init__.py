"""Language models behind the `Model` port: which one to use, and how to talk to it."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from webmorph.actors.ports import Model
from webmorph.events.dialogue import ModelChoice
from webmorph.runtime.models.client import ModelClient


@asynccontextmanager
async def open_model(choice: ModelChoice) -> AsyncIterator[Model]:
    """Entering costs nothing and cannot fail. The SDK is loaded, and the key looked for, at the first reply."""
    async with aclosing(ModelClient(choice)) as model:
        yield model
