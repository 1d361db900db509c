from rig.clients import Pair, Player, Visitor
from rig.waiting import at_once, until
from spite_server.runtime.clock import DAY, MINUTE


def ids(answer):
    return [game["id"] for game in answer["games"]]


def test_an_invitation_shows_no_card_until_it_is_taken(node):
    host, guest = Player(node, "Sam"), Player(node, "Sam")
    game = host.new_game(opponent="friend")
    host_socket, guest_socket = host.socket(game), guest.socket(game)
    empty = {"cpu": None, "payoff": {"count": 0, "top": None}, "hand_count": 0, "sides": [[], [], [], []]}

    assert host_socket.state["status"] == "waiting"
    assert [{name: player[name] for name in empty} for player in host_socket.state["players"]] == [empty, empty]
    assert [player["name"] for player in host_socket.state["players"]] == ["Sam", None]

    assert (host.join(game), guest.join(game), guest.join(game), host.join(game)) == (0, 1, 1, 0)
    assert host_socket.next("patch")["v"] == guest_socket.next("snapshot")["v"] == 1
    assert (host_socket.state, guest_socket.state) == (host.state(game), guest.state(game))
    assert (guest_socket.state["you"], guest_socket.state["status"]) == (1, "playing")


def test_a_click_too_many_on_join_takes_one_seat(node, other_node):
    game, guest = Player(node).new_game(opponent="friend"), Player(node)
    assert at_once(lambda: guest.join(game), lambda: guest.at(other_node).join(game)) == [1, 1]
    assert guest.get(f"/api/games/{game}")["v"] == 1


def test_of_two_who_join_in_the_same_instant_one_is_seated_and_the_other_may_watch(node, other_node):
    guests = Player(node), Player(other_node)
    for _ in range(5):
        game = Player(node).new_game(opponent="friend")
        answers = at_once(
            *(lambda g=guest, game=game: g.request("POST", f"/api/games/{game}/join") for guest in guests)
        )
        seats = [guest.socket(game).state["you"] for guest in guests]
        assert {(answer.status_code, seat) for answer, seat in zip(answers, seats, strict=True)} == {
            (200, 1),
            (409, None),
        }


def test_nobody_joins_a_game_against_the_cpu(node):
    assert Player(node).refusal("POST", f"/api/games/{Player(node).new_game()}/join") == (409, "full")


def test_a_host_withdraws_an_invitation(node):
    host, guest = Player(node), Player(node)
    game = host.new_game(opponent="friend")
    socket = guest.socket(game)

    assert guest.refusal("POST", f"/api/games/{game}/withdraw") == (403, "not_seated")
    assert host.post(f"/api/games/{game}/withdraw") == host.post(f"/api/games/{game}/withdraw") == {}
    assert socket.reach(1)["result"] == {"winner": None, "reason": "abandon"}
    assert guest.refusal("POST", f"/api/games/{game}/join") == (409, "withdrawn")
    assert host.refusal("GET", f"/api/games/{game}/record") == (409, "not_started")
    assert host.get("/api/me")["games"] == []


def test_an_invitation_withdrawn_just_as_someone_joins_is_one_or_the_other(node, other_node):
    host, guest = Player(node), Player(other_node)
    for _ in range(5):
        path = f"/api/games/{host.new_game(opponent='friend')}"
        withdrawn, joined = at_once(
            lambda path=path: host.request("POST", f"{path}/withdraw").status_code,
            lambda path=path: guest.request("POST", f"{path}/join").status_code,
        )
        assert (withdrawn, joined, host.get(path)["state"]["status"]) in [(200, 409, "over"), (409, 200, "playing")]


def test_a_player_s_unfinished_games_are_listed_newest_first(node):
    pair = Pair(node)
    waiting = pair.guest.new_game(opponent="friend")
    assert ids(pair.guest.get("/api/me")) == [waiting, pair.id]
    assert pair.guest.get("/api/me")["games"][1]["players"][0] == {"name": "Amani", "cpu": None, "payoff_left": 20}

    assert pair.host.refusal("GET", f"/api/games/{pair.id}/record") == (409, "not_over")
    pair.sockets[0].act("resign")
    assert ids(pair.guest.get("/api/me")) == [waiting]


def test_the_games_to_watch_are_listed_ones_that_changed_lately(timed_node, clock):
    node = timed_node
    player, visitor = Player(node), Visitor(node)
    older, newer = Pair(node, listed=True), Pair(node, listed=True)
    Pair(node)
    player.new_game(listed=False)
    player.new_game(opponent="friend", listed=True)
    assert ids(visitor.get("/api/games")) == [newer.id, older.id]

    clock.advance(2 * MINUTE + 1)
    older.sockets[older.sockets[0].state["turn"]].play()
    assert ids(visitor.get("/api/games")) == [older.id]
    older.sockets[0].act("resign")
    assert ids(visitor.get("/api/games")) == []

    for _ in range(51):
        player.new_game(rules={"payoff": 5})
    assert len(ids(visitor.get("/api/games"))) == 50


def test_an_invitation_stands_while_its_host_is_away_and_in_the_end_every_game_expires(timed_node, clock):
    node = timed_node
    host, pair = Player(node), Pair(node)
    taken, untaken = host.new_game(opponent="friend"), host.new_game(opponent="friend")
    host.socket(taken).connection.close()

    clock.advance(6 * DAY)
    assert Visitor(node).request("GET", f"/g/{taken}").is_success  # a chat app fetches its preview
    assert Player(node).join(taken) == 1

    clock.advance(DAY)
    until(lambda: host.state(untaken)["status"] == "over")
    assert pair.host.state(pair.id)["status"] == "playing"

    clock.advance(30 * DAY)
    state = pair.sockets[0].until(lambda state: state["result"])
    assert state["result"] == {"winner": 1 - state["turn"], "reason": "abandon"}
    with node.redis() as redis:
        until(lambda: not redis.exists("spite:duties"))
        assert [key for key in redis.scan_iter("spite:game:*") if redis.ttl(key) == -1] == []
        assert list(redis.scan_iter("spite:player:*:open")) == []


def test_a_known_deal_says_so_to_everyone(node):
    assert Visitor(node).state(Player(node).new_game(seed=""))["seeded"] is True
    assert Visitor(node).state(Player(node).new_game())["seeded"] is False
