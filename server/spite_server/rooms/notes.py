"""The short notes that a room's members write."""

import unicodedata
from dataclasses import replace

from ..database import Connection
from ..players.names import is_visible
from ..protocol.codes import Code
from ..protocol.refusal import Refusal
from ..runtime.clock import Clock
from . import store
from .room import Room
from .rooms import Rooms
from .store import Note

LONGEST = 280


class Notes:
    def __init__(self, rooms: Rooms, clock: Clock) -> None:
        self._rooms = rooms
        self._clock = clock

    async def write(self, room_id: str, player_id: str, text: str) -> int:
        """Gives its id."""

        def edit(db: Connection, room: Room) -> Room:
            room = replace(room.visited_by(player_id, now := self._clock()), notes=room.notes + 1)
            store.add_note(db, room_id, Note(room.notes, player_id, _tidy(text), now))
            return room

        return (await self._rooms.change(room_id, edit)).notes

    async def delete(self, room_id: str, note_id: str, by: str | None) -> None:
        """By its writer or the host; or with nobody named, by an operator."""

        def edit(db: Connection, room: Room) -> Room:
            if by:
                room.expect_member(by)
            note = next((note for note in store.notes_of(db, room_id) if str(note.id) == note_id.strip()), None)
            if not note:
                raise Refusal(Code.NOT_FOUND, "There is no such note.")
            if by not in (None, note.player):
                room.expect_host(by or "")
            store.delete_notes(db, room_id, [note.id])
            return room

        await self._rooms.change(room_id, edit)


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
