"""Routes about the daily race and the leaderboards."""

from ...node import Node
from ...players.ratings import BOARD
from ...protocol.answers import DailyGame, Day, ValueBoard
from ...protocol.requests import Page, Whereabouts, Zone
from ...runtime.zones import UTC
from ...sitting.people import Player
from ..endpoints import Endpoints

routes = Endpoints()


@routes.add("POST", "/api/daily")
async def enter(node: Node, player: Player, body: Whereabouts) -> DailyGame:
    """Your one ranked game of the date that it is in your zone."""
    return await node.daily.enter(player, body.zone)


@routes.add("GET", "/api/daily/{date}")
async def day_board(node: Node, viewer: str | None, date: str, page: Page = 1, zone: Zone = UTC) -> Day:
    """A day and its board. The date may be `today`."""
    return await node.daily.describe(date, page, viewer, zone)


@routes.add("GET", "/api/leaderboards/streak")
async def streaks(node: Node, viewer: str | None, page: Page = 1) -> ValueBoard:
    """The streaks that are alive."""
    return await node.daily.streak_board(page, viewer)


@routes.add("GET", "/api/leaderboards/rating")
async def ratings(node: Node, viewer: str | None, page: Page = 1) -> ValueBoard:
    """The ratings that are no longer provisional."""
    return await node.database.read(BOARD.values, page, viewer)
