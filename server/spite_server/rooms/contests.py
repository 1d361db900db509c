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
    own_size: bool = False
    """A league's game has two seats, and one at a shared device has any number, whatever the room's others have."""
    hints: bool = False

    @property
    def group(self) -> str:
        return group_of(self.room)

    def adjust(self, kind: Kind) -> Kind:
        # Where friends would have to wait a day to claim, a family never does.
        claim_wait = None if kind.claim_wait == DAY else kind.claim_wait
        return replace(kind, ends_with_host=False, claim_wait=claim_wait, has_hints=self.hints)

    def labels(self, *, seated: bool) -> Labels:
        labels: Labels = {"room": self.room} if seated else {}  # its id is its key, so a spectator is not told
        return {**labels, "hints": True} if self.hints else labels


@dataclass(frozen=True, kw_only=True)
class EveningGame(RoomGame):
    """One table of a round. All its tables have one deal, and each counts even if someone never moves."""

    name: str = "evening"
    evening: int
    round: int

    def adjust(self, kind: Kind) -> Kind:
        return replace(kind, name="evening", may_be_void=False, claim_wait=0, has_hints=self.hints)

    def labels(self, *, seated: bool) -> Labels:
        return super().labels(seated=seated) | {"evening": self.evening}
