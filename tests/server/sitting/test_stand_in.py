"""A player comes back while the stand-in thinks. Whichever is stored first, the seat has one holder."""

import pytest

from rig.seeds import seed_with_hand
from spite_engine import Rules
from spite_server.protocol.refusal import Refusal
from spite_server.sitting.actions import Action, allowed
from spite_server.sitting.changes import CallsStandIn, Change, Header, Moves, Returns
from spite_server.sitting.people import Cpu, Person
from spite_server.sitting.sitting import Sitting

OWN, STAND_INS = Moves("hand:0", "side:0"), Moves("hand:0", "side:0", 1, "stand_in")


def after(sitting, seat, effect, at=0):
    return sitting.after(Change("tag", at, seat, None, effect)).sitting


def refusal(sitting, effect, v):
    with pytest.raises(Refusal) as refused:
        allowed(Action(effect, v=v), 0, sitting, 0)
    return refused.value.code


def test_only_one_of_a_returning_player_and_their_stand_in_can_move():
    seats, seed = tuple(map(Person, "abc")), seed_with_hand("", seats=3)
    header = Header("tag", 0, "friend", seats, Rules(seats=3), seed, turn_seconds=60)
    kept = after(Sitting.begin("id", header), 1, CallsStandIn(0))
    assert (kept.mover, kept.deadline) == (Cpu("medium", 1), None)
    assert refusal(kept, OWN, kept.v) == "not_your_turn"
    assert allowed(Action(STAND_INS, v=kept.v), 0, kept, 0) == STAND_INS

    back = after(kept, 0, Returns(), at=500_000)
    assert (back.mover, back.deadline) == (Person("a"), 560_000)
    assert refusal(back, STAND_INS, kept.v) == "stale"
    assert allowed(Action(OWN, v=back.v), 0, back, 0) == OWN
