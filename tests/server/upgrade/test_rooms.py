"""Whatever an old room went through, its ledger gives the figures that it had."""

from collections import Counter
from random import Random

import pytest

from spite_server.rooms.book.scoring import Brought, Match, matches_in, wins_in
from spite_server.upgrade.rooms import as_ledger


def old_room(random, steps, kept):
    """By the rules of format 2, which kept running totals and only the latest results."""
    members = {name: Counter() for name in "abcd"}
    match, match_to, past = 1, 30, []
    for at in range(1, steps + 1):
        what = random.choices(["play", "afresh", "rejoin", "target"], [40, 1, 1, 2])[0]
        if what == "afresh":
            members, match = {name: Counter() for name in members}, 1
        elif what == "rejoin":
            members[random.choice("abcd")] = Counter()
        elif what == "target":
            match_to = random.choice([10, 30, 60])
        else:
            pair, winners, gain = random.sample("abcd", 2), random.choice([[0], [1], [0], []]), random.randint(5, 20)
            for seat in winners:
                members[pair[seat]].update(points=gain, wins=1)
            champions = [pair[seat] for seat in winners if members[pair[seat]]["points"] >= match_to]
            totals = {name: members[name]["points"] for name in pair}
            past.append(
                {
                    "id": f"g{at}",
                    "at": at,
                    "match": match,
                    "seats": [{"player": name} for name in pair],
                    "winners": winners,
                    "points": gain * bool(winners),
                    "totals": totals,
                    "champions": champions,
                }
            )
            if champions:
                match += 1
                for name, score in members.items():
                    score["points"], score["matches"] = 0, score["matches"] + (name in champions)
    listed = [
        {"id": name, "seen": 0, **{"points": 0, "wins": 0, "matches": 0} | score} for name, score in members.items()
    ]
    return {"members": listed, "match": match, "match_to": match_to}, past[-kept:]


@pytest.mark.parametrize("kept", [7, 200])
def test_a_recount_gives_every_old_total_and_every_old_result(kept):
    for seed in range(400):
        random = Random(seed)
        room, past = old_room(random, random.choice([0, 3, 20, 120]), kept)
        recounted = []
        for season, results in as_ledger(room, past):
            match = Match.opening(season.opening)
            results = [match.play(result, room["match_to"]) for result in results]
            recounted += results
        assert [
            (
                each.id,
                each.match,
                {seat.player: seat.total for seat in each.seats},
                [seat.player for seat in each.seats if seat.won_match],
            )
            for each in recounted
        ] == [(game["id"], game["match"], game["totals"], game["champions"]) for game in past], seed
        for member in room["members"]:
            brought, name = season.opening.members.get(member["id"], Brought()), member["id"]
            now = match.points[name], brought.wins + wins_in(results)[name], brought.matches + matches_in(results)[name]
            assert (match.number, *now) == (room["match"], member["points"], member["wins"], member["matches"]), seed
