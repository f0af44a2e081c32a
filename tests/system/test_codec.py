"""Events read back as they were written, today and after an upgrade."""

import json
import math

import msgspec
import pytest

from webmorph.events import codec
from webmorph.events.base import Event
from webmorph.events.codec import EVENT_TYPES, SCHEMA_VERSION, Upcaster, decode_entry, decode_event, encode_event
from webmorph.events.decisions import ToolUnpublished
from webmorph.events.discovery import ItemsOpened, Sample
from webmorph.events.errors import StoreError
from webmorph.events.http import Response
from webmorph.events.lifecycle import JobStarted, JobStumbled, RunFinished, RunStarted
from webmorph.events.program import UrlRule
from webmorph.events.settings import Settings
from webmorph.runtime.log import Batch
from webmorph.runtime.log.store import Store

# Logs hold these. Add to the list, and never take from it.
PERMANENT_TAGS = """
    demonstration.kept demonstration.given action.shown
    run.started run.interrupted run.resumed run.finished job.started job.stumbled job.finished job.failed actor.settled
    request.answered request.failed gap.found site.summarised site.unreachable host.adopted sitemaps.read wave.opened
    page.fetched page.failed page.inspected list.found pages.compared detail.found probes.planned source.probed
    subject.dismissed items.opened entity.modelled errand.failed errand.run capability.modelled tool.generated
    tool.validated tool.published tool.unpublished tool.edited evidence.supplied operations.described operations.chosen
    thing.probed candidates.listed candidate.requested edition.probed model.engaged model.forgone model.told
    model.answered model.failed model.call_answered model.released pages.chosen fetch.requested fetch.done
    browsing.requested browsing.done ask.failed capability.proposed lookup.probed links.judged entity.renamed
    entity.dropped capability.revised capability.dropped hypothesis.recorded tool.sampled handoff.proven tool.faltered
    tool.recovered upkeep.requested tool.revalidated examples.renewed repair.drafted rediscovery.requested
    repair.failed tool.rolled_back tools.supplied bodies.pruned
    actions.listed action.requested action.scanned action.missed action.approved action.begun action.ended
    workflow.validated queue.run_requested queue.upkeep_scheduled queue.work_ended
"""


class Stranger(Event, frozen=True, tag="test.stranger"):
    pass


def opened(row):
    sample = Sample(row, Response("https://shop.example/1", 200, (), "digest", 0.1))
    return ItemsOpened(kind="book", subjects=(), accepts=UrlRule(()), samples=(sample,), missing=None)


def test_every_tag_that_a_log_may_hold_can_be_read():
    assert set(PERMANENT_TAGS.split()) == EVENT_TYPES.keys() | codec.UPCASTERS.keys()


def test_every_entry_of_a_real_run_survives_a_round_trip(study):
    with Store(study.command.store).open(study.report["site"]) as log:
        entries = list(log.read())

    assert len({type(entry.event) for entry in entries}) > 15
    assert [decode_event(encode_event(entry.event)) for entry in entries] == [entry.event for entry in entries]
    assert [decode_entry(json.loads(msgspec.json.encode(entry))) for entry in entries] == entries


def test_any_text_survives_the_log(log):
    event = opened({"title": "\0 \u2028 \x1b[2J “書” 😀", "price": 1.5, "stock": None})

    log.append(Batch([event], "prober"))

    assert [entry.event for entry in log.read()] == [event]


@pytest.mark.parametrize(
    "event",
    [
        pytest.param(JobStarted(attempt="1"), id="text for a number"),
        pytest.param(JobStumbled(reason=None), id="nothing for text"),
        pytest.param(JobStumbled(reason="\ud800"), id="half a character"),
        pytest.param(RunStarted(settings=Settings("https://shop.example/", 1, math.nan), webmorph="1"), id="NaN"),
        pytest.param(opened({"price": math.nan}), id="NaN in free JSON"),
        pytest.param(opened({"prices": [math.inf]}), id="infinity in free JSON"),
        pytest.param(opened({"price": object()}), id="an object"),
        pytest.param(Stranger(), id="an unknown type"),
    ],
)
def test_an_event_that_would_not_read_back_is_refused_with_its_batch(log, event):
    with pytest.raises((ValueError, TypeError)):
        log.append(Batch([RunFinished(), event], "supervisor", 1))

    assert list(log.read()) == []


def test_a_retired_tag_is_read_as_its_successor(monkeypatch):
    monkeypatch.setitem(codec.UPCASTERS, "tool.hidden", Upcaster(ToolUnpublished, lambda old: {"tool": old["name"]}))

    assert decode_event('{"type": "tool.hidden", "name": "get_book"}') == ToolUnpublished(tool="get_book")
    assert codec.stored_tags([ToolUnpublished]) == ["tool.unpublished", "tool.hidden"]
    with pytest.raises(StoreError, match="damaged"):
        decode_event('{"type": "tool.hidden"}')


def test_a_field_that_a_later_release_added_is_passed_over():
    assert decode_event('{"type": "job.started", "attempt": 2, "host": "a"}') == JobStarted(attempt=2)


def test_an_event_of_a_newer_version_asks_for_an_upgrade():
    with pytest.raises(StoreError, match="Upgrade"):
        decode_event(encode_event(RunFinished()), SCHEMA_VERSION + 1)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"[]",
        b'{"type": "job.star',
        b'{"type": "job.dreamt"}',
        b'{"type": "job.dreamt", "att',
        b'{"type": "job.started", "attempt": "one"}',
        b'{"type": "job.stumbled", "reason": "\xff"}',
    ],
)
def test_a_damaged_event_is_a_foreseen_error(data):
    with pytest.raises(StoreError, match="damaged"):
        decode_event(data)
