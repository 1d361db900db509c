from rig.clients import Pair, Player
from rig.days import settle
from spite_server.daily.days import closes
from spite_server.runtime.clock import MINUTE, SECOND


def test_a_clock_does_not_wait_for_the_games_that_close_with_a_day(timed_node, clock):
    """All are due in one instant, and the clock's is the latest."""
    day = settle(timed_node, clock.now())
    racer = Player(timed_node)
    daily = racer.post("/api/daily")["id"]
    racer.socket(daily).my_turn()
    with timed_node.redis() as redis, redis.pipeline() as pipe:
        for number in range(1500):
            pipe.copy(f"spite:game:{daily}", f"spite:game:d{number}")
            pipe.zadd("spite:duties", {f"d{number}": redis.zscore("spite:duties", daily)})
        pipe.execute()
        clock.set(closes(day) - 30 * SECOND)
        socket = Pair(timed_node, turn_seconds=60).sockets[0]
        clock.advance(MINUTE)
        socket.reach(2)
        assert redis.zcard("spite:duties") > 1000
