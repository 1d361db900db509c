"""The short notes that a room's members write."""

import unicodedata

from ..players.names import is_visible
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from .room import Note, Room
from .rooms import Rooms
from .store import RoomStore

LONGEST = 280


class Notes:
    def __init__(self, store: RoomStore, rooms: Rooms, clock: Clock) -> None:
        self._store = store
        self._rooms = rooms
        self._clock = clock

    async def write(self, room_id: str, player_id: str, text: str) -> int:
        """Gives its id."""
        now = self._clock()
        room = await self._rooms.change(
            room_id,
            lambda room: room.visited_by(player_id, now).but(notes=room.notes + 1),
            lambda room: self._store.adding(room_id, Note(id=room.notes, player=player_id, text=_tidy(text), at=now)),
        )
        return room.notes

    async def delete(self, room_id: str, note_id: str, by: str | None) -> None:
        """By its writer or the host; or with nobody named, by an operator."""
        room = await self._rooms.read(room_id)
        if by:
            room.expect_member(by)
        note = next((note for note in await self._store.notes(room_id) if str(note.id) == note_id.strip()), None)
        if not note:
            raise Refusal(Code.NOT_FOUND, "There is no such note.")

        def edit(room: Room) -> Room:
            if by not in (None, note.player, room.host):
                raise Refusal(Code.FORBIDDEN, "Only its writer or the room's host can delete a note.")
            return room

        await self._rooms.change(room_id, edit, lambda _: [self._store.deleting(room_id, note)])


def _tidy(text: str) -> str:
    """Only control characters go. Marks of direction stay, so whatever shows a note must isolate it."""
    lines = (
        "".join(char for char in line if unicodedata.category(char) != "Cc")
        for line in text.replace("\t", " ").splitlines()
    )
    note = "\n".join(lines).strip().removeprefix("\ufeff")
    if not any(map(is_visible, note)):
        raise Refusal(Code.BAD_REQUEST, "text: a note needs at least one visible character")
    if len(note) > LONGEST:
        raise Refusal(Code.BAD_REQUEST, f"text: a note has at most {LONGEST} characters, and this one has {len(note)}")
    return note
