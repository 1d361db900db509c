"""The difference of two views, as RFC 6902 operations.

`diff` compares any two. That is too slow for every move, so `move_ops` reads the same difference straight from the two
sittings. A property test holds them equal, so that a patch cannot show what a view does not.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher
from operator import is_
from typing import Any

from ..protocol.views import Op
from .abilities import abilities
from .sitting import Sitting

_PLAYERS = [f"/players/{seat}" for seat in range(6)]


def diff(old: Any, new: Any, path: str = "") -> list[Op]:
    """Relies on no key needing to be escaped."""
    if old == new:
        return []
    if type(old) is dict and type(new) is dict and old.keys() <= new.keys():
        added: list[Op] = [{"op": "add", "path": f"{path}/{key}", "value": new[key]} for key in new if key not in old]
        return [op for key, value in old.items() for op in diff(value, new[key], f"{path}/{key}")] + added
    if type(old) is list and type(new) is list:
        if old and new and _has_id(old[0]) and _has_id(new[0]):
            return _list_ops(old, new, path)
        if len(old) == len(new) and type(new[0]) in (list, dict):
            return [op for i, value in enumerate(new) for op in diff(old[i], value, f"{path}/{i}")]
        return [_pile_op(path, old, new)]
    return [_replace(path, new)]


def move_ops(before: Sitting, after: Sitting) -> tuple[list[Op], dict[int, list[Op]]]:
    """Of a move or an undo that leaves the game in play: what everyone is told, and by seat, what it is told besides.

    A move makes new tuples only of what it touches, so `is` skips the rest at no cost.
    """
    old, new = before.game, after.game
    public: list[Op] = []
    private: dict[int, list[Op]] = {}

    if old.centre is not new.centre:
        _add_pile_op(public, "/centre", old.centre, new.centre)
    for seat, now in enumerate(new.players):
        if (was := old.players[seat]) is now:
            continue
        path = _PLAYERS[seat]
        if was.payoff is not now.payoff:
            public.append({"op": "replace", "path": f"{path}/payoff/count", "value": len(now.payoff)})
            if (top := now.payoff[-1] if now.payoff else None) != was.payoff[-1]:
                public.append({"op": "replace", "path": f"{path}/payoff/top", "value": top})
        if was.hand != now.hand:
            public.append({"op": "replace", "path": f"{path}/hand_count", "value": len(now.hand)})
            private[seat] = [_pile_op(f"{path}/hand", was.hand, now.hand)]
        if was.sides is not now.sides:
            _add_pile_op(public, f"{path}/sides", was.sides, now.sides)

    if len(old.stock) != len(new.stock):
        public.append(_replace("/stock", len(new.stock)))
    if old.turn != new.turn:
        public += _replace("/turn", new.turn), _replace("/turns", new.turns)
    if (old.undone is None) != (new.undone is None):
        private.setdefault(old.turn, []).append(_replace("/can_undo", new.undone is not None))
    if before.lineup.unmoved and before.would_be_void != after.would_be_void:
        for seat in range(len(after.seats)):
            private.setdefault(seat, []).append(_replace("/can", abilities(after, seat)))
    if after.header.turn_seconds:
        public += diff(before.deadline, after.deadline, "/deadline")
        public += diff(list(before.lineup.missed), list(after.lineup.missed), "/missed")
    return public, private


def _has_id(item: object) -> bool:
    return type(item) is dict and "id" in item


def _list_ops(old: list[Any], new: list[Any], path: str) -> list[Op]:
    """Items are matched by their ids, so that one more at the head of a long list is one operation."""
    ops: list[Op] = []
    matcher = SequenceMatcher(None, [item["id"] for item in old], [item["id"] for item in new], autojunk=False)
    for verb, old_from, old_to, new_from, new_to in matcher.get_opcodes():
        if verb == "equal":
            for at, before in enumerate(old[old_from:old_to], new_from):
                ops += diff(before, new[at], f"{path}/{at}")
        else:
            ops += [{"op": "remove", "path": f"{path}/{new_from}"}] * (old_to - old_from)
            ops += ({"op": "add", "path": f"{path}/{at}", "value": new[at]} for at in range(new_from, new_to))
    return ops


def _add_pile_op(ops: list[Op], path: str, old: Sequence[Sequence[str]], new: Sequence[Sequence[str]]) -> None:
    """A move touches one pile of a row."""
    i = [*map(is_, old, new)].index(False)
    ops.append(_pile_op(f"{path}/{i}", old[i], new[i]))


def _pile_op(path: str, old: Sequence[Any], new: Sequence[Any]) -> Op:
    if new[:-1] == old:
        return {"op": "add", "path": f"{path}/{len(old)}", "value": new[-1]}
    if old[:-1] == new:
        return {"op": "remove", "path": f"{path}/{len(new)}"}
    return _replace(path, new)


def _replace(path: str, value: Any) -> Op:
    return {"op": "replace", "path": path, "value": value}
