import pytest

from rig.clients import News, Player, Visitor
from rig.days import crowd, race_on, settle, winning_moves, won_game
from rig.waiting import at_once, until
from spite_engine import Result, verify
from spite_server.daily import runs
from spite_server.daily.days import closes, day_after
from spite_server.runtime.clock import DAY, MINUTE, SECOND
from spite_server.runtime.zones import day_at, starts


@pytest.fixture
def day(timed_node, clock):
    return settle(timed_node, clock.now())


def enter(player):
    return player.socket(player.post("/api/daily")["id"])


def board(visitor, day, total):
    """Once that many results are booked."""
    return until(lambda: (answer := visitor.get(f"/api/daily/{day}"))["total"] == total and answer)


def test_everyone_gets_one_game_of_one_deal_on_every_node(timed_nodes, clock):
    first, second = (Player(node) for node in timed_nodes)
    asked = at_once(
        *(lambda n=node, p=player: p.at(n).post("/api/daily") for player in (first, second) for node in timed_nodes)
    )

    assert asked[0] == asked[1] != asked[2] == asked[3]
    assert asked[0]["date"] == day_at(clock.now())
    sockets = enter(first), enter(second)
    for socket in sockets:
        socket.my_turn()
        socket.move("hand:0", "side:0")
        socket.my_turn()
    ours, theirs = (socket.state for socket in sockets)
    assert (ours["you"], ours["daily"], ours["players"][1]["cpu"]) == (0, asked[0]["date"], "medium")
    assert all(ours[name] == theirs[name] for name in ("deal_hash", "centre", "stock"))
    assert ours["players"][0]["hand"] == theirs["players"][0]["hand"]
    assert first.get("/api/games")["games"] == []


def test_a_settled_deal_can_be_won_in_par():
    winnable = filter(None, iter(runs.try_a_deal, ...))
    seed, par = next(winnable)
    assert (len(seed), par[-1]) == (32, 0)
    assert par == sorted(par, reverse=True)
    assert next(winnable)[0] != seed


def test_a_win_goes_on_the_board_with_its_turns_its_seconds_and_a_streak(timed_nodes, clock, day):
    winner, quitter = Player(timed_nodes[0], "Amani"), Player(timed_nodes[1], "Baraka")
    enter(quitter).act("resign")
    socket = enter(winner)
    clock.advance(10 * MINUTE)
    race_on(socket, winning_moves())

    answer = board(winner, "today", 2)
    turns = (won_game().turns + 1) // 2
    first, second = answer["entries"]
    assert (answer["date"], answer["par"], answer["streak"], answer["you"]) == (day, turns, 1, first)
    assert answer["game"] == {"id": first["game"], "status": "over"}
    assert (first["rank"], first["name"], first["won"], first["turns"], first["payoff_left"]) == (
        1,
        "Amani",
        True,
        turns,
        0,
    )
    assert 600 <= first["seconds"] < 800
    assert (second["rank"], second["won"], second["turns"], second["payoff_left"]) == (2, False, 1, 20)
    assert [(entry["name"], entry["value"]) for entry in quitter.get("/api/leaderboards/streak")["entries"]] == [
        ("Amani", 1)
    ]

    ghosts = enter(Player(timed_nodes[1])).next("race")["rivals"]
    assert [(rival["kind"], rival["name"], rival["payoff_left"]) for rival in ghosts] == [
        ("ghost", "Amani", 20),
        ("par", None, 20),
    ]

    clock.advance(DAY)
    assert winner.get("/api/leaderboards/streak")["you"]["value"] == 1
    clock.advance(DAY)
    assert verify(quitter.get(f"/api/games/{first['game']}/record")).result == Result(0, "payoff")
    assert (winner.get("/api/leaderboards/streak")["entries"], winner.get("/api/me/results")["streak"]) == ([], 0)


def test_the_order_of_the_board():
    best_first = [
        (True, 20, 93_000, 0, 9),
        (True, 21, 100, 0, 8),
        (True, 21, 101, 0, 6),
        (True, 21, 101, 0, 8),
        (True, 250, 93_600, 0, 187_200_000),
        (False, 40, 9000, 1, 4),
        (False, 2, 5, 1, 6),
        (False, 1, 1, 2, 3),
        (False, 250, 93_600, 20, 187_200_000),
    ]
    scores = [runs.place_of(*result) for result in best_first]
    assert scores == sorted(set(scores))
    assert max(scores) < 2**63


def test_of_equal_results_the_earlier_stays_ahead_and_each_counts_once(timed_node, clock, day):
    players = [Player(timed_node, name) for name in "CAB"]
    for player in players:
        clock.advance(SECOND)
        enter(player).act("resign")
    board(players[0], day, 3)

    assert [entry["name"] for entry in board(players[0], day, 3)["entries"]] == list("CAB")
    assert players[0].get("/api/me/results")["tallies"]["daily"] == {"win": 0, "loss": 1, "draw": 0}


def test_a_game_begun_before_midnight_belongs_to_the_day_it_started(timed_node, clock, day):
    player = Player(timed_node)
    tomorrow = settle(timed_node, clock.now() + DAY)
    clock.set(starts(tomorrow) - 2 * MINUTE)
    socket, onlooker = enter(player), News(player)
    onlooker.send(type="follow", day=day)
    assert onlooker.next("day")["today"] == day

    clock.advance(7 * MINUTE)
    socket.act("resign")

    assert (board(player, day, 1)["you"]["rank"], board(player, "today", 0)["date"]) == (1, tomorrow)
    assert player.post("/api/daily")["id"] != socket.state["id"]
    onlooker.next("day", {"type": "day", "date": day, "today": tomorrow, "racing": 0, "finished": 1}.__eq__)


