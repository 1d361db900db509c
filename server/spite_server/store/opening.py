"""The check, before a server starts, that its Redis is one that it can work with."""

import asyncio
from collections.abc import Iterator

from ..protocol.faults import Corrupt, Unavailable
from ..runtime.errors import CannotStart
from . import keys
from .address import RedisAddress
from .link import Link

OLDEST_VERSION = 7


def check_store(address: RedisAddress) -> list[str]:
    """Marks an empty or older store with this release's format, and gives warnings for the operator."""
    try:
        address.connection()
    except (ValueError, TypeError) as error:
        raise CannotStart(f"REDIS_URL is not an address such as redis://localhost:6379/0: {error}") from None
    try:
        return list(_warnings(asyncio.run(_check(address)), address))
    except (Unavailable, Corrupt) as error:
        hint = " Add ?ssl_ca_certs=FILE to it, or set SPITE_REDIS_VERIFY_TLS=off." * (
            "CERTIFICATE_VERIFY" in str(error)
        )
        raise CannotStart(f"Cannot use the Redis at {address!r} (REDIS_URL): {error}{hint}") from None


async def _check(address: RedisAddress) -> dict[str, str]:
    link = Link(address._replace(replicas=0), complains=False)
    try:
        info = read_info(await link.call("INFO"))
        version = info.get("redis_version", "0")
        if int(version.partition(".")[0]) < OLDEST_VERSION:
            raise CannotStart(f"The Redis at {address!r} is version {version}; {OLDEST_VERSION} or later is needed.")
        if (mode := info.get("redis_mode") or info.get("server_mode")) in ("cluster", "sentinel"):
            way_out = "name it in SPITE_SENTINELS" if mode == "sentinel" else "use a single primary"
            raise CannotStart(f"The Redis at {address!r} runs as a {mode}: {way_out}.")
        if info.get("role") == "slave":
            raise CannotStart(f"The Redis at {address!r} is a replica: set REDIS_URL to its primary.")

        if address.durable and (risks := ways_to_lose(info)):
            raise CannotStart(
                f"The Redis at {address!r} could lose games. {' '.join(risks)} "
                "If you cannot change it, and accept that, set SPITE_REDIS_DURABLE=off."
            )
        await _expect_channels(link, address)
        found = await link.call("GET", keys.FORMAT)
        if found in (None, *map(str, range(1, keys.FORMAT_NUMBER))):
            # A new store has no games that an earlier release left unpacked.
            swept = [] if found else [("SET", keys.SWEPT, "done")]
            await link.transaction_when_full(("SET", keys.FORMAT, keys.FORMAT_NUMBER), *swept)
        elif found != str(keys.FORMAT_NUMBER):
            raise CannotStart(
                f"The store at {address!r} has format {found}, and this release reads format {keys.FORMAT_NUMBER}. "
                "Upgrade spite-and-malice."
            )
        return info
    finally:
        await link.close()


def ways_to_lose(info: dict[str, str]) -> list[str]:
    """Each with the setting that mends it. They are read from INFO, since many hosts block CONFIG."""
    risks = []
    # Without a limit it evicts nothing yet, but whoever sets one later will not think of the policy.
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        risks.append(f"It evicts keys when it is full ({policy}): set maxmemory-policy noeviction.")
    if info.get("aof_enabled") != "1":
        risks.append("It has no append-only file, so a restart forgets what is new: set appendonly yes.")
    return risks


def read_info(text: str) -> dict[str, str]:
    return dict(line.split(":", 1) for line in text.splitlines() if ":" in line)


async def _expect_channels(link: Link, address: RedisAddress) -> None:
    try:
        await link.calls(*(("PUBLISH", channel, "") for channel in (keys.BARRIER, keys.game("none"))))
    except Unavailable as error:
        if "permission" not in str(error).lower():
            raise
        raise CannotStart(
            f"The user in REDIS_URL may use no channels at {address!r}. Allow them: ACL SETUSER NAME '&spite:*'"
        ) from None


def _warnings(info: dict[str, str], address: RedisAddress) -> Iterator[str]:
    if int(info.get("connected_slaves", address.replicas)) < address.replicas:
        yield f"This Redis has fewer than {address.replicas} replicas (SPITE_REDIS_REPLICAS), so nobody can play yet."
    if address.url.startswith("rediss:") and not address.verify_tls:
        yield "The Redis's certificate is not checked (SPITE_REDIS_VERIFY_TLS)."
