"""Where the Redis is, and how to connect to it: directly or by asking Sentinel, with or without TLS."""

from typing import Any, NamedTuple
from urllib.parse import urlsplit

from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.connection import parse_url
from redis.asyncio.sentinel import Sentinel, SentinelConnectionPool

_SENTINEL_TIMEOUT = 0.5
"""Short, so that there is time to ask the next one."""


class RedisAddress(NamedTuple):
    url: str
    verify_tls: bool = True
    sentinels: tuple[tuple[str, int], ...] = ()
    """With these, the URL's host is the name by which they know the primary."""
    sentinel_password: str | None = None
    replicas: int = 0
    """How many must have a change before it counts as stored."""

    def __repr__(self) -> str:
        """Without the password."""
        parts = urlsplit(self.url)
        return parts.netloc.rpartition("@")[2] or parts.path

    def connect(self) -> tuple[ConnectionPool, list[Redis]]:
        """The pool, and the Sentinels' clients, which also need closing."""
        options: dict[str, Any] = dict(parse_url(self.url))
        tls = self.url.startswith("rediss:")
        if tls and not self.verify_tls:
            options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        # The link puts one time-out around a whole pipeline, which costs less than the client's around every reply.
        options |= {"protocol": 2, "decode_responses": True, "encoding_errors": "replace", "socket_timeout": None}
        if not self.sentinels:
            return ConnectionPool(**options), []

        for name in ("host", "port", "connection_class"):
            options.pop(name, None)
        to_sentinels = {name: value for name, value in options.items() if name.startswith("ssl_")} | {
            "ssl": tls,
            "password": self.sentinel_password,
            "socket_timeout": _SENTINEL_TIMEOUT,
            "socket_connect_timeout": _SENTINEL_TIMEOUT,
        }
        sentinel = Sentinel(self.sentinels, sentinel_kwargs=to_sentinels)
        return SentinelConnectionPool(repr(self), sentinel, ssl=tls, **options), sentinel.sentinels  # type: ignore[no-untyped-call]
