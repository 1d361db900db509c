"""The HTTP routes, one file for each subject."""

from functools import cache

import orjson
from starlette.responses import Response

from ..endpoints import JSON, Endpoints
from ..openapi import openapi_document
from . import book, daily, evenings, games, health, pages, players, pushes, puzzles, results, rooms

ENDPOINTS = Endpoints(
    [
        *players.routes,
        *results.routes,
        *pushes.routes,
        *games.routes,
        *rooms.routes,
        *book.routes,
        *evenings.routes,
        *daily.routes,
        *puzzles.routes,
        *health.routes,
        *pages.routes,
    ]
)


@ENDPOINTS.add("GET", "/api/openapi.json")
async def openapi() -> Response:
    """This document."""
    return Response(_document(), media_type=JSON)


@cache
def _document() -> bytes:
    return orjson.dumps(openapi_document(ENDPOINTS))
