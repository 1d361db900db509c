"""The check, before a server starts, that its Redis is one that it can work with."""

import asyncio
import logging
from urllib.parse import urlsplit

from . import keys
from .errors import CannotStart, Corrupt, Unavailable
from .link import Link
from .programs import OLDEST_VERSION


def check_store(url: str) -> None:
    """Marks an empty store with this release's format."""
    try:
        link = Link(url)
        parts = urlsplit(url)
    except (ValueError, TypeError) as error:
        raise CannotStart(f"REDIS_URL is not an address such as redis://localhost:6379/0: {error}") from None
    address = parts.netloc.rpartition("@")[2] or parts.path  # without the password
    try:
        logging.disable(logging.WARNING)  # the link's own complaint would say the same thing twice
        asyncio.run(_check(link, address))
    except (Unavailable, Corrupt) as error:
        raise CannotStart(f"Cannot use the Redis at {address} (REDIS_URL): {error}") from None
    finally:
        logging.disable(logging.NOTSET)


async def _check(link: Link, address: str) -> None:
    try:
        report = await link.call("INFO", "server")
        info = dict(line.split(":", 1) for line in report.splitlines() if ":" in line)
        version = info.get("redis_version", "0")
        if int(version.partition(".")[0]) < OLDEST_VERSION:
            raise CannotStart(f"The Redis at {address} is version {version}; {OLDEST_VERSION} or later is needed.")
        if "cluster" in (info.get("redis_mode"), info.get("server_mode")):
            raise CannotStart(f"The Redis at {address} is a cluster, which is not supported; use a single primary.")

        found = await link.call("GET", keys.FORMAT)
        if found is None:
            await link.call("SET", keys.FORMAT, keys.FORMAT_NUMBER, "NX")
        elif found != str(keys.FORMAT_NUMBER):
            raise CannotStart(
                f"The store at {address} has format {found}, and this release reads format {keys.FORMAT_NUMBER}. "
                "Upgrade spite-and-malice."
            )
    finally:
        await link.close()
