import pytest
from playwright.sync_api import expect

from browser.deals import SHORT, short_seed, slip_in
from browser.tabs import DESKTOP, HOME_NETWORK, PHONE_WIDE
from rig.clients import Player


def choose_a_short_game(tab):
    slip_in(tab, short_seed())
    tab.page.goto("/")
    tab.button("House rules").click()
    tab.text("More rules").click()
    tab.page.get_by_label("Cards in a pay-off pile").select_option("5")
    tab.button("Done").click()


def test_a_newcomer_beats_the_cpu_by_clicks_in_an_old_browser_over_plain_http_and_has_a_rematch(node, new_tab):
    lacking = "Array.prototype.at", "String.prototype.at", "window.structuredClone", "AbortSignal.timeout"
    old_browser = "; ".join(f"delete {name}" for name in lacking)
    tab = new_tab(base_url=f"http://{HOME_NETWORK}:{node.port}", reduced_motion="no-preference", script=old_browser)
    choose_a_short_game(tab)
    assert tab.page.evaluate("() => [navigator.clipboard, crypto.subtle, crypto.randomUUID]") == [None] * 3
    tab.page.get_by_label("Easy").check()
    tab.button("New Game").click()
    game_id = tab.game_id
    socket = tab.player.socket(game_id)
    while socket.my_turn():
        tab.play(socket)

    assert socket.state["players"][1]["cpu"] == "easy"
    expect(tab.find(".outcome")).to_have_text("You won!You played your last pay-off card.")
    tab.button("Rematch").dblclick()
    expect(tab.slot("payoff")).to_contain_text("5left")
    assert [game["id"] for game in tab.player.get("/api/me")["games"]] == [tab.game_id] != [game_id]


@pytest.mark.slow
def test_two_browsers_play_each_other_while_a_third_watches(node, new_tab):
    player = Player(node)
    host, guest, spectator = new_tab(player), new_tab(size=PHONE_WIDE), new_tab(size=DESKTOP)
    host.page.goto(f"/g/{player.new_game(opponent='friend', seed=short_seed(), rules=SHORT)}")
    link = host.page.get_by_label("The game\u2019s link").input_value()
    guest.page.goto(link)
    spectator.page.goto(link)
    spectator.button("Join the game").wait_for()
    guest.button("Join the game").click()
    for tab in host, guest:
        expect(tab.find(".yours .hand .card:not(.back)")).to_have_count(5)
    expect(spectator.find(".hand .card.back")).to_have_count(10)

    sockets = [tab.player.socket(host.game_id) for tab in (host, guest)]
    while not sockets[0].state["result"]:
        seat = sockets[0].state["turn"]
        (host, guest)[seat].play(sockets[seat])
        sockets[1 - seat].reach(sockets[seat].v)
        assert spectator.find(".hand .card:not(.back)").count() == 0

    name = sockets[0].state["players"][0]["name"]
    expect(host.find(".outcome h2")).to_have_text("You won!")
    for tab in guest, spectator:
        tab.hide()  # a hidden tab catches up at once
        expect(tab.find(".outcome h2")).to_have_text(f"{name} won")
    assert spectator.shown()["centre:0"] == host.shown()["centre:0"] == guest.shown()["centre:0"]


@pytest.mark.parametrize("way", ["drag", "keys"])
@pytest.mark.slow
def test_a_whole_game_without_a_tap(way, node, new_tab):
    player = Player(node)
    game_id = player.new_game(level="easy", seed=short_seed(), rules=SHORT)
    tab, socket = new_tab(player).open(game_id), player.socket(game_id)
    tab.skip = lambda: tab.press("Escape")
    while socket.my_turn():
        tab.play(socket, by=getattr(tab, way))
    expect(tab.find(".outcome h2")).to_have_text("You won!")
