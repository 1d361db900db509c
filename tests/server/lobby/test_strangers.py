from collections import Counter

import pytest

from rig.clients import News, Player, both_move
from rig.waiting import at_once, until
from spite_server.players.ratings import Rated, set_rating
from spite_server.players.store import players
from spite_server.ratings.strangers import NEW, STRANGERS, after_game
from spite_server.runtime.clock import HOUR, SECOND


def ask(player, **body):
    return player.new_game(opponent="anyone", **body)


def online(socket, *wanted):
    socket.next("presence", online=list(wanted))


def rated_game(winner, loser, **body):
    game = ask(winner, **body)
    assert ask(loser, **body) == game
    both_move(winner.socket(game), socket := loser.socket(game))
    socket.act("resign")
    return game


def test_two_who_ask_alike_are_paired_across_nodes_with_a_minute_a_turn(timed_nodes):
    host, guest = map(Player, timed_nodes)
    game = ask(host)
    socket = host.socket(game)
    assert guest.refusal("POST", f"/api/games/{game}/join") == (409, "not_invited")
    assert (
        len({game, ask(guest, rules={"payoff": 10}), ask(guest, turn_seconds=None), ask(guest, turn_seconds=30)}) == 4
    )

    assert ask(guest, rules={"payoff": 20}, turn_seconds=60) == game
    state = socket.reach(1)
    assert (state["status"], state["turn_seconds"], state["rated"], guest.state(game)["you"]) == (
        "playing",
        60,
        True,
        1,
    )
    assert [listed["id"] for listed in host.get("/api/games")["games"]] == [game]
    assert guest.refusal("POST", "/api/games", {"opponent": "anyone", "seed": "x"}) == (400, "bad_request")


def test_a_crowd_that_asks_twice_at_once_on_two_nodes_is_paired_exactly_once(timed_nodes):
    players = [Player(timed_nodes[0]) for _ in range(10)]
    answers = at_once(*(lambda p=player, n=node: ask(p.at(n)) for player in players for node in timed_nodes))

    assert answers[::2] == answers[1::2]
    assert sorted(Counter(answers[::2]).values()) == [2] * 5
    assert all([game["status"] for game in player.get("/api/me")["games"]] == ["playing"] for player in players)


def test_asking_again_gives_the_same_game_until_it_is_over(timed_nodes):
    host, guest = map(Player, timed_nodes)
    game = ask(host)
    assert ask(host.at(timed_nodes[1])) == game
    assert host.state(game)["status"] == "waiting"  # not paired with oneself
    assert ask(guest) == ask(guest) == ask(host) == game

    guest.socket(game).act("resign")
    assert ask(guest) != game


def test_after_20_seconds_a_player_counts_as_waiting_only_while_their_socket_is_open(timed_nodes, clock):
    stayer, leaver, first, second = (Player(timed_nodes[i % 2]) for i in range(4))
    kept, left = ask(stayer), ask(leaver, turn_seconds=30)
    online(stayer.socket(kept), True, False)
    onlooker, socket = first.socket(left), leaver.socket(left)
    online(onlooker, True, False)
    socket.connection.close()
    online(onlooker, False, False)
    clock.advance(21 * SECOND)

    assert ask(second) == kept
    other = ask(first, turn_seconds=30)
    assert other != left

    assert ask(leaver, turn_seconds=30) == other  # back again, and two who are waiting find each other
    assert leaver.state(left)["status"] == "over"


def test_a_search_withdrawn_just_as_someone_comes_is_one_or_the_other(timed_nodes):
    for seconds in range(10, 15):
        host, guest = map(Player, timed_nodes)
        game = ask(host, turn_seconds=seconds)
        withdrawn, found = at_once(
            lambda host=host, game=game: host.request("POST", f"/api/games/{game}/withdraw").status_code,
            lambda guest=guest, seconds=seconds: ask(guest, turn_seconds=seconds),
        )
        assert (withdrawn, found == game, host.state(game)["status"]) in [(200, False, "over"), (409, True, "playing")]


def test_a_search_that_nobody_answers_ends_and_leaves_nothing_behind(timed_node, clock):
    player = Player(timed_node)
    game = ask(player)
    clock.advance(HOUR)
    until(lambda: player.state(game)["status"] == "over")
    with timed_node.redis() as redis:
        until(lambda: not redis.keys("*search*"))


