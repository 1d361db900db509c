"""Holds what the clients were told against what the store has in the end. It reads the lists by itself."""

import json
from collections import Counter, defaultdict
from contextlib import suppress

from rig.clients import Visitor
from rig.waiting import until
from spite_engine import BadRecord, points, verify, winners


def check(cluster, history):
    """Gives each problem, in words."""
    yield from history.surprises
    node, call = cluster.nodes[0], cluster.redis.call
    until(lambda: Visitor(node).request("GET", "/readyz").is_success)
    for _ in range(10):  # a connection that went silent is given up only when it is next used
        until(lambda: Visitor(node).request("POST", "/api/players").is_success)
    with suppress(AssertionError):
        until(lambda: not call("ZCARD", "spite:duties"), patience=30)
    for game in call("ZRANGE", "spite:duties", 0, -1):
        yield f"game {game} did not end, or was not booked"

    played, scored = defaultdict(list), defaultdict(set)
    stored = {key.rpartition(":")[2] for key in call("KEYS", "spite:game:" + "?" * 12)}
    for game in stored | history.acks.keys():
        header, *changes = [json.loads(entry[8:]) for entry in call("LRANGE", f"spite:game:{game}", 0, -1)] or [None]
        header = header and header | header.get("contest", {})
        void = bool(changes) and changes[-1][-1] == {"void": True}
        if void:
            changes[-1].pop()
        yield from (f"game {game}: {problem}" for problem in _acks(changes, history.acks[game]))
        yield from (f"game {game}: {problem}" for problem in _views(node, game, history.last_views[game]))
        people = [seat["player"] for seat in header["seats"] if seat and "player" in seat] if header else []
        people += [change[4] for change in changes if change[3] == "join"]
        if header and not any(change[3] == "withdraw" for change in changes):
            for player in people:
                played[player].append((game, header | {"void": void}))
            if not void:
                scored[header.get("room")].add(game)
            if not header.get("day"):  # a daily game's record stays secret
                yield from (f"game {game}: {problem}" for problem in _record(node, game, changes))

    for player, token in history.players.items():
        yield from (f"player {player}: {problem}" for problem in _results(Visitor(node, token), played[player]))
    for room, token in history.rooms.items():
        yield from (f"room {room}: {problem}" for problem in _score(Visitor(node, token), room, scored[room]))


def _score(member, room, games):
    """Worked out again from the games' records, in the order that they were booked."""
    view, pages = member.get(f"/api/rooms/{room}"), member.get(f"/api/rooms/{room}/past")["pages"]
    past = [each for page in range(pages) for each in member.get(f"/api/rooms/{room}/past?page={page + 1}")["past"]]
    if (sorted(each["id"] for each in past), view["played"]) != (sorted(games), len(games)):
        yield f"{len(games)} games are scored as {view['played']}, and {len(past)} are listed"
    total, matches, wins = Counter(), Counter(), Counter()
    for each in reversed(past):
        game = verify(member.get(f"/api/games/{each['id']}/record"))
        for seat in winners(game):
            if each["points"] != points(game, seat):
                yield f"the score for {each['id']} is not that of their games"
            winner = each["players"][seat]["player"]
            total[winner] += points(game, seat)
            wins[winner] += 1
            if total[winner] >= view["match_to"]:
                matches[winner] += 1
                total.clear()
    for each in view["members"]:
        if (each["points"], each["matches"], each["wins"]) != tuple(
            count[each["id"]] for count in (total, matches, wins)
        ):
            yield f"the score of {each['id']} is not that of their games"


def _acks(changes, acks):
    for (seat, action), times in Counter((change[1], change[2]) for change in changes).items():
        if action and times > 1:
            yield f"action {action} of seat {seat} is stored {times} times"
    for v, seat, action in acks:
        effect = {
            "move": ["move", action.get("from"), action.get("to")],
            "undo": ["undo"],
            "resign": ["forfeit", "resign"],
        }
        if v > len(changes) or changes[v - 1][1:] != [seat, action["id"], *effect[action["type"]]]:
            yield f"action {action['id']} was acknowledged as version {v}, and is lost"
    for seat in {ack.seat for ack in acks}:
        if (versions := [ack.v for ack in acks if ack.seat == seat]) != sorted(set(versions)):
            yield f"the actions of seat {seat} are out of order"


def _record(node, game, changes):
    moves = []
    for _, _, _, kind, *details in changes:
        if kind == "move":
            moves.append(details[:2])
        elif kind == "undo" and moves:
            moves.pop()
    record = Visitor(node).request("GET", f"/api/games/{game}/record").json()
    try:
        if list(map(list, verify(record).moves)) != moves:
            yield "the record's moves are not the stored ones"
    except BadRecord as error:
        yield f"the record does not hold: {error}"


def _views(node, game, last_views):
    for token, v, state in last_views:
        if Visitor(node, token).request("GET", f"/api/games/{game}").json() != {"v": v, "state": state}:
            yield f"the viewer in seat {state['you']} did not end on the true view"


def _results(player, games):
    results = player.get("/api/me/results")
    counted = sum(count for tally in results["tallies"].values() for count in tally.values())
    counting = [header for _, header in games if not header["void"]]
    if (counted, results["total"]) != (len(counting), len(games)):
        yield f"{len(games)} games are booked as {counted}, and {results['total']} are listed"
    rated = sum(header.get("rated", False) for header in counting)
    if (results["rating"] or {"games": 0})["games"] != rated:
        yield f"{rated} rated games gave the rating {results['rating']}"
    for game, header in games:
        if header.get("day") and (player.get(f"/api/daily/{header['day']}")["you"] or {}).get("game") != game:
            yield f"the daily game {game} is not on the board"
