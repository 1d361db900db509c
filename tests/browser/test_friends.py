import re

from playwright.sync_api import expect

from browser.deals import SHORT
from browser.tabs import DESKTOP, HOME_NETWORK
from rig.clients import Pair, Player, both_move, play_on


def test_the_host_opens_their_own_invitation_and_two_sams_get_a_seat_each(node, new_tab):
    first, second = Player(node, "Sam"), Player(node, "Sam")
    game_id = first.new_game(opponent="friend", rules={"jokers": True})
    host, guest = new_tab(first), new_tab(second)
    for tab in host, guest:
        tab.page.goto(f"/g/{game_id}")
        expect(tab.find(".house")).to_contain_text("Jokers")
    expect(host.text("works only on this computer")).to_be_visible()
    assert host.button("Join").count() == 0
    host.page.wait_for_function("() => document.querySelector('.share img').naturalWidth > 0")
    assert first.state(game_id)["status"] == "waiting"

    guest.button("Join the game").click()
    for tab in host, guest:
        expect(tab.find(".yours .hand .card:not(.back)")).to_have_count(5)
    assert [player.state(game_id)["you"] for player in (first, second)] == [0, 1]


def test_join_clicked_twice_makes_one_player_and_takes_one_seat(node, new_tab):
    game_id = Player(node).new_game(opponent="friend")
    tab, posts = new_tab(), []
    tab.page.on("request", lambda request: request.method == "POST" and posts.append(request.url.rpartition("/")[2]))
    tab.page.goto(f"/g/{game_id}")
    tab.button("Join the game").dblclick()
    expect(tab.find(".yours .hand .card:not(.back)")).to_have_count(5)
    assert posts == ["players", "join"]


def test_a_withdrawn_invitation_tells_the_guest(node, new_tab):
    host, guest = new_tab(Player(node)), new_tab()
    host.page.goto(f"/g/{host.player.new_game(opponent='friend')}")
    guest.page.goto(f"/g/{host.game_id}")
    guest.button("Join the game").wait_for()
    host.button("Withdraw").click()
    expect(guest.text("The invitation was withdrawn")).to_be_visible()
    expect(host.button("New Game")).to_be_visible()
    assert host.player.get("/api/me")["games"] == []


def test_over_plain_http_the_link_is_copied_and_copied_shows_only_if_it_was(node, new_tab):
    player = Player(node)
    tab = new_tab(player, base_url=f"http://{HOME_NETWORK}:{node.port}")
    tab.page.goto(f"/g/{player.new_game(opponent='friend')}")
    tab.button("Copy link").click()
    expect(tab.page.get_by_role("status")).to_have_text("Copied")
    tab.page.evaluate("() => document.body.appendChild(document.createElement('textarea')).focus()")
    tab.press("ControlOrMeta+v")
    expect(tab.find("textarea")).to_have_value(tab.page.url)

    tab.page.evaluate("() => { document.execCommand = () => false }")
    tab.button("Copy link").click()
    expect(tab.page.get_by_role("status")).to_contain_text("copy it yourself")


def test_a_name_is_changed_and_stays_text(node, new_tab):
    name = "<b>Zo\u00eb</b> \u05e9\u05dc\u05d5\u05dd {pile} $&"
    tab = new_tab()
    tab.page.goto("/me")
    tab.button("Choose a name").press("Enter")
    field = tab.page.get_by_label("The name that others see")
    field.fill("   ")
    field.press("Enter")
    expect(tab.find("dialog [role=alert]")).to_contain_text("A name needs 1 to 32 characters")
    field.fill(name)
    field.press("Enter")
    expect(tab.find(".me bdi")).to_have_text(name)
    expect(tab.keep_safe().button("Use another device")).to_be_visible()  # a newcomer has their whole page now

    friend = Player(node)
    game_id = tab.player.new_game(opponent="friend")
    friend.join(game_id)
    expect(new_tab(friend).open(game_id).find(".theirs .bar bdi")).to_have_text(name)


def test_a_resignation_and_a_rematch_that_is_declined_then_agreed(node, new_tab):
    pair = Pair(node, rules=SHORT)
    both_move(*pair.sockets)
    host, guest = new_tab(pair.host).open(pair.id), new_tab(pair.guest).open(pair.id)
    host.button("Menu").click()
    host.button("Resign").click()
    host.button("Yes, resign").click()
    expect(host.find(".outcome")).to_have_text("Baraka wonYou resigned.")
    expect(guest.find(".outcome")).to_have_text("You won!Amani resigned.")

    host.button("Rematch").dblclick()
    guest.button("No, thanks").click()
    expect(host.text("Baraka does not want a rematch")).to_be_visible()
    guest.button("Rematch").click()
    guest.button("Take back the offer").wait_for()
    guest.button("See the table").click()
    expect(host.find(".rematch")).to_contain_text("Baraka wants a rematch")
    host.button("Rematch").dblclick()
    for tab in host, guest:
        expect(tab.page).not_to_have_url(re.compile(pair.id))
    assert [game["id"] for game in pair.host.get("/api/me")["games"]] == [host.game_id] == [guest.game_id]

    host.page.go_back()
    expect(host.page.get_by_role("link", name="Go to the rematch")).to_be_visible()


def test_a_spectator_who_arrives_at_turn_30_sees_every_side_pile_whole(node, new_tab):
    pair = Pair(node, seed="thirty", listed=True)
    play_on(*pair.sockets, level="medium", until=lambda state: state["turns"] == 30)
    state = pair.sockets[0].state
    assert state["turns"] == 30
    tab = new_tab(size=DESKTOP)
    tab.page.goto("/watch")
    tab.find(f'.stack a[href="/g/{pair.id}"]').click()
    tab.find(".game .table").wait_for()

    for prefix, player in zip(("", "their-"), state["players"], strict=True):
        for i, pile in enumerate(player["sides"]):
            tab.slot(f"{prefix}side:{i}").press("Enter")
            ranks = tab.find(".spreading .spread .rank").evaluate_all("all => all.map((rank) => rank.className.at(-1))")
            assert ranks == [card[0] for card in reversed(pile)]
            tab.press("Escape")
    expect(tab.find(".log li").filter(has_text="discarded")).to_have_count(29)
