"""Rooms, as a couple and a family use them."""

import json
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP, HOME_NETWORK, Wire
from rig.clients import Player, both_move
from rig.nodes import Clock
from rig.pushes import PushService
from rig.rooms import Room
from rig.waiting import until
from spite_server.pushes.store import of_player
from spite_server.runtime.clock import DAY


@pytest.mark.slow
def test_two_make_a_room_and_finish_a_match_over_a_restart_a_night_and_a_lost_browser(start_node, new_tab, tmp_path):
    clock = Clock(tmp_path)
    node = start_node(clock=clock)
    ruth, margaret = tabs = [new_tab(node=node), new_tab(node=node, size=DESKTOP)]
    ruth.page.goto("/")
    ruth.button("Play with friends").click()
    ruth.page.get_by_label("Your name").fill("Ruth")
    ruth.text("More rules").click()
    ruth.page.get_by_label("Cards in a pay-off pile").select_option("5")
    ruth.page.get_by_label("Fewest cards wins").check()
    ruth.page.get_by_label("3 days").check()
    ruth.button("Make our room").dblclick()
    link = ruth.page.get_by_label("link", exact=False).and_(ruth.find("input")).input_value()
    assert ruth.page.url == link
    margaret.page.goto(link)
    expect(margaret.find("h1")).to_have_text("Ruth invites you to play")
    (room,) = ruth.player.get("/api/me")["rooms"]
    assert room["size"] == 1
    ruth.player.call("PATCH", f"/api/rooms/{room['id']}", {"match_to": 11})  # a win scores 6 to 10, and a resignation 5
    margaret.page.get_by_label("Your name").fill("Margaret")
    margaret.button("Join the game").click()

    def play(game, until=lambda state: False):
        sockets = [tab.player.socket(game) for tab in tabs]
        by_seat = {socket.state["you"]: (tab, socket) for tab, socket in zip(tabs, sockets, strict=True)}
        while not (sockets[0].state["result"] or until(sockets[0].state)):
            tab, socket = by_seat[sockets[0].state["turn"]]
            tab.play(socket)
            for each in sockets:
                each.reach(socket.v)
        return sockets[0].state

    game = ruth.game_id
    expect(ruth.find(".clock")).to_have_text("3 d")
    mover = tabs[play(game, until=lambda state: state["turns"] > 1)["turn"]]
    for tab in tabs:
        tab.page.goto("about:blank")
    node.stop()
    clock.advance(DAY)
    node.start()
    for tab in tabs:
        tab.page.goto("/")
        tab.find(".own a").click()
        if tab is not mover and not tab.player.state(game)["result"]:
            tab.link("See the table").click()
    won = play(game)["result"]["winner"]
    winner, loser = tabs[won], tabs[1 - won]
    expect(winner.find(".result .why")).to_contain_text("5 for the win")
    points = int(winner.find(".result .gain").text_content())
    expect(winner.find(".result .match h2")).to_have_text(re.compile(f"^{11 - points} more points? wins? the match"))

    loser.link("Our room").last.click()
    loser.button("Get my code").click()
    code = loser.find(".keepsake code").text_content()
    loser.context.clear_cookies()
    tabs[1 - won] = loser = new_tab(node=node)
    loser.page.goto(link)
    loser.link("Already a member?").click()
    loser.page.get_by_label("Link or code").fill(code.lower())
    loser.button("Continue").click()
    loser.button("Use this device").click()
    loser.find(".room-tabs").wait_for()
    loser.go("/")
    expect(loser.find(".own a")).to_contain_text("Wins: 0\u20131")

    winner.button("Deal the next game").click()
    expect(loser.find(".own a")).to_contain_text("Sit down")
    loser.find(".own a").click()
    loser.button("Sit down").click()
    expect(winner.page).to_have_url(re.compile(loser.game_id))
    both_move(*(tab.player.socket(loser.game_id) for tab in tabs))
    loser.player.socket(loser.game_id).act("resign")
    expect(winner.find(".result .match h2")).to_have_text("You win match 1!")
    expect(loser.find(".result .gold")).to_have_text("Start a new match")
    winner.link("Our room").last.click()
    expect(winner.find(".proud .points b")).to_have_text(["2", "0"])
    expect(winner.find(".proud .running")).to_have_text("Match 2 · Matches won 1\u20130")
    winner.link("Score book").click()
    winner.choose("You won")
    winner.link("Watch the replay").click()
    expect(winner.page).to_have_url(re.compile(f"{game}/replay"))


def test_someone_on_the_way_to_wait_in_the_room_is_taken_to_a_game_that_began_meanwhile(node, new_tab):
    room = Room([node], ["Amani", "Baraka"])
    game, tab, asked = room.deal(room.host), new_tab(room.host), []
    tab.page.route("**/bundles/rooms.js", lambda route: asked.append(route), times=1)
    tab.page.goto(f"/g/{game}")
    until(lambda: "/r/" in tab.page.evaluate("location.pathname") and asked)
    room.deal(room.members[1])
    asked[0].continue_()
    assert tab.game_id == game


