"""One push on the wire: encrypted by RFC 8291, and signed by RFC 8292."""

import asyncio
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from .store import Subscription

PATIENCE = 10
"""Seconds for a push service to answer."""

_KEPT_THERE = 24 * 3600
_TOKEN_PERIOD = 6 * 3600
_CURVE = ec.SECP256R1()


class Receipt(NamedTuple):
    status: int | None
    """`None` if no answer came."""
    retry_after: int = 0


class PushSender:
    def __init__(self, contact: str | None) -> None:
        self._contact = contact
        self._http = httpx.AsyncClient(follow_redirects=False, trust_env=False, timeout=None)

    def new_key(self) -> str:
        return _text(ec.generate_private_key(_CURVE).private_numbers().private_value.to_bytes(32))

    def public_key(self, key: str) -> str:
        public = Vapid.from_raw(key.encode()).public_key
        return _text(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    def are_keys(self, p256dh: str, auth: str) -> bool:
        try:
            ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, _bytes(p256dh))
            return len(_bytes(auth)) == 16
        except ValueError:
            return False

    async def deliver(self, key: str, service: str, to: Subscription, topic: str, message: bytes) -> Receipt:
        """A service that still holds a push of the same topic replaces it."""
        headers, body = await asyncio.to_thread(_sealed, key, service, self._contact, to, message)
        headers |= {"Content-Encoding": "aes128gcm", "TTL": str(_KEPT_THERE), "Urgency": "high", "Topic": topic}
        try:
            async with (
                asyncio.timeout(PATIENCE),
                self._http.stream("POST", to.endpoint, content=body, headers=headers) as answer,
            ):
                wait = answer.headers.get("retry-after", "")[:9]
                return Receipt(answer.status_code, int(wait) if wait.isdecimal() else 0)
        except (TimeoutError, httpx.HTTPError):
            return Receipt(None)

    async def close(self) -> None:
        await self._http.aclose()


@lru_cache(100)
def _token(key: str, service: str, contact: str, period: int) -> dict[str, str]:
    """One for each period, since Apple refuses a sender that makes a new one more often than hourly."""
    signer = Vapid.from_raw(key.encode())
    signer.conf = {"no-strict": True}  # its own check refuses some true hosts
    return dict(signer.sign({"aud": service, "sub": contact, "exp": (period + 2) * _TOKEN_PERIOD}))


def _sealed(
    key: str, service: str, contact: str | None, to: Subscription, message: bytes
) -> tuple[dict[str, str], bytes]:
    # The services want someone to complain to: without a contact, the site itself.
    contact = contact or f"https://{urlsplit(to.site).hostname}"
    headers = dict(_token(key, service, contact, int(time.time()) // _TOKEN_PERIOD))
    once = ec.generate_private_key(_CURVE)
    return headers, http_ece.encrypt(message, private_key=once, dh=_bytes(to.p256dh), auth_secret=_bytes(to.auth))


def _text(raw: bytes) -> str:
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _bytes(text: str) -> bytes:
    return urlsafe_b64decode(text + "==")
