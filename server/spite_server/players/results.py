"""The ledger of each player's games, and the tallies that follow from it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias, cast, get_args

from sqlalchemy import Column, Integer, PrimaryKeyConstraint, Table, Text, delete, select, update

from spite_engine import winners

from ..database import Connection
from ..database.schema import Json, Moment, Stored, add_new, add_up, flag, metadata
from ..protocol.answers import Outcome, Played
from ..protocol.paging import PAGE_SIZE
from ..protocol.views import Named
from ..sitting.people import Cpu, Occupant, People, Person
from ..sitting.sitting import Sitting
from ..sitting.views import named
from ..store import archive
from ..tables.booking import Booking
from . import store
from .store import player_column

Tallies: TypeAlias = dict[str, dict[Outcome, int]]


class Other(Stored):
    """Who had a seat: a CPU's level, or a player's id."""

    level: str | None = None
    player: str | None = None

    @classmethod
    def of(cls, occupant: Occupant | None) -> "Other":
        assert occupant
        return cls(level=occupant.level) if isinstance(occupant, Cpu) else cls(player=occupant.player)

    @property
    def occupant(self) -> Occupant:
        return Person(self.player) if self.player else Cpu.latest(self.level)

    def named(self, people: People) -> Named:
        return named(self.occupant, people)


played = Table(
    "played",
    metadata,
    player_column(),
    Column("at", Moment, nullable=False),
    Column("game", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("turns", Integer, nullable=False),
    flag("counted"),
    Column("others", Json(list[Other]), nullable=False, doc="In turn order"),
    Column("details", Json(dict[str, Any]), nullable=False, doc="Further fields of the API's answer"),
    Column("lender", Text, doc="Whoever held the device and did not play. They have a row too."),
    PrimaryKeyConstraint("player", "at", "game"),
    sqlite_with_rowid=False,
)
tallies = Table(
    "tallies",
    metadata,
    player_column(primary_key=True),
    Column("sort", Text, primary_key=True, doc="`kinds`, `levels` or `all`"),
    Column("name", Text, primary_key=True),
    Column("outcome", Text, primary_key=True),
    Column("count", Integer, nullable=False),
    sqlite_with_rowid=False,
)


class Totals(NamedTuple):
    kinds: Tallies
    levels: Tallies
    """The games against the CPU."""
    listed: int
    """All their games, counted or not."""


def outcome_of(sitting: Sitting, seat: int) -> Outcome:
    won = winners(sitting.game)
    return "win" if seat in won else "loss" if won or seat in sitting.forfeited else "draw"


def credited(db: Connection, sitting: Sitting) -> dict[int, str]:
    """By seat, the players who are still there to be given a result."""
    there = store.people(db, sitting.people)
    return {seat: who.player for seat, who in enumerate(sitting.seats) if isinstance(who, Person) and there[who.player]}


def _lines(db: Connection, sitting: Sitting) -> list[tuple[str, int, dict[str, Any]]]:
    """Whose results list it, from which seat, and any details. One who only held the device has it there too."""
    lines: list[tuple[str, int, dict[str, Any]]] = [
        (player, seat, {}) for seat, player in credited(db, sitting).items()
    ]
    if (holder := sitting.lineup.holder) and holder not in sitting.people and store.exists(db, holder):
        lines.append((holder, sitting.seats_of(holder)[0], {"side": sitting.people[0]}))
    return lines


def book_results(db: Connection, booking: Booking) -> None:
    """The last booker, since the others add details."""
    sitting, rows = booking.sitting, []
    game, seats = sitting.game, sitting.seats
    assert game.result
    marks = {
        "partners": game.rules.partners,
        "void": sitting.void,
        "on_device": sitting.header.on_device,
        "head_start": game.rules.head_start,
    }
    lines = _lines(db, sitting)
    lender = next((player_id for player_id, _, side in lines if side), None)
    for player_id, seat, side in lines:
        rows.append(
            {
                "player": player_id,
                "at": sitting.changed_at,
                "game": sitting.id,
                "kind": sitting.kind.name,
                "outcome": outcome_of(sitting, seat),
                "reason": sitting.forfeited.get(seat, game.result.reason),
                "turns": sitting.own_turns(seat),
                "counted": sitting.counts and not side,
                "others": list(map(Other.of, (*seats[seat + 1 :], *seats[:seat]))),
                "details": {name: True for name, is_so in marks.items() if is_so} | booking.details[seat] | side,
                "lender": lender,
            }
        )
    if rows:
        add_new(db, played, rows)
        add_to_tallies(db, Counter(key for row in rows for key in _tallied(row)))


def add_to_tallies(db: Connection, counts: Mapping[Any, int]) -> None:
    """By player, sort, name and outcome."""
    add_up(db, tallies, "count", [dict(zip(tallies.c.keys(), (*key, n), strict=True)) for key, n in counts.items()])


def tallies_of(db: Connection, player_id: str) -> Totals:
    found: dict[str, Tallies] = {"kinds": {}, "levels": {}, "all": {}}
    for _, sort, name, outcome, count in db.execute(select(tallies).where(tallies.c.player == player_id)):
        found[sort].setdefault(name, {})[outcome] = count
    return Totals(found["kinds"], found["levels"], sum(found["all"].get("", {}).values()))


def in_full(counts: Tallies, rows: Iterable[str]) -> Tallies:
    return {row: {outcome: counts.get(row, {}).get(outcome, 0) for outcome in get_args(Outcome)} for row in rows}


def page_of(db: Connection, player_id: str, page: int, size: int = PAGE_SIZE) -> list[Played]:
    """Newest first."""
    query = select(played).where(played.c.player == player_id).order_by(played.c.at.desc(), played.c.game.desc())
    rows = db.execute(query.offset((page - 1) * size).limit(size)).all()
    sides = {row.game: row.details["side"] for row in rows if "side" in row.details}
    people = store.people(db, {*sides.values(), *(who.player for row in rows for who in row.others if who.player)})
    kept = archive.games_among(db, [row.game for row in rows])

    def shown(row: Any) -> Played:
        others = [who.named(people) for who in row.others]
        usual = {
            "id": row.game,
            "opponent": others[0],
            "replay": row.game in kept,
            "rating_change": None,
            "void": False,
            "day": None,
        }
        own = {name: getattr(row, name) for name in ("at", "kind", "outcome", "reason", "turns", "counted")}
        side = {"side": named(Person(sides[row.game]), people)} if row.game in sides else {}
        return cast("Played", usual | own | row.details | side | ({"others": others} if others[1:] else {}))

    return list(map(shown, rows))


def have_met(db: Connection, player_id: str, other: str) -> bool:
    """In a game that counted."""
    theirs = played.alias()
    both = played.join(
        theirs, (theirs.c.player == other) & (theirs.c.at == played.c.at) & (theirs.c.game == played.c.game)
    )
    return (
        db.scalar(
            select(played.c.game).select_from(both).where(played.c.player == player_id, played.c.counted).limit(1)
        )
        is not None
    )


def merge(db: Connection, twin: str, heir: str) -> list[str]:
    """Gives the games that have changed hands."""
    rows = db.execute(select(played).where(played.c.player == twin)).mappings().all()
    counts = Counter(
        {(heir, *key): count for _, *key, count in db.execute(select(tallies).where(tallies.c.player == twin))}
    )
    db.execute(delete(tallies).where(tallies.c.player == twin))
    for row in rows:
        of_game = (played.c.at == row["at"]) & (played.c.game == row["game"])
        heirs_row = (played.c.player == heir) & of_game
        if row["lender"] == heir:  # they played after all
            counts.subtract((heir, "all", "", each) for each in db.scalars(select(played.c.outcome).where(heirs_row)))
            db.execute(delete(played).where(heirs_row))
        others = [who.player for who in row["others"] if who.player]
        if heir in others or db.scalar(select(played.c.game).where(heirs_row)):
            counts[heir, "all", "", row["outcome"]] -= 1
            continue
        db.execute(update(played).where(played.c.player == twin, of_game).values(player=heir))
        concerned = [heir, *others, row["lender"], row["details"].get("side")]
        for each in db.execute(select(played).where(played.c.player.in_(concerned), of_game)).all():
            its_row = (played.c.player == each.player) & of_game
            db.execute(update(played).where(its_row).values(_renamed(each, twin, heir)))
    add_to_tallies(db, counts)
    return [row["game"] for row in rows]


def _renamed(row: Any, old: str, new: str) -> dict[str, Any]:
    return {
        "others": [who.but(player=new) if who.player == old else who for who in row.others],
        "details": row.details | ({"side": new} if row.details.get("side") == old else {}),
        "lender": {old: new, new: None}.get(row.lender, row.lender),
    }


def _tallied(row: Mapping[str, Any]) -> list[tuple[str, str, str, str]]:
    names = {"all": ""}
    if row["counted"]:
        names["kinds"] = row["kind"]
        if row["kind"] == "cpu":
            names["levels"] = row["others"][0].level
    return [(row["player"], sort, name, row["outcome"]) for sort, name in names.items()]
