"""A database with years in it, written in bulk as bookings would have written it."""

from dataclasses import replace
from random import Random

from sqlalchemy import Column, MetaData, Table, func, select
from tqdm import tqdm

from bench.cost.workload import script
from spite_engine import Rules
from spite_server.players import results, store
from spite_server.players.results import Other
from spite_server.rooms import store as rooms
from spite_server.rooms.book import ledger, periods
from spite_server.rooms.book import store as book
from spite_server.rooms.book.scoring import Match, Result, ResultSeat, Season
from spite_server.rooms.contests import RoomGame
from spite_server.rooms.room import Member, Room
from spite_server.runtime.clock import HOUR, wall_clock
from spite_server.sitting.changes import Change, Header, Moves, new_tag
from spite_server.sitting.people import Person, Player
from spite_server.store import archive
from spite_server.store.formats import encode_change, encode_header
from spite_server.store.packing import pack

GAMES_A_ROOM = 100
MADE = 99
"""So many rooms are made here, and any more are copies of them that the database makes."""


def entries_of(number, pair, room_id, random):
    """A whole game between two people, who take up to nine seconds for a move."""
    game, at = script(number % 100), wall_clock()
    header = Header(
        new_tag(), at, "friend", tuple(map(Person, pair)), Rules(), game.seed, contest=RoomGame(room=room_id)
    )
    entries = [encode_header(header)]
    for seat, source, target in game.moves:
        at += random.randrange(500, 9000)
        entries.append(encode_change(Change(new_tag(), at, seat, random.randbytes(8).hex(), Moves(source, target))))
    return entries


def fill(db, games, couple, own_games):
    """`couple` is a room that exists, which gets `own_games` of them. Every other room gets a hundred."""
    random = Random(1)
    packed = [
        pack(entries_of(number, [each.id for each in couple.members], couple.id, random)) for number in range(100)
    ]

    def new_id():
        return random.randbytes(5).hex() + "00"

    def play(room, count):
        pair, match, rows = room.member_ids, Match(1), []
        for number in range(count):
            winner = random.randrange(2)
            seats = [ResultSeat(player=who, won=seat == winner) for seat, who in enumerate(pair)]
            at = wall_clock() - (count - number) * 8 * HOUR
            rows.append(match.play(Result(new_id(), at, seats, 5 + number % 11, 1, number + 1), 50))
        book.insert_results(db, room.id, rows)
        for period in periods.as_periods(Season(1, 0), rows):
            book.save_period(db, room.id, period)
        db.execute(
            archive.games.insert(),
            [{"id": row.id, "booked_at": row.at, "packed": random.choice(packed)} for row in rows],
        )
        usual = {"kind": "friend", "reason": "payoff", "turns": 32, "counted": True, "details": {}}
        db.execute(
            results.played.insert(),
            [
                usual
                | {
                    "player": who,
                    "at": row.at,
                    "game": row.id,
                    "outcome": "win" if row.seats[seat].won else "loss",
                    "others": [Other(player=pair[1 - seat])],
                }
                for row in rows
                for seat, who in enumerate(pair)
            ],
        )
        results.add_to_tallies(
            db, {(who, sort, name, "win"): count for who in pair for sort, name in (("all", ""), ("kinds", "friend"))}
        )
        return replace(room, entries=count, played=count)

    before = rooms.read_room(db, couple.id)
    rooms.save_room(db, before, ledger.recount(db, play(before, own_games)))
    others = (games - own_games) // GAMES_A_ROOM
    for _ in range(made := min(others, MADE)):
        pair = [store.add_player(db, Player(new_id(), "Brisk Otter"), None, wall_clock()) for _ in range(2)]
        everyone = tuple(Member(each.id, place, 0) for place, each in enumerate(pair))
        room = Room(
            id=new_id(),
            host=pair[0].id,
            rules={},
            turn_seconds=None,
            targets=[(0, 50)],
            everyone=everyone,
            players={each.id: each for each in pair},
        )
        rooms.save_room(db, None, room)
        book.save_season(db, room.id, Season(1, 0))
        play(room, GAMES_A_ROOM)
    for copy in tqdm(range(1, others // max(made, 1)), "Filling", leave=False):
        _copy_the_others(db, couple, copy)


def _copy_the_others(db, couple, number):
    """Under new ids, which are spread among the rest as random ones would be."""
    own_games = select(book.results.c.id).where(book.results.c.room == couple.id)
    people = [member.id for member in couple.members]
    for table, ids, own in [
        (store.players, ["id"], people),
        (archive.games, ["id"], own_games),
        (results.played, ["player", "game"], people),
        (results.tallies, ["player"], people),
        (rooms.rooms, ["id", "host"], [couple.id]),
        (rooms.members, ["room", "id"], [couple.id]),
        (book.seasons, ["room"], [couple.id]),
        (book.results, ["room", "id"], [couple.id]),
        (book.periods, ["room"], [couple.id]),
    ]:
        key = table.c[ids[0]]
        made = Table(
            f"made_{table.name}",
            MetaData(),
            *(Column(each.name, each.type) for each in table.c),
            prefixes=["TEMPORARY"],
        )
        if number == 1:
            made.create(db)
            db.execute(made.insert().from_select(table.c.keys(), select(table).where(key.not_in(own))))
        columns = [func.substr(each, 1, 10).concat(f"{number:02x}") if each.name in ids else each for each in made.c]
        db.execute(table.insert().from_select(table.c.keys(), select(*columns)))
