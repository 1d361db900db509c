"""How a refusal, or a fault of the store's, is told to a client."""

import logging

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ..protocol.refusal import Refusal
from ..runtime import metrics
from ..runtime.workers import WorkerLost
from ..store.errors import Corrupt, Unavailable
from .limits import RateLimited

TOLD = (Refusal, Unavailable, Corrupt, WorkerLost)

_STATUSES = {
    "bad_request": 400,
    "bad_name": 400,
    "bad_date": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_seated": 403,
    "banned": 403,
    "no_hints": 403,
    "not_found": 404,
    "no_such_page": 404,
    "method_not_allowed": 405,
    "damaged": 410,
    "link_expired": 410,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
_CONFLICT = 409
_FAULTS = ("unavailable", "damaged")
_CLOSE_CODES = {
    "unauthorized": 4401,
    "forbidden": 4403,
    "banned": 4403,
    "not_found": 4404,
    "bad_date": 4404,
    "damaged": 4404,
}
TRY_AGAIN_LATER = 1013

log = logging.getLogger(__name__)


def as_refusal(error: Exception) -> Refusal:
    """Call it once for each error that a client is told of: it counts them."""
    refusal = _worded(error)
    (metrics.FAULTS if refusal.code in _FAULTS else metrics.REFUSALS).labels(refusal.code).inc()
    return refusal


def _worded(error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case Corrupt():
            log.error("A stored game is damaged: %s", error)
            return Refusal("damaged", "This game's stored data is damaged.")
        case WorkerLost():
            log.error("The CPU failed: %s", error)
            return Refusal("unavailable", "The server cannot think just now. Try again.")
        case HTTPException(status_code=404):
            return Refusal("not_found", "There is no such route.")
        case HTTPException(status_code=405):
            return Refusal("method_not_allowed", "This route does not take that method.")
    return Refusal("unavailable", "The server cannot reach its store just now. Try again.")


def close_code(error: Exception) -> int:
    return _CLOSE_CODES.get(as_refusal(error).code, TRY_AGAIN_LATER)


async def error_response(_: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if refusal.code == "unauthorized":
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, RateLimited):
        headers["Retry-After"] = str(refusal.seconds)
    body = {"error": {"code": refusal.code, "message": str(refusal)}}
    return JSONResponse(body, _STATUSES.get(refusal.code, _CONFLICT), headers)