def test_the_seed_stays_secret_until_the_day_is_closed_and_by_then_every_game_has_ended(timed_node, clock, day):
    finisher, dawdler = Player(timed_node), Player(timed_node)
    done, open_game = enter(finisher), enter(dawdler)
    done.act("resign")
    path = f"/api/games/{done.state['id']}"

    clock.set(closes(day) - MINUTE)
    assert finisher.refusal("GET", f"{path}/record") == (409, "day_open")
    assert finisher.get(f"/api/daily/{day}")["seed"] is None
    replay = finisher.get(f"{path}/replay")
    assert (replay["hands_open"], replay["state"]["players"][1]["hand"]) == (False, None)

    clock.advance(MINUTE)
    assert open_game.move("hand:0", "side:0")["code"] == "game_over"
    assert open_game.until(lambda state: state["result"])["result"] == {"winner": 1, "reason": "abandon"}
    assert Visitor(timed_node).get(f"{path}/record")["seed"] == board(dawdler, day, 2)["seed"] == won_game().seed


def test_someone_else_s_game_is_refused_until_one_s_own_is_over_or_the_day_is_closed(timed_node, clock, day):
    racer, rival, visitor = Player(timed_node), Player(timed_node), Visitor(timed_node)
    socket = enter(racer)
    socket.act("resign")
    game, rival_s = socket.state["id"], enter(rival)

    for nosy in (rival, visitor, Player(timed_node)):
        for end in ("", "/log", "/replay"):
            assert nosy.refusal("GET", f"/api/games/{game}{end}") == (403, "forbidden")
        assert nosy.close_code(game) == 4403
    rival_s.act("resign")
    assert rival.socket(game).state["you"] is None
    clock.set(closes(day))
    assert visitor.state(game)["status"] == "over"


def test_racers_on_two_nodes_see_each_other_advance_and_par_keeps_step(timed_nodes, clock, day):
    leader, other = enter(Player(timed_nodes[0], "Amani")), enter(Player(timed_nodes[1], "Baraka"))
    race_on(leader, winning_moves(), until=lambda state: state["turns"] == 21)
    left = leader.state["players"][0]["payoff"]["count"]
    assert left < 20

    seen = {"kind": "live", "name": "Amani", "payoff_left": left, "won_in": None}
    until(lambda: (race := other.next("race"))["racing"] == 2 and race["rivals"][0] == seen)
    latest = until(lambda: leader.sync() and [m for m in leader.messages if m["type"] == "race" and m["turns"] == 11])[
        -1
    ]
    assert latest["rivals"][-1] == {"kind": "par", "name": None, "payoff_left": left, "won_in": None}

    leader.connection.close()
    until(
        lambda: (
            clock.advance(MINUTE)
            or other.sync() is None
            or [m for m in other.messages if m["type"] == "race"][-1]["racing"] == 1
        )
    )


def test_a_crowd_is_paged_and_a_racer_is_sent_only_the_nearest(timed_node, clock, day):
    crowd(timed_node, day, clock.now(), 120)
    player = Player(timed_node)
    socket = enter(player)
    race = socket.next("race")
    assert (race["racing"], [rival["kind"] for rival in race["rivals"]]) == (121, [*["live"] * 4, "ghost", "par"])
    assert {rival["payoff_left"] for rival in race["rivals"][:4]} == {20}

    socket.act("resign")
    assert (board(player, day, 121)["you"]["rank"], len(board(player, day, 121)["entries"])) == (121, 50)
    last = player.get(f"/api/daily/{day}?page=3")
    assert (last["pages"], last["entries"][0]["rank"], last["entries"][0]["name"]) == (3, 101, "Finisher 100")
    assert player.refusal("GET", f"/api/daily/{day}?page=4") == (404, "no_such_page")


def test_a_bad_date_or_page_gets_a_clear_error(timed_node, day):
    visitor = Visitor(timed_node)
    for date in ("yesterday", "2026-02-30", "20260101", "2026-W01-1", "0000-01-01"):
        assert visitor.refusal("GET", f"/api/daily/{date}") == (400, "bad_date")
    for page in ("0", "-1", "two", "9" * 5000):
        assert visitor.refusal("GET", f"/api/daily/today?page={page}") == (400, "bad_request")
    assert visitor.refusal("GET", f"/api/daily/{day_after(day, 2)}") == (404, "not_found")
    assert (visitor.get("/api/daily/0001-01-01")["entries"], visitor.get("/api/daily/%20Today")["date"]) == ([], day)


def test_a_day_tells_the_streak_as_it_stood_then(timed_node, clock):
    player, days = Player(timed_node), []
    for played in 1, 2:
        days.append(settle(timed_node, clock.now()))
        settle(timed_node, clock.now() + DAY)
        race_on(player.socket(player.post("/api/daily")["id"]), winning_moves())
        player.results(played)
        clock.advance(DAY)
    answers = [player.get(f"/api/daily/{day}") for day in days]
    assert [(answer["streak_then"], answer["streak"]) for answer in answers] == [(1, 2), (2, 2)]
    assert [game["day"] for game in player.results(2)["past"]] == days[::-1]


def test_a_rival_who_wins_beside_a_racer_is_shown_as_having_won(timed_nodes, day):
    winner, other = enter(Player(timed_nodes[0], "Amani")), enter(Player(timed_nodes[1]))
    race_on(winner, winning_moves())
    won = {"kind": "live", "name": "Amani", "payoff_left": 0, "won_in": (won_game().turns + 1) // 2}
    until(lambda: other.next("race")["rivals"][:-1] == [won])
