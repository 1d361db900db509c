"""A search that the server keeps going while its player does something else."""

import pytest

from rig.clients import News, Player
from spite_server.runtime.clock import MINUTE, SECOND


class Searcher:
    def __init__(self, node):
        self.player = Player(node)
        self.open_a_page()
        self.id = self.player.new_game(opponent="anyone")

    def open_a_page(self):
        self.news = News(self.player)
        self.news.send(type="follow", search=True)

    def told(self, state):
        return self.news.next("search", lambda told: told["state"] == state)


@pytest.fixture
def away(timed_nodes, clock):
    """Someone who searched a while ago, and is not looking at it."""
    searcher = Searcher(timed_nodes[0])
    searcher.told("waiting")
    clock.advance(MINUTE)
    return searcher


def come(node):
    searcher = Searcher(node)
    searcher.player.socket(searcher.id)
    return searcher


def test_they_are_asked_on_any_of_their_pages_and_looking_is_yes(timed_nodes, away):
    stranger = come(timed_nodes[1])
    stranger.told("asking")
    until = away.told("asked")["until"]
    away.open_a_page()
    assert away.told("asked")["until"] == until
    away.player.socket(away.id)
    (game,) = {each.told("found")["game"] for each in (away, stranger)}
    assert away.player.state(game)["status"] == "playing"


def test_without_a_yes_their_search_ends_and_the_stranger_waits_on(timed_nodes, away, clock):
    stranger = come(timed_nodes[1])
    away.told("asked")
    stranger.told("asking")
    clock.advance(15 * SECOND)
    assert away.told("ended")["cause"] == "unanswered"
    stranger.told("waiting")


def test_a_stranger_who_leaves_takes_the_question_along(timed_nodes, away):
    stranger = come(timed_nodes[1])
    away.told("asked")
    stranger.player.post(f"/api/games/{stranger.id}/withdraw")
    away.told("waiting")


def test_it_goes_on_beside_the_cpu_and_ends_beside_a_person(timed_nodes, away):
    away.player.socket(away.player.new_game()).my_turn()
    come(timed_nodes[1])
    away.told("asked")
    Player(timed_nodes[0]).join(game := away.player.new_game(opponent="friend"))
    away.player.socket(game)
    assert away.told("ended")["cause"] == "busy"


def test_not_now_takes_the_question_back_and_the_search_goes_on(timed_nodes, away, clock):
    stranger = come(timed_nodes[1])
    away.told("asked")
    stranger.told("asking")
    away.player.post(f"/api/games/{away.id}/standby")
    away.told("waiting")
    stranger.told("waiting")
    clock.advance(MINUTE)
    away.player.socket(away.id)
    assert away.told("found")["game"] == stranger.told("found")["game"]
