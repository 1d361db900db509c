"""The contest that a ranked daily game belongs to."""

from dataclasses import dataclass, replace

from ..protocol.views import Labels
from ..sitting.contests import Contest
from ..sitting.kinds import Kind
from .days import closes


@dataclass(frozen=True, kw_only=True)
class DailyRun(Contest):
    name: str = "daily"
    day: str
    began: int
    zone: str = "UTC"
    """Where it was that date."""

    def adjust(self, kind: Kind) -> Kind:
        return replace(kind, name="daily", has_hints=False, may_be_void=False, closes_at=closes(self.day))

    def labels(self, *, seated: bool) -> Labels:
        return {"daily": self.day, "began": self.began}
