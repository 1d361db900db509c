"""A leaderboard, a page at a time, with the reader's own place."""

from typing import NamedTuple

from ..protocol.answers import Entry, ValueBoard, ValueEntry
from ..protocol.paging import PAGE_SIZE, Paged, paging
from ..store import Store
from ..store.boards import Board, Placing


class Ranked(NamedTuple):
    placing: Placing
    entry: Entry


async def read_board(
    store: Store, board: Board, page: int, player_id: str | None
) -> tuple[Paged, list[Ranked], Ranked | None]:
    """Players who have expired leave the board as they are met."""
    while True:
        found = await board.page((page - 1) * PAGE_SIZE, PAGE_SIZE, player_id)
        placings = [*found.places, found.own] if found.own else found.places
        names = await store.players.names([placing.player for placing in placings])
        if not (gone := [placing.player for placing in placings if placing.player not in names]):
            break
        await board.remove(gone)
    ranked = [
        Ranked(each, {"rank": each.rank, "name": names[each.player], "you": each.player == player_id})
        for each in placings
    ]
    return paging(page, found.total), ranked[: len(found.places)], ranked[-1] if found.own else None


async def read_value_board(store: Store, board: Board, page: int, player_id: str | None) -> ValueBoard:
    """One whose scores are minus the values."""

    def valued(ranked: Ranked) -> ValueEntry:
        return {**ranked.entry, "value": -ranked.placing.score}

    paged, entries, own = await read_board(store, board, page, player_id)
    return {**paged, "entries": list(map(valued, entries)), "you": valued(own) if own else None}
