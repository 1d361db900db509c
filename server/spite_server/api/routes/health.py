"""Routes for whatever watches the server."""

from contextlib import suppress

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.responses import Response

from ...node import Node
from ...protocol.answers import Healthy
from ...protocol.faults import Unavailable
from ...runtime import metrics
from ..endpoints import Endpoints

routes = Endpoints()


@routes.add("GET", "/healthz", free=True)
async def alive() -> Healthy:
    """Whether the server is alive."""
    return {"ok": True}


@routes.add("GET", "/readyz", free=True)
async def ready(node: Node) -> Healthy:
    """Whether it also reaches Redis."""
    await node.ping()
    return {"ok": True}


@routes.add("GET", "/metrics", media="text/plain")
async def measured(node: Node) -> Response:
    """Metrics, as Prometheus text."""
    figures = None
    with suppress(Unavailable):
        figures = await node.capacity.figures()
    return Response(metrics.exposition(figures), media_type=CONTENT_TYPE_PLAIN_0_0_4)
