"""What the table shows, and what a tap does."""

import json

import pytest
from playwright.sync_api import expect

from browser.deals import heap_up, pile_of, place_of, seed_reaching
from browser.tabs import PHONE, PHONE_WIDE, Wire
from rig.clients import Pair, play_on
from rig.random_games import random_game
from rig.seeds import ranks, seed_where
from spite_engine import Rules, deal, legal_moves, play, undo, view


def test_piles_with_kings_show_what_they_need(node, new_tab):
    pair = Pair(node, seed="43001")
    assert ranks(pair.sockets[0].state["players"][0]["hand"]).startswith("KKAK")
    tab = new_tab(pair.host).open(pair.id)
    tab.tap("hand:0")
    assert tab.marked("target") == ["centre:0", "centre:1", "centre:2"]
    tab.tap("centre:0")
    expect(tab.slot("centre:0").locator(".tab")).to_have_text("Next 2")
    tab.tap("hand:0", "centre:0", "hand:0", "centre:1", "hand:0", "centre:1")
    expect(tab.find(".tab")).to_have_text(["Next 3", "Next 3", "Next A"])
    expect(tab.slot("centre:1").locator(".band")).to_have_text("K = 2")

    tab.await_turn()
    tab.button("Undo").click()
    expect(tab.find(".tab")).to_have_text(["Next 3", "Next 2", "Next A"])


def test_of_the_same_card_in_hand_and_on_a_side_pile_only_the_chosen_one_lights_up_and_moves(node, new_tab):
    pair = Pair(node, seed="12630")
    assert pair.sockets[0].state["players"][0]["hand"][:2] == ["AS", "AS"]
    heap_up(pair, 1)
    tab, socket = new_tab(pair.host).open(pair.id), pair.sockets[0]
    tab.tap("side:0")
    assert tab.marked("selected") == ["side:0"]
    tab.tap("centre:2")
    player = socket.until(lambda state: state["centre"][2])["players"][0]
    assert (player["sides"][0], player["hand"][0]) == ([], "AS")


def test_an_ace_dropped_on_a_five_is_refused_and_does_not_jump_to_a_free_slot(node, new_tab):
    def ready(state):
        return state["turn"] == 0 and pile_of(5, state) and pile_of(0, state) and place_of("A", state)

    pair = Pair(node, seed=seed_reaching(ready))
    play_on(*pair.sockets, until=ready)
    socket = pair.sockets[0]
    ace, five, v = place_of("A", socket.state), pile_of(5, socket.state), socket.v
    tab = new_tab(pair.host).open(pair.id)
    tab.drag(ace, five)
    expect(tab.hint).to_have_text("That pile needs a 6.")
    assert (tab.marked("selected"), tab.marked("refused"), socket.sync()) == ([ace], [five], v)


def test_a_play_shows_at_once_and_comes_back_with_the_reason_if_refused(dealt, new_tab):
    pair = dealt("A")
    tab = new_tab(pair.host, reduced_motion="no-preference")
    wire = Wire(tab)
    tab.open(pair.id)
    wire.edit = lambda message: message | {"to": "centre:9"}
    wire.hold()
    tab.tap("hand:0", "centre:0")
    expect(tab.slot("centre:0")).to_contain_text("Next 2")
    assert tab.marked("pending") == ["centre:0"]
    wire.mend()
    expect(tab.hint).to_have_text("That card cannot go there.")
    expect(tab.slot("centre:0")).to_contain_text("Next A")
    assert tab.marked("selected") == ["hand:0"]


def test_a_discard_waits_while_the_payoff_card_fits(node, new_tab):
    pair = Pair(node, seed=seed_where(lambda game: game.turn == 0 and game.players[0].payoff[-1][0] == "K"))
    tab, socket = new_tab(pair.host).open(pair.id), pair.sockets[0]
    tab.tap("hand:0", "side:0")
    expect(tab.title).to_have_text("Your pay-off card fits")
    tab.tap("side:2")
    expect(tab.title).to_have_text("Your turn")
    tab.tap("side:0")
    assert socket.sync() == 1
    tab.button("End turn").click()
    assert socket.until(lambda state: state["turn"] == 1)["players"][0]["sides"][0]


