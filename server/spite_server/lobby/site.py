"""How busy the site is."""

from typing import NamedTuple

from ..protocol.messages import SiteMessage
from ..store.topics import Topic, TopicContext
from .strangers import Strangers
from .watching import Watching


class SiteCounts(NamedTuple):
    playing: int
    searchers: frozenset[str]

    def message_for(self, player_id: str | None) -> SiteMessage:
        return {"type": "site", "playing": self.playing, "waiting": len(self.searchers - {player_id})}


def site_counts(around: TopicContext, watching: Watching, strangers: Strangers) -> Topic[None, SiteCounts]:
    async def read(*_: object) -> SiteCounts:
        return SiteCounts(await watching.count_playing(), await strangers.searchers())

    return Topic(around, read, again=lambda _: 0.1, rest=1)
