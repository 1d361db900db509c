"""Members, the host, and what outsiders may know."""

from functools import partial

import pytest

from rig.clients import News, Player, Visitor
from rig.days import race_on, settle, winning_moves
from rig.rooms import Room, RoomNews
from rig.waiting import at_once
from spite_server.rooms.store import notes_of
from spite_server.runtime.clock import DAY

FORBIDDEN = 403, "forbidden"


def test_an_outsider_learns_only_the_names_and_can_do_nothing(node):
    room = Room([node], name=" Sunday\u202e  four ")
    room.host.post(f"{room.path}/notes", {"text": "secret"})
    game, outsider = room.deal(room.host), Player(node)
    door = {"name": "Sunday four", "locked": False, "members": [{"name": "Amani"}, {"name": "Baraka"}]}
    door["waiting"] = True
    assert Visitor(node).get(room.path) == outsider.get(room.path) == door
    asks = [("PATCH", ""), ("POST", "/games"), ("POST", "/notes"), ("DELETE", "/notes/1"), ("GET", "/past")]
    for method, end in [*asks, ("DELETE", "/score"), ("DELETE", f"/members/{room.host.id}")]:
        assert outsider.refusal(method, room.path + end, {"text": "x"}) == FORBIDDEN
        assert Visitor(node).refusal(method, room.path + end, {"text": "x"}) == (401, "unauthorized")
    assert outsider.refusal("POST", f"/api/games/{game}/join") == FORBIDDEN
    assert (room.host.state(game)["room"], "room" in outsider.state(game)) == (room.id, False)

    news = News(outsider)
    news.send(type="follow", room=room.id)
    room.host.post(f"{room.path}/notes", {"text": "another"})
    assert news.next("rooms")["rooms"] == []
    outsider.post(f"{room.path}/join")
    assert len(news.next("room")["room"]["members"]) == 3  # the first that they are told
    assert outsider.refusal("GET", "/api/rooms/nowhere") == (404, "not_found")


def test_a_room_goes_by_its_members_until_it_is_named_and_keeps_what_is_not_changed(node):
    room = Room([node], rules={"payoff": 10}, turn_seconds=3 * 86400, match_to=30)
    assert (room.view()["name"], room.view()["named"]) == ("Amani & Baraka", False)
    view = room.host.call("PATCH", room.path, {"name": "Ours"})
    assert (view["name"], view["rules"]["payoff"], view["turn_seconds"], view["match_to"]) == ("Ours", 10, 259200, 30)
    assert room.host.call("PATCH", room.path, {"turn_seconds": None, "name": " "})["turn_seconds"] is None
    assert [(each["id"], each["name"]) for each in room.members[1].get("/api/me")["rooms"]] == [
        (room.id, "Amani & Baraka")
    ]
    assert room.members[1].refusal("PATCH", room.path, {"name": "Mine"}) == FORBIDDEN
    assert room.host.refusal("PATCH", room.path, {"turn_seconds": 15 * 86400}) == (400, "bad_request")


def test_a_locked_room_lets_in_its_members_on_any_device_and_nobody_else(node):
    room = Room([node])
    room.host.call("PATCH", room.path, {"locked": True})
    code = room.members[1].post("/api/me/links")["code"]
    tablet = Visitor(node, Visitor(node).post("/api/tokens", {"code": code})["token"])
    assert len(tablet.post(f"{room.path}/join")["members"]) == 2
    assert Player(node).refusal("POST", f"{room.path}/join") == FORBIDDEN
    assert Visitor(node).get(room.path)["locked"]


def test_someone_who_is_removed_loses_their_seat_and_stays_out_until_let_back(node):
    room = Room([node], ["Amani", "Baraka", "Chiku"], rules={"seats": 4})
    host, guest, third = room.members
    game, news = room.deal(guest, host), News(guest)
    news.next("rooms")
    assert third.refusal("DELETE", f"{room.path}/members/{guest.id}") == FORBIDDEN
    host.call("DELETE", f"{room.path}/members/{guest.id}")
    assert (news.next("rooms", lambda told: not told["rooms"])["rooms"], guest.state(game)["you"]) == ([], None)
    assert guest.refusal("POST", f"{room.path}/join") == FORBIDDEN
    assert (room.view()["removed"], "removed" in room.view(third)) == ([{"id": guest.id, "name": "Baraka"}], False)
    host.call("DELETE", f"{room.path}/removed/{guest.id}")
    assert len(guest.post(f"{room.path}/join")["members"]) == 3


