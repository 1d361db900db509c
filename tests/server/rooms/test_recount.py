"""Whatever is done to a book, its figures are those of a plain recount."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import combinations, groupby
from random import Random
from zoneinfo import ZoneInfo

import pytest

from rig.books import Book, moment
from rig.clients import both_move
from spite_server.runtime.clock import DAY, HOUR, wall_clock

TARGET, ZONE = 25, "America/Los_Angeles"


@dataclass
class Game:
    id: str
    at: int
    season: int
    players: list
    winners: list
    points: int
    struck: bool = False


class Paper:
    """The same book, kept the plain way."""

    def __init__(self):
        self.games, self.seasons, self.opening = [], [0], {}

    def add(self, game_id, at, players, winners, points):
        season = sum(began <= at for began in self.seasons)
        self.games.append(Game(game_id, at, season, players, winners, points))

    def merge(self, old, new):
        for game in self.games:
            game.players, game.winners = (
                [new if who == old else who for who in each] for each in (game.players, game.winners)
            )
        self.opening[new] = self.opening.get(new, Counter()) + self.opening.pop(old, Counter())

    def counted(self):
        """Each game that counts with its match and that match's winners, and then the points of the running match."""
        found = []
        for season in range(1, len(self.seasons) + 1):
            match = self.first_match if season == 1 and self.opening else 1
            points = Counter({who: each["points"] for who, each in self.opening.items() if season == 1})
            for game in sorted(self.games, key=lambda game: game.at):
                if game.season == season and not game.struck:
                    points.update(dict.fromkeys(game.winners, game.points))
                    champions = [who for who in game.winners if points[who] >= TARGET]
                    found.append((game, match, champions))
                    if champions:
                        match, points = match + 1, Counter()
        return found, points

    def figures(self, who, year=None, season=None):
        own = [
            (game, champions)
            for game, _, champions in self.counted()[0]
            if who in game.players
            and season in (None, game.season)
            and year in (None, datetime.fromtimestamp(game.at // 1000, ZoneInfo(ZONE)).year)
        ]
        brought = self.opening.get(who, Counter()) if not year and season in (None, 1) else Counter()
        won = [who in game.winners for game, _ in own]
        return {
            "played": len(own),
            "wins": sum(won) + brought["wins"],
            "matches": sum(who in champions for _, champions in own) + brought["matches"],
            "points": sum(game.points for game, _ in own if who in game.winners) + brought["points"],
            "best_run": max((sum(run) for _, run in groupby(won)), default=0),
        }

    def pairs(self):
        found = Counter()
        for game, *_ in self.counted()[0]:
            for pair in combinations(sorted(game.players), 2):
                if not game.winners or len(set(pair) & set(game.winners)) == 1:
                    found.update([pair, *((*pair, who) for who in pair if who in game.winners)])
        return found


def expect_the_same(book, paper):
    (counted, points), room, season = paper.counted(), book.view(), len(paper.seasons)
    assert room["played"] == len(counted)
    for member in room["members"]:
        own = paper.figures(member["id"], season=season)
        assert (member["points"], member["wins"], member["matches"]) == (
            points[member["id"]],
            own["wins"],
            own["matches"],
        )
    for scope in {}, {"year": 2020}, {"year": 2021}, {"season": 1}, {"season": season}:
        stats = book.get(f"/stats?zone={ZONE}" + "".join(f"&{name}={value}" for name, value in scope.items()))
        for member in stats["members"]:
            own = paper.figures(member["id"], **scope)
            assert {name: member[name] for name in own} == own
            assert stats["lead"]["wins"].get(member["id"], [])[-1:] in ([], [own["wins"]])
    pairs = Counter()
    for each in book.get("/stats")["pairs"]:
        pair = tuple(sorted(each["players"]))
        pairs += {
            pair: each["played"],
            **{(*pair, who): won for who, won in zip(each["players"], each["wins"], strict=True)},
        }
    assert pairs == paper.pairs()
    past = [each for page in range(book.get("/past")["pages"]) for each in book.get(f"/past?page={page + 1}")["past"]]
    assert [(each["id"], each["match"]) for each in past[::-1] if "struck" not in each] == [
        (game.id, match) for game, match, _ in counted
    ]


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 5))])
def test_the_score_is_a_plain_recount_after_any_mix_of_changes(node, seed):
    random, book, paper = Random(seed), Book([node], match_to=TARGET), Paper()
    members = [*book.ids, book.guest("Guest")]

    def write_in():
        players = random.sample(members, min(len(members), random.choice([2, 2, 2, 3, 4])))
        winners = random.sample(players, random.choice([0, 1, 1, 1, 1, len(players) // 2]))
        new_year = moment("2021-01-01") + random.randrange(-20, 20) * HOUR
        at = random.choice(
            [wall_clock(), new_year, new_year + random.randrange(-500, 500) * DAY, random.choice(paper.seasons)]
        )
        points = random.randrange(5, 20) if winners else 0
        paper.add(book.write(*players, winners=winners, points=points, at=at), at, players, winners, points)

    def play():
        (first, second), loser = book.members, random.randrange(2)
        game = book.deal(first, second)
        both_move(*(sockets := [member.socket(game) for member in book.members]))
        sockets[loser].act("resign")
        book.score(len(paper.counted()[0]) + 1)
        paper.add(game, book.get("/past")["past"][0]["at"], book.ids, [book.ids[1 - loser]], 5)

    def strike_or_restore():
        game = random.choice(paper.games)
        game.struck = not game.struck
        assert (
            book.ask(*(("DELETE", f"/results/{game.id}") if game.struck else ("POST", f"/results/{game.id}/restore")))
            == 200
        )

    def add_a_guest():
        members.append(book.guest(f"Guest {len(paper.games)}"))

    def merge():
        if len(members) > 2:
            old = random.choice(members[2:])
            new = random.choice([each for each in members if each != old])
            have_met = any({old, new} <= set(game.players) for game in paper.games)
            assert book.ask("POST", f"/members/{old}/merge", {"into": new}) == ((409, "have_met") if have_met else 200)
            if not have_met:
                members.remove(old)
                paper.merge(old, new)
                paper.opening = {who: each for who, each in paper.opening.items() if each}

    def new_season():
        number = book.host.post(f"{book.path}/seasons", {"meetings": random.choice([None, 2])})["number"]
        paper.seasons.append(book.get(f"/seasons/{number}")["began"])

    def bring_a_score():
        paper.opening = {
            who: Counter({name: random.randrange(1, 6) for name in ("wins", "matches", "points")}) for who in members
        }
        paper.first_match = 1 + sum(each["matches"] for each in paper.opening.values())
        assert book.ask("PUT", "/opening", {"members": paper.opening}) == 200

    write_in()
    changes = {write_in: 60, strike_or_restore: 15, add_a_guest: 6, merge: 12, play: 3, new_season: 2, bring_a_score: 2}
    for number, change in enumerate(random.choices(list(changes), list(changes.values()), k=150)):
        change()
        if number % 15 == 14:
            expect_the_same(book, paper)
