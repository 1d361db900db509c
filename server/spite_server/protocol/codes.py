"""Every code of a refusal. The API's schema, the page's types and the tests of its texts are made from this list."""

from enum import StrEnum
from typing import Self

TRY_AGAIN_LATER = 1013


class Code(StrEnum):
    status: int
    """Over HTTP. It is 0 for a code that only a socket has."""
    close_code: int
    """If it ends a socket."""

    def __new__(cls, word: str, status: int = 0, close_code: int = TRY_AGAIN_LATER) -> Self:
        code = str.__new__(cls, word)
        code._value_, code.status, code.close_code = word, status, close_code
        return code

    BAD_REQUEST = "bad_request", 400
    BAD_NAME = "bad_name", 400
    BAD_DATE = "bad_date", 400, 4404
    LATER_FORMAT = "later_format", 400
    UNAUTHORIZED = "unauthorized", 401, 4401
    FORBIDDEN = "forbidden", 403, 4403
    NOT_SEATED = "not_seated", 403
    BANNED = "banned", 403, 4403
    NO_HINTS = "no_hints", 403
    NOT_FOUND = "not_found", 404, 4404
    NO_SUCH_PAGE = "no_such_page", 404
    METHOD_NOT_ALLOWED = "method_not_allowed", 405
    FULL = "full", 409
    WITHDRAWN = "withdrawn", 409
    NOT_INVITED = "not_invited", 409
    STARTED = "started", 409
    NOT_STARTED = "not_started", 409
    NOT_OVER = "not_over", 409
    GAME_OVER = "game_over", 409
    NOT_YOUR_TURN = "not_your_turn", 409
    DAY_OPEN = "day_open", 409
    ROUND_OPEN = "round_open", 409
    EVENING_OVER = "evening_over", 409
    HAVE_MET = "have_met", 409
    ALREADY_WRITTEN = "already_written", 409
    OTHER_PLAYER = "other_player", 409
    LINK_EXPIRED = "link_expired", 410
    DAMAGED = "damaged", 410, 4404
    TOO_LARGE = "too_large", 413
    RATE_LIMITED = "rate_limited", 429
    UNAVAILABLE = "unavailable", 503
    BAD_MESSAGE = "bad_message"
    STALE = "stale"
    ILLEGAL_MOVE = "illegal_move"
    CANNOT_UNDO = "cannot_undo"
    CANNOT_CLAIM = "cannot_claim"
