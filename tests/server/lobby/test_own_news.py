"""The player's own socket."""

from rig.clients import News, Pair, Player, Visitor, close_code
from rig.days import settle
from rig.seeds import seed_with_hand
from rig.waiting import until
from spite_server.players.store import change_player


def test_it_tells_when_a_game_starts_comes_to_your_turn_ends_and_has_a_rematch_offered(node, other_node):
    host, guest = Player(node, "Amani"), Player(other_node)
    game = host.new_game(opponent="friend", seed=seed_with_hand(""))
    news = News(host)
    assert (news.first["player"], news.first["games"]) == (
        {"id": host.id, "name": "Amani"},
        host.get("/api/me")["games"],
    )

    guest.join(game)
    news.game(game, status="playing", turn=0)
    host.socket(game).move("hand:0", "side:0")
    news.game(game, turn=1)
    theirs = guest.socket(game)
    theirs.move("hand:0", "side:0")
    news.game(game, turn=0)
    theirs.act("resign")
    news.game(game, status="over", rematch_offered=None)

    guest.post(f"/api/games/{game}/rematch")
    news.game(game, rematch_offered=True)
    assert [each["id"] for each in News(host.at(other_node)).first["games"]] == [game]
    assert News(guest).first["games"] == []
    guest.call("DELETE", f"/api/games/{game}/rematch")
    news.game(game, rematch_offered=None)


def test_it_tells_of_a_stranger_and_of_an_offer_that_has_lapsed(timed_nodes):
    host, guest = map(Player, timed_nodes)
    news = News(host)
    game = host.new_game(opponent="anyone")
    news.game(game, status="waiting")
    theirs = guest.socket(guest.new_game(opponent="anyone"))
    news.game(game, status="playing", turn_seconds=60)
    theirs.next("presence")
    theirs.act("resign")
    guest.post(f"/api/games/{game}/rematch")
    news.game(game, rematch_offered=True)
    theirs.connection.close()
    news.game(game, rematch_offered=None)


def test_it_tells_of_a_new_name_and_makes_up_for_what_a_broken_feed_lost(start_node):
    node = start_node()
    player = Player(node)
    news = News(player)
    player.call("PATCH", "/api/me", {"name": "Zuri"})
    assert news.next("me")["player"]["name"] == "Zuri"
    with node.database() as db:
        change_player(db, player.id, name="Unheard")
    with node.redis() as redis:
        redis.client_kill_filter(_type="pubsub")
    assert news.next("me")["player"]["name"] == "Unheard"


def test_a_visitor_follows_the_day_and_the_count_of_games(timed_node, clock):
    day, news = settle(timed_node, clock.now()), News(Visitor(timed_node))
    assert news.first["player"] is None
    news.send(type="follow", day="someday")
    assert news.next("error")["code"] == "bad_date"
    news.send(type="follow", day="today", site=True)
    assert news.next("day")["date"] == day
    own = News(Pair(timed_node, listed=True).host)
    news.next("site", lambda told: told["playing"] == 1)
    own.send(type="follow", site=True)
    assert own.next("site")["playing"] == 0


def test_every_socket_of_a_banned_or_erased_player_is_closed(node, other_node):
    pair = Pair(node, other_node)
    news = [News(player) for player in (pair.host, pair.guest)]
    onlooker = Visitor(node).socket(pair.id)
    assert node.spite("admin", "ban", pair.guest.id).returncode == 0
    assert [close_code(each.connection) for each in (pair.sockets[1], news[1])] == [4403, 4403]
    pair.host.at(other_node).call("DELETE", "/api/me")
    assert [close_code(each.connection) for each in (pair.sockets[0], news[0])] == [4401, 4401]
    until(lambda: onlooker.sync() == 2)
