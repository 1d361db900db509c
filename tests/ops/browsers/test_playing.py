"""The main ways through the page, in WebKit and in Firefox."""

import pytest

from browser.deals import SHORT, short_seed
from rig.clients import Pair, Player, play_on
from rig.days import race_on, winning_moves
from rig.waiting import until

# The page has no field for a seed.
SLIP_IN = """(fields) => {
  const { fetch } = window;
  window.fetch = (url, options) => {
    if (url !== "/api/games" || !options.body) return fetch(url, options);
    return fetch(url, { ...options, body: JSON.stringify({ ...JSON.parse(options.body), ...fields }) });
  };
}"""

MISBEHAVE = """() => {
  setTimeout(() => null.thrown);
  Promise.reject(new Error("on purpose"));
  document.body.setAttribute("style", "color: red");
}"""


@pytest.fixture
def finished(node):
    """The address of a game that Amani has won."""
    pair = Pair(node, seed=short_seed(), rules=SHORT)
    play_on(*pair.sockets)
    return f"{node.url}/g/{pair.id}"


def step_through_the_replay(person):
    person.see(".controls")
    first = person.places()
    person.click(".controls button", "Next")
    person.until(lambda: person.places() != first)
    person.click(".controls button", "Back")
    person.until(lambda: person.places() == first)


def test_a_newcomer_beats_the_cpu_and_steps_through_the_replay(node, browser, person):
    browser.open(node.url)
    person.run(SLIP_IN, {"seed": short_seed(), "rules": SHORT})
    person.press("Easy")
    person.press("New Game")
    socket = person.socket(node)
    while socket.my_turn():
        person.play(socket)
    person.see(".outcome", "You won!You played your last pay-off card.")
    person.press("Replay")
    step_through_the_replay(person)


def test_a_finished_games_address_shows_its_result_with_nothing_cached(finished, browser, person):
    browser.open(finished)
    person.see(".outcome", "won")
    assert "Amani" in person.texts(".outcome h2")[0]


def test_a_replays_address_opens_with_nothing_cached(finished, browser, person):
    browser.open(f"{finished}/replay")
    step_through_the_replay(person)


def test_a_racer_joins_sees_a_rival_finishes_and_is_placed(node, browser, person):
    rival = Player(node, "Zuri")
    rival.socket(rival.post("/api/daily")["id"])
    browser.open(node.url)
    person.press("Join the race")
    socket, moves = person.socket(node), winning_moves()
    person.play(socket, next(moves))
    person.see(".standing", "of 2")
    person.press("Menu")
    person.see("dialog .race", "2 racing now")
    person.see("dialog .rival", "Zuri20")
    person.press("Close")

    race_on(socket, moves, until=lambda state: state["players"][0]["payoff"]["count"] == 1)
    browser.open(person.run("() => location.href"))
    while socket.my_turn():
        person.play(socket, next(moves))
    person.see(".outcome", "level with par")
    person.see(".result .figure", "1stof 1 so far")
    person.press("of 1 so far")
    person.see(".entries .name", "(You)")


def test_the_menu_opens_when_pressed_before_its_files_have_come(node, start_relay, browser, person):
    line = start_relay(node.port)
    line.held = b"bundles/play."
    browser.open(f"http://127.0.0.1:{line.port}")
    person.press("New Game")
    person.press("Menu")
    assert person.texts("dialog") == []
    line.held = None
    person.see("dialog", "Resign")


def test_with_the_server_stopped_the_page_opens_and_deals(node, browser, person):
    browser.open(node.url)
    look = "() => { caches.keys().then(async ([name]) => (window.kept = await caches.match(`${name}/kept.html`))) }"
    person.until(lambda: person.run(look) or person.run("() => Boolean(window.kept)"))
    node.stop()
    browser.open(f"{node.url}/watch")
    person.see("h1", "No connection")
    person.press("New Game")
    person.see(".on-device")
    person.see(".yours.lit .undo")


def test_an_error_a_rejection_and_a_breach_of_the_policy_are_all_noticed(node, browser, person):
    browser.open(node.url)
    person.run(MISBEHAVE)
    until(lambda: all(kind in (person.faults() or "") for kind in ("error:", "rejection:", "violation:")))
    person.run("() => sessionStorage.clear()")