@pytest.mark.parametrize("how", ["leaves", "is erased", "is banned", "hands it on"])
def test_when_the_host_goes_the_room_goes_on_and_someone_can_run_it(node, how):
    room = Room([node], ["Amani", "Baraka", "Chiku"])
    host, heir, _ = room.members
    host.post(f"{room.path}/notes", {"text": "from the host"})
    if how == "leaves":
        host.call("DELETE", f"{room.path}/members/{host.id}")
    elif how == "is erased":
        host.call("DELETE", "/api/me")
    elif how == "is banned":
        assert node.spite("admin", "ban", host.id).returncode == 0
    else:
        host.call("PATCH", room.path, {"host": heir.id})
    stays = how == "hands it on"
    assert len(room.view(heir)["notes"]) == stays
    view = heir.call("PATCH", room.path, {"name": "Ours now"})
    assert (view["host"], len(view["members"])) == (heir.id, 2 + stays)
    with node.database() as db:
        assert len(notes_of(db, room.id)) == stays


def test_a_member_may_take_over_from_a_host_who_has_been_away_for_a_month(timed_node, clock):
    room = Room([timed_node])
    guest = room.members[1]
    assert guest.refusal("PATCH", room.path, {"host": guest.id}) == FORBIDDEN
    clock.advance(31 * DAY)
    assert room.view(guest)["host_away"]
    assert guest.refusal("PATCH", room.path, {"host": guest.id, "locked": True}) == FORBIDDEN
    view = guest.call("PATCH", room.path, {"host": guest.id})
    assert (view["host"], view["host_away"]) == (guest.id, False)


def test_a_room_holds_100_however_many_come_at_once_and_a_player_has_20(node, other_node):
    room = Room([node], ["Amani"])
    crowd = [Player((node, other_node)[i % 2]) for i in range(104)]
    answers = at_once(*(partial(each.request, "POST", f"{room.path}/join") for each in crowd))
    assert sorted(answer.status_code for answer in answers) == [200] * 99 + [409] * 5
    assert len(room.view()["members"]) == 100

    for _ in range(19):
        room.host.post("/api/rooms")
    assert room.host.refusal("POST", "/api/rooms") == (409, "full")
    assert room.host.request("POST", f"{room.path}/join").is_success


def test_all_of_a_room_is_live_on_any_node(timed_nodes, clock):
    room = Room(timed_nodes)
    host, guest = room.members
    news, home = RoomNews(host, room.id), News(guest)

    def of_guest(field):
        return lambda view: view["members"][1][field]

    assert [member["here"] for member in news.room["members"]] == [True, False]
    visit = RoomNews(guest, room.id)
    news.until(of_guest("here"))
    visit.send(type="follow")
    news.until(lambda view: not of_guest("here")(view))

    guest.post(f"{room.path}/notes", {"text": "Tonight?"})
    news.until(lambda view: view["notes"])
    room.deal(host)
    home.next("rooms", lambda told: told["rooms"][0]["waiting"])
    room.concede(0)
    assert home.next("rooms", lambda told: told["rooms"][0]["played"])["rooms"][0]["leaders"][0]["points"] == 5
    news.until(lambda view: view["past"] and not view["games"])

    settle(guest.node, clock.now())
    race_on(guest.socket(guest.post("/api/daily")["id"]), winning_moves())
    assert of_guest("daily")(news.until(of_guest("daily")))["won"]
    assert news.room == room.view()


def test_two_members_of_one_name_can_be_told_apart_everywhere_in_the_room(node):
    room = Room([node], ["Amani", "amani"])
    room.members[1].post(f"{room.path}/notes", {"text": "It is me"})
    room.concede(0)
    room.score(1)
    room.deal()
    view = room.view()
    for pair in view["members"], view["past"][0]["players"], view["games"][0]["players"]:
        assert [(each["name"], each.get("namesake")) for each in pair] == [("Amani", None), ("amani", 2)]
    assert view["notes"][0]["namesake"] == 2


def test_rules_in_a_patch_take_the_place_of_all_the_old_ones(node):
    room = Room([node], rules={"payoff": 10, "jokers": True})
    rules = room.host.call("PATCH", room.path, {"rules": {"payoff": 7}})["rules"]
    assert (rules["payoff"], rules["jokers"]) == (7, False)


def test_each_member_is_told_what_they_may_do(timed_node, clock):
    room = Room([timed_node])
    host, guest = room.members
    assert [room.view(each)["can"] for each in room.members] == [
        ["deal", "manage", "hand_over", "name_cohosts", "start_evening", "run_evening"],
        ["deal"],
    ]
    host.post(f"{room.path}/evening", {"rounds": 1, "minutes": 5, "players": [host.id, guest.id]})
    assert room.view()["can"] == ["manage", "hand_over", "name_cohosts", "run_evening"]
    clock.advance(31 * DAY)
    assert "take_over" in room.view(guest)["can"]
