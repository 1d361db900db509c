"""Pushes, to a service on loopback that decrypts them."""

import re
from contextlib import closing

import pytest

from rig.clients import Pair, Player, Visitor, measured
from rig.nodes import Clock, Node
from rig.pushes import HANG, PushService
from rig.rooms import Room, RoomNews
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_server.hosting.private_redis import private_redis
from spite_server.pushes.services import service_of
from spite_server.pushes.store import of_player
from spite_server.runtime.clock import DAY, MINUTE, SECOND


class Site:
    def __init__(self, service, clock, nodes):
        self.service, self.clock, self.nodes = service, clock, nodes

    def let_calls_end(self, game):
        """So that a push which has not come by now never will."""

        def ended():
            self.clock.advance(4 * SECOND)
            return redis.zscore("spite:duties", f"call:{game}") is None

        with self.nodes[0].redis() as redis:
            until(ended)


class Evening:
    """Amani is to move, and Baraka has gone away."""

    def __init__(self, site, *answers, turn_seconds=None, **more):
        self.site, self.pair = site, Pair(*site.nodes, seed=seed_with_hand(""), turn_seconds=turn_seconds)
        self.away, self.id = self.pair.guest, self.pair.id
        self.browser = site.service.browser(*answers).subscribe(self.away, **more)
        self.pair.sockets[0].next("presence", online=[True, True])
        self.pair.sockets[1].connection.close()
        self.pair.sockets[0].next("presence", online=[True, False])

    def pass_the_turn(self):
        assert "ack" in self.pair.sockets[0].move("hand:0", "side:0")
        self.site.clock.advance(4 * SECOND)

    def answer(self):
        socket = self.away.socket(self.id)
        self.pair.sockets[0].reach(socket.move("hand:0", "side:0")["v"])
        socket.connection.close()

    def pushes_to_come(self):
        self.site.let_calls_end(self.id)
        return self.browser.received.qsize()


@pytest.fixture(scope="module")
def site(tmp_path_factory, new_database):
    folder = tmp_path_factory.mktemp("pushes")
    clock, database = Clock(folder), new_database()
    with closing(PushService()) as service, private_redis(folder / "redis") as url:
        others = f"https://push.example.org, {service.origin.upper()}/"
        first, second = (
            Node(folder / name, url, clock=clock, DATABASE_URL=database, SPITE_PUSH_SERVICES=others) for name in "ab"
        )
        with closing(first), closing(second):
            yield Site(service, clock, [first.start(), second.start()])


def test_each_turn_that_finds_a_player_away_is_told_once_on_each_device_in_its_language(site):
    evening = Evening(site, language="SW-ke")
    english = site.service.browser().subscribe(evening.away)
    for _ in range(2):
        evening.pass_the_turn()
        swahili, push = evening.browser.next(), english.next()
        assert (swahili["title"], push["title"], push["url"]) == (
            "Ni zamu yako",
            "It\u2019s your turn",
            f"/g/{evening.id}",
        )
        assert "Amani" in push["body"]
        assert not re.search(r"\b[2-9ATJQK][SHDC]\b", str(push))
        assert (evening.pushes_to_come(), english.received.qsize()) == (0, 0)
        evening.answer()


@pytest.mark.slow
def test_nobody_is_told_who_is_at_the_table_unless_their_socket_was_only_dying(site):
    evening = Evening(site)
    socket = evening.away.socket(evening.id)
    evening.pair.sockets[0].next("presence", online=[True, True])
    evening.pass_the_turn()
    assert evening.pushes_to_come() == 0

    socket.reach(2)
    evening.pair.sockets[0].reach(socket.move("hand:0", "side:0")["v"])
    evening.pass_the_turn()
    socket.connection.close()
    site.clock.advance(10 * SECOND)
    assert evening.browser.next()


def test_a_tab_that_was_left_open_out_of_sight_holds_no_push_back(site):
    evening = Evening(site)
    evening.away.socket(evening.id).send(type="ping", hidden=True)
    evening.pair.sockets[0].next("presence", online=[True, True])
    evening.pass_the_turn()
    assert evening.pushes_to_come() == 1


def test_members_who_are_away_hear_that_someone_waits_and_a_club_hears_it_once_an_evening(site):
    room = Room(site.nodes, ["Amani", "Baraka", "Chiku"])
    away, here, dealer = (site.service.browser().subscribe(member) for member in reversed(room.members))
    RoomNews(room.members[1], room.id).until(lambda view: view["members"][1]["here"])
    site.clock.advance(6 * 60 * MINUTE - site.clock.now() % (6 * 60 * MINUTE))
    for again in range(2):
        game = room.deal(room.host)
        site.let_calls_end(game)
        assert (away.received.qsize(), here.received.qsize(), dealer.received.qsize()) == (1 - again, 0, 0)
        assert again or away.next()["url"] == f"/g/{game}"
        room.host.post(f"/api/games/{game}/withdraw")


