import asyncio

from rig.waiting import at_once
from spite_server.store.address import RedisAddress
from spite_server.store.feed import Feed
from spite_server.store.link import Link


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
