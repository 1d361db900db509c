"""A room's games, and its score."""

from functools import partial

from rig.clients import Player, Visitor, both_move
from rig.rooms import Room, RoomNews
from rig.waiting import at_once, until
from spite_engine import points, verify
from spite_server.runtime.clock import MINUTE

QUICK = {"payoff": 5}


def test_all_who_press_deal_at_once_on_two_nodes_get_one_game(node, other_node):
    room = Room([node, other_node])
    tabs = [member.at(each) for member in room.members for each in (node, other_node)]
    for played in range(1, 6):
        (game,) = {answer["id"] for answer in at_once(*(partial(tab.post, f"{room.path}/games") for tab in tabs))}
        assert [(each["id"], each["status"]) for each in room.view()["games"]] == [(game, "playing")]
        sockets = [member.socket(game) for member in room.members]
        both_move(*sockets)
        sockets[0].act("resign")
        assert room.score(played)[1] == (5 * played, 0, played)


def test_a_room_has_several_games_at_once_and_each_member_one(node):
    room = Room([node], "ABCDE")
    games = [room.deal(member) for member in room.members]
    assert (games[0] == games[1], games[2] == games[3], len(set(games))) == (True, True, 3)
    assert [room.deal(member) for member in room.members] == games
    assert [(each["status"], each["you"]) for each in room.view()["games"]] == [
        ("waiting", None),
        ("playing", None),
        ("playing", 0),
    ]


def test_a_win_scores_its_points_and_a_match_starts_the_score_again(node, other_node):
    room = Room([node, other_node], rules=QUICK, match_to=11)
    state = room.play()
    winner = state["result"]["winner"]
    gain = 5 + state["players"][1 - winner]["payoff"]["count"]
    assert (room.score(1)[winner], room.score(1)[1 - winner]) == ((gain, 0, 1), (0, 0, 0))

    room.concede(winner)
    room.score(2)
    last = room.concede(1 - winner)
    assert (room.score(3)[winner], room.score(3)[1 - winner], room.view()["match"]) == ((0, 1, 2), (0, 0, 1), 2)
    past = room.host.get(f"{room.path}/past")["past"]
    assert ([each["points"] for each in past], past[0]["id"], past) == ([5, 5, gain], last, room.view()["past"])
    assert [(each["total"], each["won_match"]) for each in past[0]["players"]][winner] == (gain + 5, True)
    assert room.host.get(f"/api/games/{past[2]['id']}/replay")["moves"]

    assert room.members[1].refusal("DELETE", f"{room.path}/score") == (403, "forbidden")
    room.host.call("DELETE", f"{room.path}/score")
    assert (room.score(3), room.view()["match"]) == ([(0, 0, 0)] * 2, 1)


def test_partners_each_get_their_team_s_points(node):
    room = Room([node], "ABCD", rules=QUICK | {"seats": 4, "partners": True})
    state = room.play()
    game = verify(room.host.get(f"/api/games/{state['id']}/record"))
    assert [each[0] for each in room.score(1)] == [points(game, seat) for seat in range(4)]
    assert sum(each[2] for each in room.score(1)) == len(state["result"]["winners"])


def test_a_game_that_one_of_two_never_saw_scores_nothing_and_a_rematch_counts(node):
    room = Room([node])
    game, sockets = room.sit_down()
    sockets[0].act("resign")
    room.host.results(1)
    assert room.score(0) == [(0, 0, 0)] * 2
    again = [member.post(f"/api/games/{game}/rematch")["game"] for member in room.members][-1]
    assert room.concede(1) == again
    assert room.score(1)[0] == (5, 0, 1)


def test_a_game_in_play_keeps_its_rules_and_one_that_waits_takes_the_new_ones(node):
    room = Room([node], "ABCD", rules={"seats": 3, "payoff": 5})
    playing, waiting = room.deal(*room.members[:3]), room.deal(room.members[3])
    room.host.call("PATCH", room.path, {"rules": {"payoff": 7}, "turn_seconds": 60})
    assert (room.host.state(playing)["rules"]["payoff"], room.host.state(waiting)["status"]) == (5, "over")
    (game,) = room.members[3].get("/api/me")["games"]
    assert (len(game["players"]), game["turn_seconds"], game["room"]) == (2, 60, room.id)


def test_whoever_gets_up_leaves_the_game_waiting_for_the_others(node):
    room = Room([node], rules={"seats": 3})
    game = room.deal()
    room.host.post(f"/api/games/{game}/withdraw")
    assert [each["name"] for each in room.view()["games"][0]["players"]] == [None, "Baraka", None]
    assert room.deal(room.host) == game


def test_a_result_that_was_not_booked_when_its_node_died_counts_once(start_node):
    node = start_node()
    room = Room([node], rules=QUICK)
    game, sockets = room.sit_down()
    both_move(*sockets)
    with node.redis() as redis:
        node.kill()
        redis.rpush(f"spite:game:{game}", 'ffffffff[1,1,null,"forfeit","resign"]')
        redis.zadd("spite:duties", {game: 0})
        node.start()
        start_node()
        gain = points(verify(room.host.get(f"/api/games/{game}/record")), 0)
        assert room.score(1) == [(gain, 0, 1), (0, 0, 0)]
        room.concede(0)
        assert room.score(2) == [(gain, 0, 1), (5, 0, 1)]


