"""How busy the site is."""

from typing import NamedTuple

from ..protocol.messages import SiteMessage
from ..store.topics import Topic, TopicContext
from .strangers import Strangers
from .watching import Watching


class SiteCounts(NamedTuple):
    playing: int
    searchers: frozenset[str]
    latest: list[list[str]]
    """The people at the latest few games, since one's own is nothing to watch."""

    def message_for(self, player_id: str | None) -> SiteMessage:
        others = max(0, self.playing - sum(player_id in people for people in self.latest))
        return {"type": "site", "playing": others, "waiting": len(self.searchers - {player_id})}


def site_counts(around: TopicContext, watching: Watching, strangers: Strangers) -> Topic[None, SiteCounts]:
    async def read(*_: object) -> SiteCounts:
        return SiteCounts(await watching.count_playing(), await strangers.searchers(), await watching.latest_players())

    return Topic(around, read, again=lambda _: 0.1, rest=1)
