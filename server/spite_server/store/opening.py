"""The check, before a server starts, that its Redis is one that it can work with."""

from collections.abc import Iterator

from ..protocol.faults import Unavailable
from ..runtime.errors import CannotStart
from . import keys
from .address import RedisAddress
from .link import Link

OLDEST_VERSION = 7


async def check_redis(link: Link, address: RedisAddress) -> list[str]:
    """Gives warnings for the operator."""
    info = await read_info(link)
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
    if found not in (None, *map(str, range(1, keys.FORMAT_NUMBER + 1))):
        raise CannotStart(
            f"The store at {address!r} has format {found}, and this release reads format {keys.FORMAT_NUMBER}. "
            "Upgrade spite-and-malice."
        )
    return list(_warnings(info, address))


async def read_info(link: Link) -> dict[str, str]:
    return dict(line.split(":", 1) for line in (await link.call("INFO")).splitlines() if ":" in line)


def ways_to_lose(info: dict[str, str]) -> list[str]:
    """Each with the setting that mends it. They are read from INFO, since many hosts block CONFIG."""
    risks = []
    # Without a limit it evicts nothing yet, but whoever sets one later will not think of the policy.
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        risks.append(f"It evicts keys when it is full ({policy}): set maxmemory-policy noeviction.")
    if info.get("aof_enabled") != "1":
        risks.append("It has no append-only file, so a restart forgets what is new: set appendonly yes.")
    return risks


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