def test_a_target_that_is_changed_once_the_match_has_points_applies_from_the_next(node):
    room = Room([node], match_to=50)
    assert room.host.call("PATCH", room.path, {"match_to": 15})["match_target"] == 15
    room.concede(0)
    room.score(1)
    view = room.host.call("PATCH", room.path, {"match_to": 5})
    assert (view["match_to"], view["match_target"]) == (5, 15)
    for played, score in (2, (10, 0, 2)), (3, (0, 1, 3)), (4, (0, 2, 4)):
        room.concede(0)
        assert room.score(played)[1] == score
    assert room.host.get("/api/me")["rooms"][0]["last"]["players"][1]["won_match"]


def test_fewer_seats_start_no_game_unseen_and_whoever_lost_theirs_is_told(node):
    room = Room([node], "ABC", rules={"seats": 3}, turn_seconds=60)
    game = room.deal(*room.members[:2])
    unseated = room.members[1].socket(game)
    (new,) = room.host.call("PATCH", room.path, {"rules": {}})["games"]
    assert (new["status"], [each["name"] for each in new["players"]]) == ("waiting", ["A", None])
    assert unseated.next("rematch")["next"] == new["id"]
    assert unseated.state["withdrawn"] == "rules"


def test_someone_who_dealt_and_went_away_gives_way_to_those_who_are_there(timed_node, clock):
    room = Room([timed_node], "ABC")
    away, *there = room.members
    left = room.deal(away)
    clock.advance(MINUTE)
    news = [RoomNews(member, room.id) for member in there]
    news[0].until(lambda view: sum(member["here"] for member in view["members"]) == 2)
    assert [each["name"] for each in away.state(room.deal(*there))["players"]] == ["B", "C"]
    assert away.state(left)["withdrawn"] == "away"


def test_someone_who_dealt_and_went_away_is_still_there_for_a_member_who_comes_alone(timed_node, clock):
    room = Room([timed_node], "ABC")
    game = room.deal(room.host)
    clock.advance(MINUTE)
    RoomNews(room.members[1], room.id).until(lambda view: view["members"][1]["here"])
    assert room.deal(room.members[1]) == game


def test_a_pair_plays_again_while_a_third_waits_and_a_spectator_can_follow(node):
    room = Room([node], "ABC")
    first, second, third = room.members
    game = room.deal(first, second)
    onlooker, waiting = Visitor(node).socket(game), room.deal(third)
    both_move(*(sockets := [first.socket(game), second.socket(game)]))
    sockets[0].act("resign")
    room.score(1)
    again = first.post(f"{room.path}/games", {"with": [second.id]})["id"]
    assert first.state(again)["players"][1]["kept_for"] == "B"
    assert third.refusal("POST", f"/api/games/{again}/join") == (409, "not_invited")
    assert [each.get("/api/me")["rooms"][0]["waiting"]["id"] for each in room.members] == [again, again, waiting]
    assert (room.deal(second), first.state(again)["status"]) == (again, "playing")
    onlooker.next("rematch", next=again)
    assert first.refusal("POST", f"{room.path}/games", {"with": [Player(node).id]}) == (400, "bad_request")


def test_the_next_partners_game_has_the_same_teams_and_cpu_whoever_taps_first(node):
    room = Room([node], "ABC", rules=QUICK | {"seats": 4, "partners": True})
    game = room.deal(room.host)
    room.host.post(f"/api/games/{game}/cpu", {"seat": 1, "level": "easy"})
    room.deal(*room.members[1:])
    seats = [(each["name"], each["cpu"]) for each in room.host.state(game)["players"]]
    for member in room.members:
        member.socket(game).act("resign")
    until(lambda: room.view()["played"])
    again = room.host.state(room.deal(*reversed(room.members)))
    assert (again["status"], [(each["name"], each["cpu"]) for each in again["players"]]) == ("playing", seats)


def test_a_removed_member_s_rematch_against_the_cpu_does_not_reach_the_room(node):
    room = Room([node])
    outcast = room.members[1]
    outcast.post(f"/api/games/{(game := room.deal(outcast))}/cpu")
    outcast.socket(game).act("resign")
    room.score(1)
    room.host.call("DELETE", f"{room.path}/members/{outcast.id}")
    assert outcast.refusal("POST", f"/api/games/{game}/rematch") == (403, "forbidden")
    assert room.view()["games"] == outcast.get("/api/me")["games"] == []


def test_a_removal_or_a_change_of_rules_just_as_deal_is_pressed_leaves_no_seat_and_no_old_rules(node, other_node):
    room = Room([node, other_node], rules={"seats": 3})
    host, guest = room.members
    deal = partial(guest.request, "POST", f"{room.path}/games")
    for payoff in range(5, 20):
        at_once(deal, partial(host.call, "PATCH", room.path, {"rules": {"seats": 3, "payoff": payoff}}))
        (game,) = room.view()["games"]
        assert host.state(game["id"])["rules"]["payoff"] == payoff
        guest.post(f"/api/games/{game['id']}/withdraw")
        at_once(deal, partial(host.call, "DELETE", f"{room.path}/members/{guest.id}"))
        assert room.view()["games"] == guest.get("/api/me")["games"] == []
        host.call("DELETE", f"{room.path}/removed/{guest.id}")
        guest.post(f"{room.path}/join")
