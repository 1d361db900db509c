"""The websockets."""

from starlette.routing import BaseRoute, WebSocketRoute

from .game import GameSocket
from .news import DaySocket, OwnSocket

SOCKET_ROUTES: list[BaseRoute] = [
    WebSocketRoute("/ws/games/{id}", GameSocket),
    WebSocketRoute("/ws/me", OwnSocket),
    WebSocketRoute("/ws/daily/{date}", DaySocket),
]
