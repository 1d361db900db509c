"""Players, without sign-up: whoever holds a token is its player."""

from typing import Literal, NamedTuple

from async_lru import alru_cache

from ..database import Connection
from ..protocol.answers import Device
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import DAY, Clock
from ..runtime.ids import digest, new_code, new_id, new_token, read_code
from ..runtime.tasks import BackgroundTasks
from ..sitting.people import Player
from ..store import Store
from ..tables.directory import Directory
from . import results, store
from .names import tidy_name
from .store import DepartureChannel, Holder, StoredDevice


class Arrival(NamedTuple):
    """A device that is about to get a token."""

    name: str
    browser: str | None
    """The digest of a key that shows a second tab, or a second try, to be the same browser."""


class Accounts:
    def __init__(self, stores: Store, directory: Directory, clock: Clock, tasks: BackgroundTasks) -> None:
        self._database = stores.database
        self._copies = stores.profiles
        self._departures = DepartureChannel(stores)
        self._directory = directory
        self._clock = clock
        self._tasks = tasks
        self._note_visit = alru_cache(maxsize=1000, ttl=60)(self._write_visit)

    async def create(self, name: str, bot: bool, arrival: Arrival) -> tuple[Player, str]:
        """The player and their token, which is never seen again. Two tabs of one browser get the same player."""
        new, token, now = Player(new_id(), tidy_name(name), bot), new_token(), self._clock()

        def add(db: Connection) -> Player:
            player = store.add_player(db, new, arrival.browser, now)
            store.add_device(db, player.id, StoredDevice(digest(token), arrival.name, now))
            return player

        return await self._database.write(add), token

    async def holder_of(self, token: str) -> Player | None:
        """Counts as a visit."""
        device = digest(token)
        holder: Holder | None
        if (copy := await self._copies.holder_of(device)) and copy.player:
            holder = Holder(copy.player, copy.devices[device])
        elif not (holder := await self._database.read(store.holder_of, device)):
            return None
        if holder.banned:
            raise Refusal(Code.BANNED, "This player has been banned from this server.")
        if holder.used_at < self._clock() - DAY:  # once a day is enough, and spares most requests a write
            self._tasks.start(self._note_visit(holder.player.id, device, self._clock() // DAY))
        return holder.player

    async def rename(self, player_id: str, name: str) -> str:
        name = tidy_name(name)
        async with self._directory.changing(player_id):
            expect_found(await self._database.write(store.change_player, player_id, name=name), player_id)
        return name

    async def find(self, text: str) -> list[Player]:
        return await self._database.at_length(self._database.reading, lambda db: store.named_like(db, tidy_name(text)))

    async def offer_link(self, player_id: str) -> str:
        """A code with which one other device can become this player, for a few minutes."""
        await self._database.write(store.add_link, player_id, digest(code := new_code()), self._clock())
        return code

    async def make_recovery(self, player_id: str, device: str) -> str:
        """A code with which any number of devices can become this player, until another takes its place."""
        await self._database.write(store.set_recovery, player_id, device, digest(code := new_code()))
        return code

    async def recovery_state(self, player_id: str, shares_a_score: bool) -> Literal["made", "advised", "none"]:
        """One is advised once they have a score or a result that means something."""

        def read(db: Connection) -> Literal["made", "advised", "none"]:
            if store.has_recovery(db, player_id):
                return "made"
            return "advised" if shares_a_score or results.tallies_of(db, player_id).kinds.keys() - {"cpu"} else "none"

        return await self._database.read(read)

    async def player_with(self, code: str, arrival: Arrival) -> Player:
        """Of a device link or a recovery code."""
        return await self._database.read(self._player_with, digest(read_code(code)), arrival)

    async def redeem(self, code: str, arrival: Arrival) -> tuple[Player, str]:
        token, known = new_token(), digest(read_code(code))

        def admit(db: Connection) -> Player:
            player = self._player_with(db, known, arrival)
            store.use_link(db, known, arrival.browser)
            device = StoredDevice(digest(token), arrival.name, self._clock())
            store.add_device(db, player.id, device, knows_recovery=store.recovered_player(db, known) is not None)
            return player

        async with self._directory.changing((await self.player_with(code, arrival)).id):
            return await self._database.write(admit), token

    async def devices(self, player_id: str, own: str) -> list[Device]:
        """The asker's first, and then the latest."""
        found = sorted(await self._database.read(store.devices_of, player_id), key=lambda each: each.digest != own)
        return [{"name": each.name or None, "used_at": each.used_at, "this": each.digest == own} for each in found]

    async def sign_out_others(self, player_id: str, own: str) -> bool:
        """True if one of them knew the recovery code, which then ends too."""
        async with self._directory.changing(player_id):
            knew_it = await self._database.write(store.sign_out_others, player_id, own)
        await self._departures.announce(player_id)
        return knew_it

    def _player_with(self, db: Connection, code: str, arrival: Arrival) -> Player:
        if player := store.linked_player(db, code, arrival.browser, self._clock()) or store.recovered_player(db, code):
            return player
        raise Refusal(
            Code.LINK_EXPIRED, "This code is wrong, used, expired or replaced. Check its letters, or make a new one."
        )

    async def _write_visit(self, player_id: str, device: str, _day: int) -> None:
        await self._database.write(store.note_visit, player_id, device, self._clock())
        await self._directory.refresh(player_id)


def expect_found(found: bool, player_id: str, who: str = "player") -> None:
    if not found:
        raise Refusal(Code.NOT_FOUND, f"No {who} has the id {player_id!r}. Find ids with: spite admin find NAME")


def expect_person(player: Player) -> None:
    if player.bot:
        raise Refusal(Code.FORBIDDEN, "A bot may play friends and the CPU, but not strangers or the daily race.")
