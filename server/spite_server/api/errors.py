"""How a refusal, or a fault of the store's, is told to a client."""

import logging

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ..protocol.answers import Refused
from ..protocol.codes import Code
from ..protocol.faults import Corrupt, DatabaseDown, TooNew, Unavailable
from ..protocol.refusal import Refusal
from ..runtime import metrics
from ..runtime.workers import WorkerLost
from .limits import RateLimited

TOLD = (Refusal, Unavailable, Corrupt, WorkerLost)

_FAULTS = (Code.UNAVAILABLE, Code.DAMAGED)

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
        case TooNew():
            return Refusal(Code.UNAVAILABLE, "A newer server made this game, and this one cannot open it. Try again.")
        case DatabaseDown():
            return Refusal(
                Code.UNAVAILABLE,
                "The server cannot use its database just now. Games in play go on, and nothing is lost. Try again.",
            )
        case Corrupt():
            log.error("A stored game is damaged: %s", error)
            return Refusal(Code.DAMAGED, "This game's stored data is damaged.")
        case WorkerLost():
            log.error("The CPU failed: %s", error)
            return Refusal(Code.UNAVAILABLE, "The server cannot think just now. Try again.")
        case HTTPException(status_code=404):
            return Refusal(Code.NOT_FOUND, "There is no such route.")
        case HTTPException(status_code=405):
            return Refusal(Code.METHOD_NOT_ALLOWED, "This route does not take that method.")
    return Refusal(Code.UNAVAILABLE, "The server cannot reach its store just now. Try again.")


def close_code(error: Exception) -> int:
    return as_refusal(error).code.close_code


async def error_response(_: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if refusal.code is Code.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, RateLimited):
        headers["Retry-After"] = str(refusal.seconds)
    body: Refused = {"error": {"code": refusal.code, "message": str(refusal)}}
    return JSONResponse(body, refusal.code.status, headers)
