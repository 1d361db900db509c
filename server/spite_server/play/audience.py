"""Those who follow one table on this node, and what each of them is sent."""

from typing import Any, Protocol

import orjson

from .match import Match, Step
from .patches import diff
from .views import People, match_view


class Viewer(Protocol):
    """None of these waits: a slow viewer must delay nobody."""

    player: str | None

    def send(self, message: str) -> None: ...

    def send_snapshot(self, v: int, state: dict[str, Any]) -> None: ...

    def dismiss(self, cause: Exception) -> None: ...


def encode(message: dict[str, Any]) -> str:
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
        newly_seated = []
        if match.seats is not before.seats:
            newly_seated = [viewer for viewer in self._by_seat[None] if match.seat_of(viewer.player) is not None]
            self._by_seat[None].difference_update(newly_seated)

        for seat, viewers in self._by_seat.items():
            if viewers:
                ops = diff(match_view(before, seat, self._people), match_view(match, seat, self._people))
                patch = {"type": "patch", "v": match.v, "ops": ops, "events": step.events}
                message = encode(patch)
                for viewer in viewers:
                    viewer.send(encode(patch | {"ack": step.change.action}) if viewer is sender else message)

        for viewer in newly_seated:
            self.admit(viewer, match)

    def tell(self, message: dict[str, Any]) -> None:
        text = encode(message)
        for viewer in self.viewers:
            viewer.send(text)

    def post(self, news: dict[str, Any]) -> None:
        """Tells it if it differs from the last of its type, and keeps it for whoever comes later."""
        if self and self._news.get(news["type"]) != news:
            self._news[news["type"]] = news
            self.tell(news)
