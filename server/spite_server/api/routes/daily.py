"""Routes about the daily race and the leaderboards."""

from ...node import Node
from ...protocol.answers import DailyGame, Day, ValueBoard
from ...sitting.days import read_day
from ...sitting.people import Player
from ..endpoints import Endpoints

routes = Endpoints()


@routes.add("POST", "/api/daily")
async def enter(node: Node, player: Player) -> DailyGame:
    """Your one ranked game of today."""
    return await node.daily.enter(player)


@routes.add("GET", "/api/daily/{date}")
async def day_board(node: Node, viewer: str | None, date: str, page: int) -> Day:
    """A day and its board. The date may be `today`."""
    return await node.daily.describe(read_day(date, node.clock()), page, viewer)


@routes.add("GET", "/api/leaderboards/streak")
async def streaks(node: Node, page: int, viewer: str | None) -> ValueBoard:
    """The streaks that are alive."""
    return await node.daily.streaks(page, viewer)


@routes.add("GET", "/api/leaderboards/rating")
async def ratings(node: Node, page: int, viewer: str | None) -> ValueBoard:
    """The ratings that are no longer provisional."""
    return await node.ratings.page(page, viewer)
