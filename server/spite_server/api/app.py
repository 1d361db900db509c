"""The web application: a node, with the routes around it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware

from ..node import Node
from ..runtime.children import end_with_parent
from ..runtime.collector import short_scans
from .endpoints import starlette_routes
from .errors import TOLD, error_response
from .limits import Limits
from .middleware.forwarding import Forwarding
from .middleware.headers import SecurityHeaders
from .middleware.stopping import Stopping
from .routes import ENDPOINTS, pages
from .site.pages import Site
from .sockets import SOCKET_ROUTES
from .sockets.conversation import Sockets


def create_app(
    new_node: Callable[[], Node], limits: Limits, proxies: int, network_origin: str | None, metrics_token: str | None
) -> Starlette:
    """Runs in each worker. `network_origin` is where other devices on this network reach the server, if they can."""
    end_with_parent()

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        app.state.node = new_node()
        app.state.site = Site(app.state.node.settings)
        async with short_scans(), app.state.node.running():
            yield

    app = Starlette(
        routes=starlette_routes(ENDPOINTS),
        middleware=[
            Middleware(Stopping),
            Middleware(Forwarding, proxies),
            Middleware(Sockets, SOCKET_ROUTES),
            Middleware(SecurityHeaders),
        ],
        exception_handlers={404: pages.not_found, 405: error_response, **dict.fromkeys(TOLD, error_response)},
        lifespan=lifespan,
    )
    app.state.limits = limits
    app.state.network_origin = network_origin
    app.state.metrics_token = metrics_token
    return app
