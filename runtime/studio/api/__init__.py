"""What the studio's page may ask, and the function that answers each."""

from starlette.routing import Route, Router

from webmorph.runtime.studio.api import decisions, history, runs, sites, tools
from webmorph.runtime.studio.api.endpoint import Answerer, Endpoint
from webmorph.runtime.studio.state import Studio

_ROUTES: dict[str, Answerer] = {
    "GET /sites": sites.all_sites,
    "POST /sites": runs.start,
    "GET /sites/{site}": sites.overview,
    "GET /sites/{site}/model": sites.model,
    "GET /sites/{site}/comparison": sites.comparison,
    "POST /sites/{site}/stop": runs.stop,
    "POST /sites/{site}/resume": runs.resume,
    "POST /sites/{site}/revalidate": runs.revalidate,
    "POST /sites/{site}/repair": runs.repair,
    "POST /sites/{site}/publish-best": decisions.publish_best,
    "POST /sites/{site}/publish": decisions.publish,
    "POST /sites/{site}/unpublish": decisions.unpublish,
    "POST /sites/{site}/rollback": decisions.roll_back,
    "POST /sites/{site}/edit": decisions.edit,
    "POST /sites/{site}/prepare": decisions.prepare,
    "POST /sites/{site}/approve": decisions.approve,
    "GET /sites/{site}/tool": tools.tool,
    "GET /sites/{site}/reasons": tools.reasons,
    "GET /sites/{site}/example": tools.example,
    "POST /sites/{site}/call": tools.call,
    "GET /sites/{site}/lanes": history.lanes,
    "GET /sites/{site}/lines": history.window,
    "GET /sites/{site}/entry": history.entry,
    "GET /sites/{site}/page": history.page,
    "GET /sites/{site}/moment": history.moment,
    "GET /sites/{site}/dialogue": history.dialogue,
}


def api(studio: Studio) -> Router:
    routes = []
    for request, answer in _ROUTES.items():
        method, path = request.split()
        routes.append(Route(path, Endpoint(studio, answer).respond, methods=[method]))
    return Router(routes)
