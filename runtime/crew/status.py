"""How a store's queue and workers stand."""

from datetime import timedelta

from webmorph.events.base import Json
from webmorph.runtime.log import LEASE_SECONDS
from webmorph.runtime.log.store import Store

_SILENCE = timedelta(seconds=LEASE_SECONDS)


def status_of(store: Store) -> Json:
    places, workers, now = store.queue.places(), store.queue.workers(), store.queue.now()
    running = [place for place in places if place.holder]
    coming = sorted((place for place in places if place.due and not place.holder), key=lambda place: place.due or now)
    queued, scheduled = ([place for place in coming if place.is_due(now) == is_due] for is_due in (True, False))
    return {
        "store": store.name,
        "time": now,
        "running": [
            {"site": each.site, "task": each.task if each.is_due(now) else None, "by": each.holder} for each in running
        ],
        "queued": [{"site": each.site, "task": each.task, "since": each.due} for each in queued],
        "scheduled": [{"site": each.site, "task": each.task, "due": each.due} for each in scheduled],
        "workers": [
            worker._asdict()
            | {
                "sites": [place.site for place in running if place.holder == worker.name],
                "silent": now - worker.seen > _SILENCE,
            }
            for worker in workers
        ],
        "failures": [{"site": place.site, "reason": place.failure} for place in places if place.failure],
    }
