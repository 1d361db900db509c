"""Pairing strangers."""

from spite_engine import Rules

from ..players.accounts import expect_person
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..protocol.requests import STRANGERS_TURN
from ..runtime.clock import Clock
from ..runtime.ids import new_id
from ..sitting.changes import Header
from ..sitting.people import Player
from ..sitting.schedule import next_duty
from ..sitting.sitting import Sitting
from ..tables.directory import Directory
from ..tables.outlines import Outlines
from .store import SearchStore


class Strangers:
    def __init__(self, searches: SearchStore, outlines: Outlines, directory: Directory, clock: Clock) -> None:
        self._searches = searches
        self._outlines = outlines
        self._directory = directory
        self._clock = clock

    async def find(self, player: Player, header: Header) -> str:
        """Asking again gives the same game until that one is over, so a lost answer leaves no twin behind."""
        expect_person(player)
        sitting = Sitting.begin(new_id(), header._replace(rated=header.rules == Rules()))
        while True:
            game_id = await self._searches.search(player.id, sitting, next_duty(sitting, header.at))
            if game_id == sitting.id or await self._outlines.is_unfinished(game_id):
                await self._directory.people([player.id])  # from now on their game needs no database
                return game_id
            await self._searches.end(player.id, game_id, header)  # it is over, though not booked yet

    async def stand_by(self, sitting: Sitting, player_id: str) -> None:
        """The search still counts as waiting, but is not paired until its player asks again.

        Nor are they asked about those who wait now.
        """
        if not (sitting.kind.is_search and player_id in sitting.people):
            raise Refusal(Code.NOT_SEATED, "This game is not a search of yours.")
        await self._searches.stand_by(sitting)
        waiting = await self._searches.searchers(sitting.header.rules, sitting.header.turn_seconds, self._clock())
        await self._searches.pass_over(player_id, waiting - {player_id})

    async def searchers(self) -> frozenset[str]:
        """Those who wait on the terms that the page asks for."""
        return await self._searches.searchers(Rules(), STRANGERS_TURN, self._clock())

    async def tidy(self, sitting: Sitting) -> None:
        if sitting.kind.is_search:
            await self._searches.remove(sitting)