def test_a_side_pile_of_20_can_be_reached_and_read_on_a_phone_either_way_up(dealt, new_tab):
    pair = dealt(payoff=22)
    heap_up(pair, 20)
    tab = new_tab(pair.host).open(pair.id)
    pile = pair.sockets[0].state["players"][0]["sides"][0]
    for size in PHONE, PHONE_WIDE:
        tab.resize(size)
        tab.tap("side:0")
        assert tab.marked("selected") == ["side:0"]
        tab.tap("felt")
        tab.slot("side:0").click(position={"x": 26, "y": 30})
        expect(tab.hint).to_have_text("20 cards, top card first")
        cards = tab.find(".spread .rank").evaluate_all("all => all.map((rank) => rank.className.at(-1))")
        assert "".join(cards) == ranks(reversed(pile))
        room, last = tab.find(".spread").bounding_box(), tab.find(".spread li").last.bounding_box()
        assert last["width"] >= 30
        assert last["y"] + last["height"] <= room["y"] + room["height"]
        tab.tap("hand:4")
        assert (tab.find(".spreading").count(), tab.marked("selected")) == (0, [])

    pair.sockets[0].move("hand:0", "side:1")
    pair.sockets[1].my_turn()
    pair.sockets[1].move("hand:0", "side:1")
    expect(tab.slot("stock")).to_have_text("9Running out")
    expect(tab.hint).to_contain_text("runs out")


def test_a_rematch_starts_on_a_clean_table(dealt, new_tab):
    pair = dealt()
    heap_up(pair, 1)
    tab = new_tab(pair.host).open(pair.id)
    tab.tap("hand:0", "their-side:0")
    expect(tab.find(".spreading .selected")).to_have_count(1)
    pair.sockets[1].act("resign")
    pair.guest.post(f"/api/games/{pair.id}/rematch")
    tab.button("Rematch").click()
    expect(tab.find(".side .empty")).to_have_count(8)
    assert tab.find(".spreading, .selected, .target, dialog").count() == 0


FORESEE = """async ([views, moves]) => {
  const { foresee } = await moduleOf("rules/moves.js");
  const tried = (view) => moves.map(([from, to]) => [from, to, foresee(view, { from, to })]);
  return JSON.stringify(views.map((view) => tried(view).filter(([, , outcome]) => outcome)));
}"""


TEAMS = Rules(seats=4, partners=True, payoff=5, forced=("A", "2"))


@pytest.mark.parametrize(
    "rules",
    [
        Rules(payoff=8),
        Rules(payoff=5, centre_piles=4, jokers=True, wild_barred=("A", "7")),
        Rules(seats=3, payoff=5, forced=("2",)),
        TEAMS,
    ],
)
def test_the_page_foresees_every_move_as_the_engine_makes_it(rules, new_tab):
    games = random_game("foresight", rules)[:-1]
    kinds = "hand", "side", "partner_side", "centre"
    places = ["payoff", "partner_payoff", *(f"{kind}:{i}" for kind in kinds for i in range(4)), "hand:4"]
    tab = new_tab()
    tab.page.goto("/")
    moves = [(source, target) for source in places for target in places]
    foreseen = json.loads(tab.page.evaluate(FORESEE, [[view(game, game.turn) for game in games], moves]))

    assert games[-1].recycles
    assert not rules.partners or any(not game.players[game.turn].payoff for game in games)
    for game, outcomes in zip(games, foreseen, strict=True):
        assert {(source, target) for source, target, _ in outcomes} == set(legal_moves(game))
        for source, target, outcome in outcomes:
            after, events = play(game, source, target)
            assert outcome["events"] == [event for event in events if event["type"] != "draw"]
            assert outcome["view"] == without_news(view(after, game.turn), source, events)


FORESEE_UNDO = """async (cases) => {
  const { foreseeUndo } = await moduleOf("rules/moves.js");
  return JSON.stringify(JSON.parse(cases).map(([view, past]) => foreseeUndo(view, past)?.view ?? null));
}"""


@pytest.mark.parametrize("rules", [Rules(payoff=8), TEAMS])
def test_the_page_foresees_every_undo_as_the_engine_makes_it(rules, new_tab):
    whole = random_game("foresight", rules)[-1]
    game, past, cases, expected = deal(whole.seed, whole.rules), [], [], []
    for move in whole.moves[:-1]:
        game, events = play(game, *move)
        past += events
        seen = view(game, game.turn)
        cases.append([seen, past[-30:]])
        expected.append(view(undo(game)[0], game.turn) if seen["can_undo"] else None)
    tab = new_tab()
    tab.page.goto("/about")
    assert any(each and each["can_undo"] for each in expected)
    assert json.loads(tab.page.evaluate(FORESEE_UNDO, json.dumps(cases))) == expected


def without_news(seen, source, events):
    """Less what only the server can tell: the cards turned up or drawn, and the game's end."""
    if source.endswith("payoff"):
        owner = seen["you"] if source == "payoff" else (seen["you"] + 2) % 4
        seen["players"][owner]["payoff"]["top"] = None
    for draw in (event for event in events if event["type"] == "draw"):
        player = seen["players"][draw["seat"]]
        seen["stock"] += draw["count"]
        player["hand_count"] -= draw["count"]
        player["hand"] = player["hand"] and player["hand"][: player["hand_count"]]
    return seen | {"result": None}
