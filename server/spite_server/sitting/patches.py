"""The difference of two views, as RFC 6902 operations.

`diff` compares any two. That is too slow for every move, so `move_ops` reads the same difference straight from the two
sittings. A property test holds them equal, so that a patch cannot show what a view does not.
"""

from collections.abc import Sequence
from typing import Any

from ..protocol.views import Op
from .sitting import Sitting


def diff(old: Any, new: Any, path: str = "") -> list[Op]:
    """Relies on no key needing to be escaped."""
    if old == new:
        return []
    if type(old) is dict and type(new) is dict and old.keys() <= new.keys():
        added: list[Op] = [{"op": "add", "path": f"{path}/{key}", "value": new[key]} for key in new if key not in old]
        return [op for key, value in old.items() for op in diff(value, new[key], f"{path}/{key}")] + added
    if type(old) is list and type(new) is list:
        if len(old) == len(new) and type(new[0]) in (list, dict):
            return [op for i, value in enumerate(new) for op in diff(old[i], value, f"{path}/{i}")]
        return [_pile_op(path, old, new)]
    return [_replace(path, new)]


def move_ops(before: Sitting, after: Sitting) -> tuple[list[Op], list[Op], list[Op]]:
    """For seat 0, seat 1 and spectators, if the game is in play on both sides of the change.

    A move makes new tuples only of what it touches, so `is` skips the rest at no cost.
    """
    old, new = before.game, after.game
    public: list[Op] = []
    private: tuple[list[Op], list[Op]] = [], []

    if old.centre is not new.centre:
        _add_pile_ops(public, "/centre", old.centre, new.centre)
    for seat in (0, 1):
        was, now = old.players[seat], new.players[seat]
        if was is now:
            continue
        path = f"/players/{seat}"
        if was.payoff is not now.payoff:
            public.append(_replace(f"{path}/payoff/count", len(now.payoff)))
            if was.payoff[-1] != now.payoff[-1]:
                public.append(_replace(f"{path}/payoff/top", now.payoff[-1]))
        if was.hand != now.hand:
            public.append(_replace(f"{path}/hand_count", len(now.hand)))
            private[seat].append(_pile_op(f"{path}/hand", was.hand, now.hand))
        if was.sides is not now.sides:
            _add_pile_ops(public, f"{path}/sides", was.sides, now.sides)

    if len(old.stock) != len(new.stock):
        public.append(_replace("/stock", len(new.stock)))
    if old.turn != new.turn:
        public += _replace("/turn", new.turn), _replace("/turns", new.turns)
    if (old.undone is None) != (new.undone is None):
        private[old.turn].append(_replace("/can_undo", new.undone is not None))
    if after.header.turn_seconds:
        public += diff(before.deadline, after.deadline, "/deadline")
        public += diff(list(before.missed), list(after.missed), "/missed")
    return public + private[0], public + private[1], public


def _add_pile_ops(ops: list[Op], path: str, old: Sequence[Sequence[str]], new: Sequence[Sequence[str]]) -> None:
    for i, pile in enumerate(new):
        if pile is not old[i]:
            ops.append(_pile_op(f"{path}/{i}", old[i], pile))


def _pile_op(path: str, old: Sequence[Any], new: Sequence[Any]) -> Op:
    if new[:-1] == old:
        return {"op": "add", "path": f"{path}/{len(old)}", "value": new[-1]}
    if old[:-1] == new:
        return {"op": "remove", "path": f"{path}/{len(new)}"}
    return _replace(path, new)


def _replace(path: str, value: Any) -> Op:
    return {"op": "replace", "path": path, "value": value}