@pytest.mark.slow
def test_a_note_is_whole_text_in_the_room_and_at_its_table_and_only_for_members(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku"])
    game = room.deal(*room.members[:2])
    room.members[1].socket(game)  # or the bar may have to say that the player to move is away
    writer, outsider = new_tab(room.members[2]).enter(room), new_tab(Player(node), size=DESKTOP).open(game)
    seated = new_tab(room.host, size=DESKTOP).open(game)
    for text in "<b>a</b> \u2068{name} https://example.org", "\u202eكيف عيشك", "🦓" * 280:
        writer.choose("Menu", "Write a note")
        writer.find("textarea").fill(text)
        writer.press("Escape")
        writer.choose("Menu", "Write a note")  # the draft is still there
        writer.button("Send").last.click()
        for tab in writer, seated:
            expect(tab.find(".written").first).to_have_text(text)
        assert writer.page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    expect(seated.find(".bubble")).to_contain_text("Chiku: 🦓")
    assert (writer.find(".written *").count(), outsider.find(".written, .room-panel").count()) == (0, 0)

    seated.button("Notes").click()
    seated.button("Delete this note").first.click()
    expect(writer.find(".written").first).to_contain_text("عيشك")
    writer.link("Amani and Baraka").click()
    writer.find(".table").wait_for()  # until then, Menu is the room's
    writer.button("Menu").first.click()
    expect(writer.find("dialog .written")).to_contain_text("عيشك")


def test_the_host_runs_the_room_and_a_member_sees_it_happen(node, new_tab):
    room = Room([node], ["Amani", "Baraka", "Chiku"])
    room.members.pop()
    room.concede(1)
    host, guest = (new_tab(member).enter(room) for member in room.members)
    expect(host.text("Baraka is here. Ready to play?")).to_be_visible()
    guest.hide()
    expect(host.text("Nobody else is here now")).to_be_visible()
    guest.hide(False)

    host.choose("Menu", "Rename the room")
    host.page.get_by_label("The room\u2019s name").fill("Sunday four")
    host.press("Enter")
    expect(guest.find("h1")).to_have_text("Sunday four")
    host.choose("Menu", "Our rules")
    for label in "Quick", re.compile(r"^2\+2$"), "60 s", "100":
        host.page.get_by_label(label).check()
    host.button("Save").click()
    guest.choose("Menu", "Our rules")
    expect(guest.find("dialog")).to_contain_text("Quick · 2+2 players · 60 s a turn")
    guest.press("Escape")
    expect(guest.find(".match .points b")).to_have_text(["1", "0", "0"])
    host.choose("Menu", "Seasons and club nights", "New season", "Start")
    expect(guest.find(".match .points b")).to_have_text(["0"] * 3)

    host.link("People").click()
    host.page.get_by_label("Lock the room").check()
    host.choose("Baraka")
    host.page.get_by_label("Co-host").check()
    guest.link("People").click()
    expect(guest.page.get_by_label("Lock the room")).to_be_checked()
    guest.choose("Amani")
    expect(guest.find("dialog .body button")).to_have_text(["Ask for a game"])
    host.choose("Remove", "Remove")
    expect(guest.text("The host has removed you")).to_be_visible()
    outsider = new_tab()
    outsider.page.goto(f"/r/{room.id}")
    expect(outsider.text("This room is locked")).to_be_visible()
    host.choose("Chiku", "Make host", "Make host")
    expect(host.button("Chiku")).to_contain_text("Host")
    host.choose("Menu", "Leave the room", "Leave the room")
    host.button("New Game").wait_for()
    assert host.player.get("/api/me")["rooms"] == []


def test_a_room_says_when_it_is_not_live_its_seats_follow_the_rules_and_back_leads_to_it(node, new_tab):
    room = Room([node], rules={"seats": 4, "partners": True})
    room.deal()
    tab = new_tab(room.host)
    wire = Wire(tab, "me")
    tab.enter(room)
    wire.cut()
    expect(tab.find("#notice")).to_have_text("Reconnecting…")
    wire.mend()
    expect(tab.find("#notice")).to_be_empty()
    for rules, headings in ({"seats": 4}, 0), ({"seats": 4, "partners": True}, 2):
        room.host.call("PATCH", room.path, {"rules": rules})
        expect(tab.find(".seats > b")).to_have_count(headings)
    for free in 2, 1:
        expect(tab.button("Add a CPU")).to_have_count(free)
        tab.button("Add a CPU").first.click()
    tab.find(".table").wait_for()
    tab.page.go_back()
    expect(tab.find(".room")).to_contain_text("Game in play")


def test_the_next_game_names_who_is_awaited_and_someone_removed_at_the_table_is_told(node, new_tab):
    room = Room([node])
    game = room.concede(1)
    host, guest = (new_tab(member).open(game) for member in room.members)
    host.button("Deal the next game").click()
    expect(host.find(".filling h2")).to_have_text("Waiting for Baraka")
    expect(host.find(".share")).to_be_hidden()
    guest.button("Sit down").click()
    expect(guest.find(".result")).to_have_count(0)  # the last game's table lies under it
    for tab in host, guest:
        tab.find(".table").wait_for()
    guest.button("Menu").first.click()
    guest.link("Our room").wait_for()
    room.host.call("DELETE", f"{room.path}/members/{room.view()['members'][1]['id']}")
    expect(guest.find("dialog .room-panel")).to_contain_text("You are no longer in this game")
    room.host.socket(host.game_id).act("resign")
    expect(guest.find(".result .gold")).to_have_text("Home")


def test_home_lists_three_with_your_turn_first(node, new_tab):
    room = Room([node])
    game, sockets = room.sit_down()
    waiter = room.members[1 - sockets[0].state["turn"]]
    for _ in range(4):
        waiter.post("/api/rooms")
    tab = new_tab(waiter)
    tab.page.goto("/")
    expect(tab.find(".own a")).to_have_count(3)
    sockets[sockets[0].state["turn"]].move("hand:0", "side:0")
    expect(tab.find(".own a").first).to_have_attribute("href", f"/g/{game}")
    expect(tab.find(".own .badge")).to_be_in_viewport()
    tab.button("All 5").click()
    expect(tab.find(".own a")).to_have_count(5)


SUBSCRIBES_AS = """{
  let own = null;
  PushManager.prototype.getSubscription = async () => own;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.serverKey = applicationServerKey;
    const json = %s;
    return (own = { ...json, toJSON: () => json, unsubscribe: async () => (own = null) });
  };
}"""
# Chromium drops a notification that is on its way when the list is asked for.
NOTE_SHOWN = """() => {
  const show = registration.showNotification.bind(registration);
  self.shown = [];
  registration.showNotification = (title, options) => show(title, options).then(() => shown.push(title));
}"""
TAP = """async () => {
  const [notification] = await registration.getNotifications({ tag: "%s" });
  return new Promise((opened) => {
    clients.openWindow = opened; // the real one needs a real tap
    dispatchEvent(Object.assign(new NotificationEvent("notificationclick", { notification }), { waitUntil() {} }));
  });
}"""


@pytest.mark.notifications
def test_the_switch_subscribes_and_the_service_worker_shows_every_push_and_opens_its_game(start_node, new_tab):
    """Only the browser's own link to its maker's service is stood in for."""
    with closing(PushService()) as service:
        node, browser = start_node(SPITE_PUSH_SERVICES=service.origin), service.browser()
        room, script = Room([node]), SUBSCRIBES_AS % json.dumps(browser.subscription)
        allowed = {"permissions": ["notifications"], "service_workers": "allow"}
        tab = new_tab(room.members[1], node=node, script=script, locale="sw", **allowed).enter(room)
        tab.choose("Menyu")
        with tab.page.expect_response("**/api/me/push"):
            tab.page.get_by_role("switch").click()
        expect(tab.find(".tell :checked:enabled")).to_be_visible()
        browser.server_key = tab.page.evaluate("serverKey")
        tab.go("/")
        until(lambda: not room.view()["members"][1]["here"])
        game = room.deal(room.host)
        push = browser.next()

    (worker,) = tab.context.service_workers
    protocol, registrations = tab.context.new_cdp_session(tab.page), []
    protocol.on("ServiceWorker.workerRegistrationUpdated", lambda told: registrations.extend(told["registrations"]))
    protocol.send("ServiceWorker.enable")
    until(lambda: tab.page.evaluate("1") and registrations)
    to = {"origin": node.url, "registrationId": registrations[0]["registrationId"]}
    worker.evaluate(NOTE_SHOWN)
    for tag in "a", "b", "c", game:
        protocol.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(push | {"tag": tag})})
    until(lambda: worker.evaluate("shown") == ["Mchezo unakusubiri"] * 4)
    assert worker.evaluate(TAP % game) == f"/g/{game}"
    tab.go(f"/g/{game}")
    tab.button("Keti").wait_for()
    tab.choose("Menyu")

    with tab.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        tab.page.get_by_role("switch").click()
    with node.database() as db:
        assert of_player(db, room.members[1].id) == []


def test_where_pushes_cannot_work_the_switch_says_why(node, new_tab):
    room = Room([node])
    iphone = "delete window.PushManager; navigator.standalone = false;"
    for options, why in (
        ({"base_url": f"http://{HOME_NETWORK}:{node.port}"}, "HTTPS"),
        ({"script": iphone}, "Home Screen"),
    ):
        tab = new_tab(room.host, **options).enter(room)
        tab.choose("Menu")
        expect(tab.find(".tell")).to_contain_text(why)
        expect(tab.page.get_by_role("switch")).to_be_disabled()


def test_a_device_that_is_signed_out_is_told(node, new_tab):
    player = Player(node, "Amani")
    first, second = new_tab(player), new_tab()
    second.page.goto(player.post("/api/me/links")["url"])
    second.button("Use this device").click()
    second.find(".safekeeping").wait_for()
    first.page.goto("/me")
    first.keep_safe().button("Your devices").click()
    expect(first.find("dialog li b")).to_have_text(["A device or program", "Linux, Chrome"])
    for _ in range(2):
        first.button("Sign out the others").last.click()
    expect(first.text("No other device plays as you")).to_be_visible()
    expect(second.find("#alerts")).to_contain_text("signed out")