@pytest.mark.parametrize("how", ["ends it", "is erased", "is banned", "is replaced", "is signed out", "is taken over"])
def test_no_push_comes_for_a_player_who_no_longer_has_that_device(site, how):
    evening, node = Evening(site), site.nodes[0]
    away = evening.away
    if how == "ends it":
        away.call("DELETE", "/api/me/push")
    elif how == "is erased":
        away.call("DELETE", "/api/me")
    elif how == "is banned":
        node.spite("admin", "ban", away.id)
    elif how == "is replaced":
        code = Player(node).post("/api/me/links")["code"]
        assert (
            Visitor(node)
            .request("POST", "/api/tokens", {"code": code}, {"Cookie": f"spite_token={away.token}"})
            .is_success
        )
    elif how == "is signed out":
        other = Visitor(node).post("/api/tokens", {"code": away.post("/api/me/links")["code"]})
        Visitor(node, other["token"]).call("DELETE", "/api/me/devices")
    else:
        evening.browser.subscribe(Player(node))
    evening.pair.sockets[0].move("hand:0", "side:0")
    assert evening.pushes_to_come() == 0
    with node.database() as db:
        assert of_player(db, away.id) == []


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_its_service_does_not_know_ends(site, status):
    evening = Evening(site, status)
    evening.pass_the_turn()
    assert evening.pushes_to_come() == 1
    evening.answer()
    evening.pass_the_turn()
    assert evening.pushes_to_come() == 1


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_service_is_tried_later(site, status):
    evening = Evening(site, status)
    evening.pass_the_turn()
    assert evening.browser.next() == evening.browser.next()
    assert evening.pushes_to_come() == 0


@pytest.mark.parametrize("status", [401, 403])
def test_a_service_that_refuses_our_token_is_logged_counted_and_tried_again_with_the_same(site, status):
    def refused():
        return sum(measured(node).get("spite_pushes_total unauthorized", 0) for node in site.nodes)

    before, evening = refused(), Evening(site, status)
    evening.pass_the_turn()
    assert evening.browser.next() == evening.browser.next()
    assert refused() == before + 1
    assert f"refused this server's token, with status {status}" in "".join(node.output for node in site.nodes)
    assert len(set(evening.browser.tokens)) <= len(site.nodes)


def test_a_slow_turn_that_came_at_an_open_table_is_told_once_when_the_table_is_closed(site):
    evening = Evening(site, turn_seconds=3 * 86400)
    socket = evening.away.socket(evening.id)
    evening.pair.sockets[0].next("presence", online=[True, True])
    evening.pass_the_turn()
    site.clock.advance(2 * DAY)
    socket.sync()
    assert evening.browser.received.empty()
    socket.connection.close()
    assert evening.browser.next()["tag"] == evening.id
    socket = evening.away.socket(evening.id)
    evening.pair.sockets[0].next("presence", online=[True, True])
    socket.connection.close()
    evening.pair.sockets[0].next("presence", online=[True, False])
    assert evening.pushes_to_come() == 0


def test_a_slow_game_that_is_lost_on_time_is_told_once(site):
    evening = Evening(site, turn_seconds=3600)
    for _ in range(3):
        evening.pair.sockets[0].my_turn()
        evening.pass_the_turn()
        evening.browser.next()
        site.clock.advance(60 * MINUTE)
    evening.pair.sockets[0].until(lambda state: state["result"])
    assert evening.pushes_to_come() == 1
    assert "ran out of time" in evening.browser.next()["title"]


def test_an_empty_endpoint_ends_no_subscription(site):
    evening = Evening(site)
    for endpoint in "", " ":
        assert evening.away.refusal("DELETE", "/api/me/push", {"endpoint": endpoint}) == (400, "bad_request")
    evening.pass_the_turn()
    assert evening.browser.next()


def test_a_redirect_is_not_followed(site):
    evening = Evening(site, 307)
    evening.pass_the_turn()
    assert (evening.pushes_to_come(), site.service.strays) == (1, [])


@pytest.mark.slow
def test_a_service_that_hangs_holds_up_no_move_and_no_other_push(site):
    evening = Evening(site, HANG)
    evening.pass_the_turn()
    evening.browser.next()
    evening.answer()
    evening.pass_the_turn()
    assert evening.browser.next()


def test_a_push_that_was_due_when_every_node_died_comes_afterwards(site):
    evening = Evening(site)
    evening.pair.sockets[0].move("hand:0", "side:0")
    for node in site.nodes:
        node.kill()
    for node in site.nodes:
        node.start()
    assert evening.browser.next()["url"] == f"/g/{evening.id}"


def test_a_subscription_with_a_strange_endpoint_or_keys_is_refused(site):
    player, sound = Player(site.nodes[0]), site.service.browser().subscription
    for fault in (
        {"endpoint": f"{site.nodes[1].url}/healthz"},
        {"keys": sound["keys"] | {"auth": "é"}},
        {"keys": {"p256dh": "AAAA", "auth": sound["keys"]["auth"]}},
    ):
        assert player.refusal("POST", "/api/me/push", sound | fault) == (400, "bad_request")


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", True),
        ("https://web.push.apple.com/QH", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.org/x", False),
        ("https://fcm.googleapis.com@example.org/x", False),
        ("https://example.org/.push.apple.com/x", False),
        ("https://example.org\\.push.apple.com/x", False),
        ("https://web.push.apple.com/x\r\nHost: example.org", False),
    ],
)
def test_only_the_browser_makers_services_are_known(endpoint, allowed):
    assert bool(service_of(endpoint, ())) == allowed
