"""Where the Redis is, and how to connect to it, with or without TLS."""

from typing import Any, NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection, parse_url


class RedisAddress(NamedTuple):
    url: str
    verify_tls: bool = True
    sentinels: tuple[tuple[str, int], ...] = ()
    """With these, the URL's host is the name by which they know the primary."""
    sentinel_password: str | None = None
    replicas: int = 0
    """How many must have a change before it counts as stored."""
    durable: bool = True
    """False if the host accepts that it may lose what it holds."""

    def __repr__(self) -> str:
        """Without the password."""
        parts = urlsplit(self.url)
        return parts.netloc.rpartition("@")[2] or parts.path

    def connection(self, place: tuple[str, int] | None = None) -> AbstractConnection:
        """Not yet connected. To the URL's own host, or else to the place that a Sentinel has named."""
        options = self._options()
        if place:
            options["host"], options["port"] = place
        connection: AbstractConnection = ConnectionPool(**options).make_connection()  # type: ignore[no-untyped-call]
        return connection

    def sentinel_connection(self, place: tuple[str, int]) -> AbstractConnection:
        """With the URL's TLS options."""
        parts = urlsplit(self.url)
        login = f":{quote(self.sentinel_password, safe='')}@" if self.sentinel_password else ""
        tls_only = urlencode([pair for pair in parse_qsl(parts.query) if pair[0].startswith("ssl_")])
        return self._replace(url=f"{parts.scheme}://{login}sentinel?{tls_only}").connection(place)

    def _options(self) -> dict[str, Any]:
        options: dict[str, Any] = dict(parse_url(self.url))
        if self.url.startswith("rediss:") and not self.verify_tls:
            options |= {"ssl_cert_reqs": "none", "ssl_check_hostname": False}
        # The link watches over a whole pipeline, which costs less than the client's time-out around every reply.
        return options | {"protocol": 2, "decode_responses": True, "encoding_errors": "replace", "socket_timeout": None}
