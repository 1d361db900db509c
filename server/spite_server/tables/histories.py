"""A game's log, record and replay, for those who may have them."""

from ..protocol.answers import GameRecord, Log, Replay
from ..sitting.history import History
from ..store import Store
from .secrecy import Secrecy


class Histories:
    def __init__(self, store: Store, secrecy: Secrecy) -> None:
        self._store = store
        self._secrecy = secrecy

    async def load(self, game_id: str) -> History:
        return await self._store.games.history(game_id)

    async def log(self, history: History, player_id: str | None) -> Log:
        await self._secrecy.expect_may_see(history.sitting, player_id)
        return history.log()

    async def record(self, history: History) -> GameRecord:
        if refusal := self._secrecy.seed_refusal(history.sitting):
            raise refusal
        return history.record(await self._store.players.look_up(history.sitting.people))

    async def replay(self, history: History, player_id: str | None) -> Replay:
        """While its deal is secret, as its player saw it."""
        sitting = history.sitting
        await self._secrecy.expect_may_see(sitting, player_id)
        if refusal := sitting.unplayed_refusal():
            raise refusal
        hands_open = self._secrecy.seed_refusal(sitting) is None
        seat = sitting.seat_of(player_id if hands_open else sitting.people[0])
        return history.replay(seat, await self._store.players.look_up(sitting.people), hands_open=hands_open)
