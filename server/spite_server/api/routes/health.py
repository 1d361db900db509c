"""Routes for whatever watches the server."""

from secrets import compare_digest

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.requests import Request
from starlette.responses import Response

from ...node import Node
from ...protocol.answers import Healthy
from ...protocol.codes import Code
from ...protocol.refusal import Refusal
from ...runtime import metrics
from ..callers import bearer_of
from ..endpoints import Endpoints
from ..middleware.forwarding import comes_straight_from_loopback

routes = Endpoints()


@routes.add("GET", "/healthz", free=True)
async def alive() -> Healthy:
    """Whether the server is alive."""
    return {"ok": True}


@routes.add("GET", "/readyz", free=True)
async def ready(node: Node) -> Healthy:
    """Whether it also reaches Redis. Games in play need no database, so that is not asked."""
    await node.store.ping()
    return {"ok": True}


@routes.add("GET", "/metrics", media="text/plain")
async def measured(request: Request, node: Node) -> Response:
    """Metrics, as Prometheus text: for this machine itself, or whoever has SPITE_METRICS_TOKEN."""
    if not (_has_metrics_token(request) or comes_straight_from_loopback(request)):
        raise Refusal(Code.NOT_FOUND, "There is no such route.")
    return Response(metrics.exposition(await node.health.figures()), media_type=CONTENT_TYPE_PLAIN_0_0_4)


def _has_metrics_token(request: Request) -> bool:
    token, given = request.app.state.metrics_token, bearer_of(request)
    return bool(token and given and compare_digest(token.encode(), given.encode("latin-1")))
