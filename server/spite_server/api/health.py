"""Routes for whatever watches the server."""

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from .callers import node_of


async def alive(_: Request) -> Response:
    return JSONResponse({"ok": True})


async def ready(request: Request) -> Response:
    await node_of(request).store.link.call("PING")
    return JSONResponse({"ok": True})


routes = [Route("/healthz", alive), Route("/readyz", ready)]
