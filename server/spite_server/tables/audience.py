"""Those who follow one table on this node, and what each of them is sent."""

from typing import Protocol

import orjson

from ..protocol.messages import ServerMessage, TableNews, encode
from ..protocol.views import GameView, Op
from ..sitting.changes import Moves, Undoes
from ..sitting.patches import diff, move_ops
from ..sitting.people import People
from ..sitting.sitting import Sitting, Step
from ..sitting.views import game_view


class Viewer(Protocol):
    """None of these waits: a slow viewer must delay nobody."""

    player: str | None
    seat: int | None
    """The audience keeps this true."""
    hidden: bool
    """Its page is open, but out of sight."""

    def send(self, message: bytes) -> None: ...

    def send_snapshot(self, v: int, state: GameView) -> None: ...

    def dismiss(self, cause: Exception) -> None: ...


class Audience:
    def __init__(self, people: People, seats: int) -> None:
        self._people = people
        self._by_seat: dict[int | None, set[Viewer]] = {seat: set() for seat in (*range(seats), None)}
        self._news: dict[str, TableNews] = {}

    @property
    def viewers(self) -> list[Viewer]:
        return [viewer for viewers in self._by_seat.values() for viewer in viewers]

    @property
    def counts(self) -> list[int]:
        """The sockets of each seat; of spectators; and of each seat again, less those that are hidden."""
        *seats, spectators = self._by_seat.values()
        return [*map(len, seats), len(spectators), *(sum(not each.hidden for each in viewers) for viewers in seats)]

    @property
    def misses_someone(self) -> bool:
        presence = self._news.get("presence")
        return presence is not None and presence["type"] == "presence" and not all(presence["online"])

    def is_looking(self, seat: int) -> bool:
        return not all(viewer.hidden for viewer in self._by_seat[seat])

    def __len__(self) -> int:
        return sum(map(len, self._by_seat.values()))

    def __bool__(self) -> bool:
        return any(self._by_seat.values())

    def admit(self, viewer: Viewer, sitting: Sitting) -> None:
        viewer.seat = seat = sitting.seat_of(viewer.player, viewer.seat)
        for viewers in self._by_seat.values():
            viewers.discard(viewer)
        self._by_seat[seat].add(viewer)
        viewer.send_snapshot(sitting.v, game_view(sitting, seat, self._people))
        for news in self._news.values():
            viewer.send(encode(news))

    def remove(self, viewer: Viewer) -> None:
        for viewers in self._by_seat.values():
            viewers.discard(viewer)
        if not self:
            self._news.clear()  # nobody will keep it current

    def show(self, before: Sitting, step: Step, sender: Viewer | None) -> None:
        """One patch is worked out for each seat and one for the spectators, however many sockets there are."""
        sitting = step.sitting
        if type(step.change.effect) in (Moves, Undoes) and sitting.status == "playing":
            public, private = move_ops(before, sitting)
            shared = _patch(step, public)
            for seat, viewers in self._by_seat.items():
                patch = _patch(step, public + private[seat]) if seat in private and viewers else shared
                for viewer in viewers:
                    viewer.send(_with_ack(patch, step) if viewer is sender else patch)
            return
        reseated = [viewer for viewer in self.viewers if sitting.seat_of(viewer.player, viewer.seat) != viewer.seat]
        for seat, viewers in self._by_seat.items():
            viewers.difference_update(reseated)
            if viewers:
                old, new = (game_view(each, seat, self._people) for each in (before, sitting))
                patch = _patch(step, diff(old, new))
                for viewer in viewers:
                    viewer.send(_with_ack(patch, step) if viewer is sender else patch)
        for viewer in reseated:
            self.admit(viewer, sitting)

    def tell(self, message: ServerMessage) -> None:
        text = encode(message)
        for viewer in self.viewers:
            viewer.send(text)

    def has(self, kind: str) -> bool:
        return kind in self._news

    def post(self, news: TableNews) -> None:
        """Tells it if it differs from the last of its type, and keeps it for whoever comes later."""
        if self and self._news.get(news["type"]) != news:
            self._news[news["type"]] = news
            self.tell(news)


def _patch(step: Step, ops: list[Op]) -> bytes:
    return encode({"type": "patch", "v": step.sitting.v, "ops": ops, "events": step.events})


def _with_ack(patch: bytes, step: Step) -> bytes:
    return b'%b,"ack":%b}' % (patch[:-1], orjson.dumps(step.change.action))
