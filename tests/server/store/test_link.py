import asyncio
import time

from rig.waiting import at_once
from spite_server.runtime.clock import wall_clock
from spite_server.store.address import RedisAddress
from spite_server.store.feed import Feed
from spite_server.store.link import Link
from spite_server.tables.uptime import Uptime


def with_link(node, test):
    async def run():
        link = Link(RedisAddress(node.redis_url))
        async with asyncio.timeout(30):
            await test(link)
        await link.close()

    at_once(lambda: asyncio.run(run()))


def test_a_bad_argument_fails_only_its_own_call(node):
    async def test(link):
        calls = link.transaction(["PING"], ["GET", None]), link.call("PING")
        bad, good = await asyncio.gather(*calls, return_exceptions=True)
        assert (type(bad), good) == (TypeError, "PONG")

    with_link(node, test)


def test_closing_leaves_no_caller_waiting(node):
    async def test(link):
        waiting = asyncio.create_task(link.call("PING"))
        await asyncio.sleep(0)
        await link.close()
        await asyncio.wait([waiting])
        assert waiting.cancelled()

    with_link(node, test)


def test_a_channel_that_is_dropped_and_followed_at_once_starts_again(node):
    async def test(link):
        feed, heard = Feed(link), asyncio.Queue()
        running = asyncio.create_task(feed.run())
        for _ in range(2):
            feed.follow("a channel", heard.put_nowait)
            assert await heard.get() is None
            feed.unfollow("a channel")
        running.cancel()
        await asyncio.wait([running])

    with_link(node, test)


def test_a_node_that_was_merely_busy_blames_neither_redis_nor_its_players_clocks(node, monkeypatch):
    monkeypatch.setattr("spite_server.store.link.TIMEOUT", 0.6)
    monkeypatch.setattr("spite_server.tables.uptime._LONGEST_GAP", 0.9)
    spent = [0]
    monkeypatch.setattr(
        "time.process_time", lambda: spent[0]
    )  # on a crowded machine, a real spin gets little of a core

    async def test(link):
        uptime = Uptime(wall_clock)
        await link.call("PING")
        waiting = asyncio.create_task(link.call("BLPOP", "nothing", 0.01))
        for _ in range(3):
            await asyncio.sleep(0)
        began = time.monotonic()
        time.sleep(1)  # noqa: ASYNC251
        spent[0] = time.monotonic() - began
        assert not uptime.is_cut_off
        assert await waiting is None
        spent[0] = 0
        assert uptime.is_cut_off

    with_link(node, test)
