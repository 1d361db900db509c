import itertools
import re
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from rig.clients import News, Player, Visitor, close_code
from rig.long_games import store_long_game
from rig.nodes import Node
from rig.seeds import seed_with_hand
from rig.waiting import at_once, until
from spite_server.api import limits

_addresses = (f"198.51.100.{n}" for n in itertools.count(1))


@pytest.fixture(scope="module")
def limited(tmp_path_factory, redis_url, database_url):
    """As behind one proxy, so that each test can have an address of its own."""
    node = Node(
        tmp_path_factory.mktemp("limited"),
        redis_url,
        DATABASE_URL=database_url,
        SPITE_RATE_LIMITS=None,
        SPITE_PROXIES=1,
    )
    yield node.start()
    node.close()


@pytest.fixture(scope="module")
def tight(tmp_path_factory, redis_url, database_url):
    """With a twentieth of every limit, so that an address's are soon reached."""
    variables = {"SPITE_RATE_LIMITS": None, "SPITE_PROXIES": 1, "SPITE_LIMITS_TIMES": 0.05}
    node = Node(tmp_path_factory.mktemp("tight"), redis_url, DATABASE_URL=database_url, **variables)
    yield node.start()
    node.close()


def at_address(node, address=None):
    visitor = Visitor(node)
    visitor.headers = {"X-Forwarded-For": address or next(_addresses)}
    return visitor


def player_beside(visitor):
    player = Visitor(visitor.node, visitor.post("/api/players")["token"])
    player.headers |= visitor.headers
    return player


def served_before_429(visitor, method, path, body=None, headers=lambda _: {}):
    with httpx.Client(base_url=visitor.node.url, headers=visitor.headers, trust_env=False, timeout=30) as client:
        for count in range(20_000):
            response = client.request(method, path, json=body, headers=headers(count))
            if not response.is_success:
                assert (response.status_code, response.json()["error"]["code"]) == (429, "rate_limited")
                assert int(response.headers["retry-after"]) >= 1
                return count
    raise AssertionError("never limited")


def test_thirty_pupils_behind_one_address_all_play(limited):
    school = at_address(limited)

    def pupil():
        school.request("GET", "/").raise_for_status()
        player = player_beside(school)
        socket = player.socket(player.new_game(level="easy", rules={"payoff": 5}))
        return socket.play_out()

    assert all(at_once(*[pupil] * 30))


