"""Those who follow one table on this node, and what each of them is sent."""

from collections.abc import Sequence
from typing import Any, Protocol

import orjson

from ..sitting.patches import Op, diff, move_ops
from ..sitting.sitting import Match, Step
from ..sitting.views import People, match_view


class Viewer(Protocol):
    """None of these waits: a slow viewer must delay nobody."""

    player: str | None

    def send(self, message: str) -> None: ...

    def send_snapshot(self, v: int, state: dict[str, Any]) -> None: ...

    def dismiss(self, cause: Exception) -> None: ...


def encode(message: object) -> str:
    return orjson.dumps(message).decode()


class Audience:
    def __init__(self, people: People) -> None:
        self._people = people
        self._by_seat: dict[int | None, set[Viewer]] = {0: set(), 1: set(), None: set()}
        self._news: dict[str, dict[str, Any]] = {}

    @property
    def viewers(self) -> list[Viewer]:
        return [viewer for viewers in self._by_seat.values() for viewer in viewers]

    @property
    def counts(self) -> list[int]:
        """The sockets of seat 0, of seat 1 and of spectators."""
        return [len(viewers) for viewers in self._by_seat.values()]

    def __len__(self) -> int:
        return sum(map(len, self._by_seat.values()))

    def admit(self, viewer: Viewer, match: Match) -> None:
        seat = match.seat_of(viewer.player)
        for viewers in self._by_seat.values():
            viewers.discard(viewer)
        self._by_seat[seat].add(viewer)
        viewer.send_snapshot(match.v, match_view(match, seat, self._people))
        for news in self._news.values():
            viewer.send(encode(news))

    def remove(self, viewer: Viewer) -> None:
        for viewers in self._by_seat.values():
            viewers.discard(viewer)
        if not self:
            self._news.clear()  # nobody will keep it current

    def show(self, before: Match, step: Step, sender: Viewer | None) -> None:
        """One patch is worked out for each seat and one for the spectators, however many sockets there are."""
        match = step.match
        if before.status == match.status == "playing":
            self._send_patches(move_ops(before, match), step, sender)
            return
        newly_seated = [viewer for viewer in self._by_seat[None] if match.seat_of(viewer.player) is not None]
        self._by_seat[None].difference_update(newly_seated)
        views = ((match_view(m, seat, self._people) for m in (before, match)) for seat in self._by_seat)
        self._send_patches([diff(old, new) for old, new in views], step, sender)
        for viewer in newly_seated:
            self.admit(viewer, match)

    def _send_patches(self, ops_by_seat: Sequence[list[Op]], step: Step, sender: Viewer | None) -> None:
        patch = {"type": "patch", "v": step.match.v, "ops": ops_by_seat[-1], "events": step.events}
        public = encode(patch)
        for viewers, ops in zip(self._by_seat.values(), ops_by_seat, strict=True):
            message = public if ops == ops_by_seat[-1] or not viewers else encode(patch | {"ops": ops})
            for viewer in viewers:
                viewer.send(f'{message[:-1]},"ack":{encode(step.change.action)}}}' if viewer is sender else message)

    def tell(self, message: dict[str, Any]) -> None:
        text = encode(message)
        for viewer in self.viewers:
            viewer.send(text)

    def post(self, news: dict[str, Any]) -> None:
        """Tells it if it differs from the last of its type, and keeps it for whoever comes later."""
        if self and self._news.get(news["type"]) != news:
            self._news[news["type"]] = news
            self.tell(news)
