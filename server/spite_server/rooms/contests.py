"""The contests that a room's games belong to."""

from dataclasses import dataclass, replace

from ..protocol.views import Labels
from ..runtime.clock import DAY
from ..sitting.contests import Contest
from ..sitting.kinds import Kind


def group_of(room_id: str) -> str:
    return f"room:{room_id}"


@dataclass(frozen=True, kw_only=True)
class RoomGame(Contest):
    """Only members may sit down, and the room keeps the score."""

    name: str = "room"
    room: str
    for_two: bool = False
    """A league's game has two seats, however many the room's others have."""

    @property
    def group(self) -> str:
        return group_of(self.room)

    def adjust(self, kind: Kind) -> Kind:
        # Where friends would have to wait a day to claim, a family never does.
        return replace(kind, ends_with_host=False, claim_wait=None if kind.claim_wait == DAY else kind.claim_wait)

    def labels(self, *, seated: bool) -> Labels:
        return {"room": self.room} if seated else {}  # its id is its key, so a spectator is not told


@dataclass(frozen=True, kw_only=True)
class EveningGame(RoomGame):
    """One table of a round. All its tables have one deal, and each counts even if someone never moves."""

    name: str = "evening"
    evening: int
    round: int

    def adjust(self, kind: Kind) -> Kind:
        return replace(kind, name="evening", may_be_void=False, claim_wait=0)

    def labels(self, *, seated: bool) -> Labels:
        return super().labels(seated=seated) | {"evening": self.evening}
