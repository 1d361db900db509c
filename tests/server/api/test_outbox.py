import asyncio

from rig.waiting import at_once
from spite_server.api.sockets.outbox import LONGEST, Outbox


def test_messages_keep_their_order_through_a_stall_and_too_many_are_reported():
    async def run():
        sent, overflows, writable = [], [], asyncio.Event()

        async def send(message):
            await writable.wait()
            sent.append(message["text"])

        outbox = Outbox(send, lambda: overflows.append(len(sent)))
        writable.set()
        outbox.send("at once")
        assert sent == ["at once"]

        writable.clear()
        waiting = list(map(str, range(LONGEST + 1)))
        for message in [*waiting, "one too many"]:
            outbox.send(message)
        writable.set()
        await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
        outbox.send("at once again")
        assert (sent, overflows) == (["at once", *waiting, "at once again"], [1])

    at_once(lambda: asyncio.run(run()))  # a browser test may have left an event loop running in this thread
