"""A game's log, record and replay, for those who may have them."""

from functools import partial

from async_lru import alru_cache

from ..protocol.answers import GameRecord, Log, Replay
from ..runtime.ids import is_id
from ..runtime.pacing import Pacer
from ..sitting.history import History
from ..store import Store
from .directory import Directory
from .loading import Loader
from .secrecy import Secrecy


class Histories:
    def __init__(self, store: Store, loader: Loader, directory: Directory, pacer: Pacer, secrecy: Secrecy) -> None:
        self._directory = directory
        self._pacer = pacer
        self._loader = loader
        self._load = alru_cache(maxsize=4, ttl=1)(self._read)
        self._store = store
        self._secrecy = secrecy

    async def load(self, game_id: str) -> History:
        """Once for all who ask at the same time about the same version."""
        (tag,) = await self._store.games.last_tags([game_id]) if is_id(game_id) else [""]
        return await self._load(game_id, tag)

    async def _read(self, game_id: str, _tag: str) -> History:
        return await self._loader.history(game_id)

    async def log(self, history: History, player_id: str | None) -> Log:
        await self._secrecy.expect_may_see(history.sitting, player_id)
        return await self._pacer.call(history.log)

    async def record(self, history: History) -> GameRecord:
        if refusal := await self._secrecy.seed_refusal(history.sitting):
            raise refusal
        people = await self._directory.people(history.sitting.people)
        return await self._pacer.call(partial(history.record, people))

    async def replay(self, history: History, player_id: str | None, asked: int | None) -> Replay:
        """While its deal is secret, as the asker saw it, or else its one player."""
        sitting = history.sitting
        await self._secrecy.expect_may_see(sitting, player_id)
        if refusal := sitting.unplayed_refusal():
            raise refusal
        hands_open = await self._secrecy.seed_refusal(sitting) is None
        seat = sitting.asked_seat(player_id if hands_open or player_id in sitting.people else sitting.people[0], asked)
        people = await self._directory.people(sitting.people)
        whole, moves = await self._pacer.call(partial(history.replay, seat, people, hands_open=hands_open))
        return {**whole, "moves": await self._pacer.collect(moves)}
