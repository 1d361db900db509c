"""The websockets."""

from starlette.routing import BaseRoute, WebSocketRoute

from .game import GameSocket
from .news import OwnSocket

SOCKET_ROUTES: list[BaseRoute] = [
    WebSocketRoute("/ws/games/{id}", GameSocket),
    WebSocketRoute("/ws/me", OwnSocket),
]
