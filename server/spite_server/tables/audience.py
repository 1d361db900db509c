"""Those who follow one table on this node, and what each of them is sent."""

from collections.abc import Sequence
from typing import Protocol

import orjson

from ..protocol.messages import PatchMessage, ServerMessage, TableNews, encode
from ..protocol.views import GameView, Op
from ..sitting.patches import diff, move_ops
from ..sitting.people import People
from ..sitting.sitting import Sitting, Step
from ..sitting.views import game_view


class Viewer(Protocol):
    """None of these waits: a slow viewer must delay nobody."""

    player: str | None

    def send(self, message: bytes) -> None: ...

    def send_snapshot(self, v: int, state: GameView) -> None: ...

    def dismiss(self, cause: Exception) -> None: ...


class Audience:
    def __init__(self, people: People) -> None:
        self._people = people
        self._by_seat: dict[int | None, set[Viewer]] = {0: set(), 1: set(), None: set()}
        self._news: dict[str, TableNews] = {}

    @property
    def viewers(self) -> list[Viewer]:
        return [viewer for viewers in self._by_seat.values() for viewer in viewers]

    @property
    def counts(self) -> list[int]:
        """The sockets of seat 0, of seat 1 and of spectators."""
        return [len(viewers) for viewers in self._by_seat.values()]

    def __len__(self) -> int:
        return sum(map(len, self._by_seat.values()))

    def __bool__(self) -> bool:
        return any(self._by_seat.values())

    def admit(self, viewer: Viewer, sitting: Sitting) -> None:
        seat = sitting.seat_of(viewer.player)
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
        if before.status == sitting.status == "playing":
            self._send_patches(move_ops(before, sitting), step, sender)
            return
        newly_seated = [viewer for viewer in self._by_seat[None] if sitting.seat_of(viewer.player) is not None]
        self._by_seat[None].difference_update(newly_seated)
        views = ((game_view(m, seat, self._people) for m in (before, sitting)) for seat in self._by_seat)
        self._send_patches([diff(old, new) for old, new in views], step, sender)
        for viewer in newly_seated:
            self.admit(viewer, sitting)

    def _send_patches(self, ops_by_seat: Sequence[list[Op]], step: Step, sender: Viewer | None) -> None:
        patch: PatchMessage = {"type": "patch", "v": step.sitting.v, "ops": ops_by_seat[-1], "events": step.events}
        public = encode(patch)
        for viewers, ops in zip(self._by_seat.values(), ops_by_seat, strict=True):
            message = public if ops == ops_by_seat[-1] or not viewers else encode({**patch, "ops": ops})
            for viewer in viewers:
                viewer.send(_with_ack(message, step.change.action) if viewer is sender else message)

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


def _with_ack(patch: bytes, action: str | None) -> bytes:
    return b'%b,"ack":%b}' % (patch[:-1], orjson.dumps(action))
