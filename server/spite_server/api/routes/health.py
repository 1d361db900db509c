"""Routes for whatever watches the server."""

from contextlib import suppress

from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...runtime import metrics
from ...runtime.clock import SECOND
from ...store.errors import Unavailable
from ..callers import node_of, spend
from ..limits import REQUESTS


async def alive(_: Request) -> Response:
    return JSONResponse({"ok": True})


async def ready(request: Request) -> Response:
    await node_of(request).store.ping()
    return JSONResponse({"ok": True})


async def measured(request: Request) -> Response:
    spend(request, REQUESTS)
    node, counts = node_of(request), None
    with suppress(Unavailable):
        counts = await node.store.duties.count(overdue_at=node.clock() - SECOND)
    return Response(metrics.exposition(counts), media_type=CONTENT_TYPE_PLAIN_0_0_4)


routes = [Route("/healthz", alive), Route("/readyz", ready), Route("/metrics", measured)]