def test_one_player_s_flood_is_refused_and_their_neighbour_is_served(tight):
    home = at_address(tight)
    flooder, neighbour = player_beside(home), player_beside(home)
    assert served_before_429(flooder, "GET", "/api/me") >= limits.REQUESTS.player.at_once // 20
    with httpx.Client(base_url=tight.url, headers=flooder.headers, trust_env=False) as client:
        for _ in range(limits.REQUESTS.address.at_once // 20 * 3 // 2):
            client.get("/api/me")
    assert all(neighbour.get("/api/me") for _ in range(9))


def test_an_address_cannot_be_forged_behind_a_proxy(tight):
    address = next(_addresses)
    forged = lambda n: {"X-Forwarded-For": f"203.0.113.{n % 250}, {address}"}  # noqa: E731
    assert 100 <= served_before_429(Visitor(tight), "POST", "/api/players", headers=forged) < 120
    assert at_address(tight).post("/api/players")


def test_without_a_proxy_the_header_is_not_believed(start_node):
    node = start_node(SPITE_RATE_LIMITS=None, SPITE_LIMITS_TIMES=0.05)
    forged = lambda n: {"X-Forwarded-For": f"203.0.113.{n % 250}"}  # noqa: E731
    assert served_before_429(Visitor(node), "POST", "/api/players", headers=forged) < 120
    assert node.output.count("Set SPITE_PROXIES") == 1


def test_one_ipv6_network_is_one_address(tight):
    roaming = lambda n: {"X-Forwarded-For": f"[2001:db8::{n + 1:x}]:4711"}  # noqa: E731
    assert served_before_429(Visitor(tight), "POST", "/api/players", headers=roaming) < 120


def test_open_games_are_limited_until_one_ends(limited):
    player = player_beside(at_address(limited))
    assert served_before_429(player, "POST", "/api/games", {"opponent": "friend"}) == limits.OPEN_GAMES
    newest = player.get("/api/me")["games"][0]["id"]
    assert player.join(newest) == 0  # a seat that one has already is no new game
    player.post(f"/api/games/{newest}/withdraw")
    until(lambda: player.request("POST", "/api/games", {"opponent": "friend"}).is_success)


def test_tries_are_limited(limited):
    player = player_beside(at_address(limited))
    game, line = player.new_game(seed=seed_with_hand("")), [{"from": "hand:0", "to": "side:0"}]
    socket = player.socket(game)
    socket.move("hand:0", "side:0")
    socket.act("resign")
    served = served_before_429(player, "POST", f"/api/games/{game}/try", {"move": 0, "line": line})
    assert limits.TRIES.player.at_once <= served < limits.HINTS.player.at_once


def test_sockets_are_limited_until_one_closes(limited):
    player = player_beside(at_address(limited))
    game = player.new_game(opponent="friend")
    sockets = [player.socket(game) for _ in range(limits.PLAYER_SOCKETS)]
    assert close_code(player.connect(f"/ws/games/{game}")) == 1013

    spectator = at_address(limited).socket(game)
    for socket in sockets:
        socket.connection.close()
    spectator.next("presence", online=[False, False])
    assert player.socket(game).state["you"] == 0


def test_a_flood_of_messages_is_refused_and_changes_nothing(limited):
    player = player_beside(at_address(limited))
    socket = player.socket(player.new_game(seed=seed_with_hand("")))
    for _ in range(2000):
        socket.send(type="undo", id="flood", v=0)
    assert socket.next("error", code="rate_limited")["id"] == "flood"
    assert player.state(socket.state["id"]) == socket.state


def test_an_allowance_comes_back_at_its_rate(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    keeper, limit = limits.Limits(1), limits.Limit("tries", None, limits.Rate(at_once=3, an_hour=60))

    def granted():
        count = 0
        with suppress(limits.RateLimited):
            while count < 100:
                keeper.spend(limit, address="a")
                count += 1
        return count

    assert granted() == 3
    now[0] += 120
    assert granted() == 2
    now[0] += 10_000
    assert granted() == 3


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[3] / "docs/hosting/README.md").read_text()
    for limit in (value for value in vars(limits).values() if isinstance(value, limits.Limit)):
        rates = [f"{rate.at_once:,}; {rate.an_hour:,}" if rate else "" for rate in limit[1:]]
        assert re.search(rf"\| {limit.what} \| {rates[0]} ?\| {rates[1]} \| {rates[2]} ?\|", page, re.IGNORECASE), limit


def test_a_carrier_s_crowd_gets_in(limited):
    carrier = at_address(limited)
    with httpx.Client(base_url=limited.url, headers=carrier.headers, trust_env=False, timeout=30) as client:
        assert all(client.post("/api/players").is_success for _ in range(350))
    assert all(News(carrier).first for _ in range(650))


def test_nothing_that_the_neighbours_or_their_own_other_tabs_do_keeps_a_player_from_their_game(start_node):
    node = start_node(SPITE_RATE_LIMITS=None, SPITE_LIMITS_TIMES=0.01)
    crowd, player = Visitor(node), Player(node)
    game, other = player.new_game(seed=seed_with_hand("")), Player(node).new_game(opponent="friend")
    with suppress(ConnectionClosed):
        while True:
            crowd.socket(other)
    assert close_code(player.connect(f"/ws/games/{other}")) == 1013
    served_before_429(crowd, "GET", "/api/games")

    assert "ack" in player.socket(game).move("hand:0", "side:0")


def test_a_long_game_and_a_qr_code_are_charged_for_what_they_cost(start_node):
    node = start_node(SPITE_RATE_LIMITS=None, SPITE_PROXIES=1, SPITE_LIMITS_TIMES=0.02)
    with node.redis() as redis:
        game = store_long_game(redis, "long", ["nobody", "nobody else"], changes=1000)
    for path, most in (f"/api/games/{game}/log", 10), (f"/g/{game}/qr.svg", 20):
        assert served_before_429(at_address(node), "GET", path) <= most
    assert at_address(node).request("GET", "/g/madeup/qr.svg").status_code == 404