def test_a_rating_is_provisional_at_first_and_then_goes_on_the_board(timed_nodes):
    winner, loser = Player(timed_nodes[0], "Amani"), Player(timed_nodes[1], "Baraka")
    assert winner.get("/api/me/results")["rating"] is None
    game = rated_game(winner, loser)

    won, lost = winner.results(1), loser.results(1)
    change = won["past"][0]["rating_change"]
    assert change > 0
    assert won["rating"] == {"value": 1500 + change, "games": 1, "provisional": True}
    assert lost["rating"]["value"] == 1500 - change
    assert (won["past"][0]["id"], won["past"][0]["opponent"]) == (game, {"name": "Baraka", "cpu": None})
    assert winner.get("/api/leaderboards/rating")["entries"] == []

    for _ in range(4):
        rated_game(winner, loser)
    rating = loser.results(5)["rating"]
    board = loser.get("/api/leaderboards/rating")
    assert [entry["name"] for entry in board["entries"]] == ["Amani", "Baraka"]
    assert (board["you"]["rank"], board["you"]["value"], rating["provisional"]) == (2, rating["value"], False)


def test_results_of_one_player_that_end_at_once_all_count(timed_nodes):
    player = Player(timed_nodes[0])
    sockets = []
    for i in range(6):
        other = Player(timed_nodes[i % 2])
        game = ask(player, turn_seconds=100 + i)
        sockets.append(other.socket(ask(other, turn_seconds=100 + i)))
        assert sockets[-1].state["id"] == game
        both_move(player.socket(game), sockets[-1])
    at_once(*(lambda socket=socket: socket.act("resign") for socket in sockets))

    answer = player.results(6)
    assert (answer["tallies"]["anyone"]["win"], answer["rating"]["games"]) == (6, 6)


@pytest.mark.parametrize("how", ["house rules", "rematch"])
def test_other_games_of_strangers_are_not_rated(timed_nodes, how):
    first, second = map(Player, timed_nodes)
    game = rated_game(first, second, rules={"jokers": how == "house rules"})
    if how == "rematch":
        first.post(f"/api/games/{game}/rematch")
        game = second.post(f"/api/games/{game}/rematch")["game"]
        first.socket(game).act("resign")

    assert (first.state(game)["rated"], first.state(game)["turn_seconds"]) == (False, 60)
    assert first.results(1 + (how == "rematch"))["past"][0]["rating_change"] is None


def test_a_game_of_strangers_can_be_kept_off_the_list(node):
    host = Player(node)
    game = ask(host, listed=False, turn_seconds=599)
    assert ask(Player(node), turn_seconds=599) == game
    assert game not in [listed["id"] for listed in host.get("/api/games")["games"]]


def test_a_search_ends_when_its_socket_closes_however_soon(timed_nodes):
    leaver, later = map(Player, timed_nodes)
    left = ask(leaver)
    onlooker, socket = later.socket(left), leaver.socket(left)
    online(onlooker, True, False)
    socket.connection.close()
    online(onlooker, False, False)
    assert ask(later) != left


@pytest.mark.parametrize(("winner", "ratings"), [(None, [1500, 1500]), (0, [1553, 1447])])
def test_what_a_first_game_between_equals_is_worth(winner, ratings):
    assert [each.value for each in after_game([NEW, NEW], winner, 0)] == ratings


def test_equal_ratings_share_a_place_on_every_page(timed_node, clock):
    player = Player(timed_node)
    with timed_node.database() as db:
        db.execute(players.insert(), [{"id": f"p{i}", "name": f"Rated {i}", "seen_at": clock.now()} for i in range(60)])
        values = {f"p{i}": 1700 if i < 2 else 1600 if i < 55 else 1500 for i in range(60)}
        for who, value in (values | {player.id: 1600}).items():
            set_rating(db, who, STRANGERS, Rated(value, games=5), public=True)
    first, second = (player.get(f"/api/leaderboards/rating?page={page}") for page in (1, 2))
    assert [entry["rank"] for entry in first["entries"] + second["entries"]] == [1] * 2 + [3] * 54 + [57] * 5
    assert first["you"]["rank"] == 3


def following_the_site(player):
    news = News(player)
    news.send(type="follow", site=True)
    return lambda count: news.next("site", lambda site: site["waiting"] == count)


def test_the_site_counts_those_who_really_wait_but_never_yourself(timed_nodes):
    host, onlooker = map(Player, timed_nodes)
    ask(Player(timed_nodes[0]), turn_seconds=30)
    sees = following_the_site(onlooker)
    sees(0)
    socket = host.socket(ask(host))
    sees(1)
    following_the_site(host)(0)
    socket.connection.close()
    sees(0)


def test_a_search_that_stands_by_is_seen_but_paired_only_once_it_asks_again(timed_nodes):
    host, guest = map(Player, timed_nodes)
    standing = ask(host)
    online(host.socket(standing), True, False)
    assert guest.refusal("POST", f"/api/games/{standing}/standby") == (403, "not_seated")
    host.post(f"/api/games/{standing}/standby")
    following_the_site(guest)(1)
    ready = ask(guest)
    assert ready != standing
    following_the_site(host)(1)
    assert ask(host) == ready
    assert (host.state(ready)["status"], host.state(standing)["status"]) == ("playing", "over")
