"""A club evening, in the hall."""

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP
from rig.clients import play_on
from rig.rooms import Club, Room, RoomNews
from rig.waiting import until
from spite_server.runtime.clock import MINUTE

NAMES = ["Amina", "Joseph", "Margaret", "Baraka", "Ruth", "Neema", "Peter", "Walter", "Zawadi"]


@pytest.mark.slow
def test_nine_players_finish_three_rounds_while_the_projector_follows_and_a_node_is_killed(start_node, new_tab):
    node, doomed = start_node(), start_node()
    room = Room([node, doomed], NAMES, name="Thursday Club", rules={"payoff": 5})
    by_id, path = {member.id: member for member in room.members}, f"{room.path}/evening"
    host, guest, hall = (
        new_tab(room.host, node=node),
        new_tab(room.members[1], node=doomed),
        new_tab(room.host, node=node, size=DESKTOP),
    )
    hall.page.goto(f"/r/{room.id}/projector")
    for tab in host, guest:
        tab.page.goto(f"/r/{room.id}")
    for member in room.members[2:]:
        RoomNews(member.at(node), room.id)
    expect(host.text("8 others are here")).to_be_visible()
    host.choose("Menu", "Seasons and club nights", "Start a club evening")

    for number in 1, 2, 3:
        host.button("Deal this round").click()
        expect(hall.find(".rounds")).to_have_text(f"Round {number} of 3")
        tables = room.host.get(path)["tables"]
        for tab, member in zip((host, guest), room.members, strict=False):
            (own,) = (table["game"] for table in tables if member.id in table["players"])
            tab.page.wait_for_url(f"**/g/{own}")
            expect(tab.find(".outcome")).to_have_count(0)  # the last round's table stays until the new one has come
        expect(hall.find(".hall-seat strong")).to_have_count(10)
        if number == 2:
            doomed.kill()
            doomed.start()
        for table in tables:
            sockets = {who: by_id[who].socket(table["game"]) for who in table["players"] if who}
            play_on(
                *sockets.values(), until=lambda state, who=table["players"]: who[state["turn"]] == room.members[1].id
            )
            if (own := sockets.get(room.members[1].id)) and not own.state["result"]:
                guest.play(own)
                for socket in sockets.values():
                    socket.reach(own.v)
            play_on(*sockets.values())
        expect(hall.find(".club-table.finished")).to_have_count(5)
        host.link("Back to the evening").click()
        if number < 3:
            host.button(f"Start round {number + 1}").click()

    standings = until(lambda: (evening := room.host.get(path))["status"] == "over" and evening["standings"])
    expect(hall.find(".standings tbody th")).to_have_text([each["name"] for each in standings])
    expect(hall.find(".time-left")).to_have_text("Final standings")
    assert (hall.find(".card, a, button").count(), room.view()["played"]) == (0, 15)
    host.button("Standings").click()
    with host.page.expect_download() as download:
        host.link("Download as a spreadsheet").click()
    assert standings[0]["name"] in download.value.path().read_text("utf-8-sig").splitlines()[1]


def test_the_projector_turns_its_pages_and_a_table_hears_the_bell(node, new_tab):
    club = Club([node], [f"Player {number}" for number in range(12)])
    hall = new_tab(club.host, size=(1920, 1200))
    hall.page.clock.install()
    hall.page.goto(f"/r/{club.id}/projector")
    expect(hall.find(".standings tbody tr")).to_have_count(9)
    assert hall.find(".screenful").bounding_box() == {"x": 0, "y": 60, "width": 1920, "height": 1080}
    hall.page.clock.fast_forward(10_000)
    expect(hall.find(".club-table .legend b")).to_have_text(["Table 6"])
    expect(hall.find(".scan img")).to_be_visible()

    table = club.evening()["tables"][0]
    socket = next(each for each in club.sockets(table) if each.state["turn"] == each.state["you"])
    tab = new_tab(club.by_id[table["players"][socket.state["you"]]]).open(table["game"])
    expect(tab.find(".clock")).to_contain_text(":")
    club.host.call("DELETE", f"{club.evening_path}/time")
    expect(tab.hint).to_contain_text("last")
    socket.until(lambda state: state.get("last_turn"))
    socket.move("hand:0", "side:0")
    expect(tab.find(".outcome")).to_contain_text("The time was up")


def test_the_projector_of_a_locked_room_invites_nobody_and_counts_the_players_that_it_lists(node, new_tab):
    club = Club([node], "ABCD")
    club.concede_round()
    club.host.post(f"{club.evening_path}/next", {"players": list(club.by_id)[:2]})
    hall = new_tab(club.host, size=DESKTOP)
    hall.page.goto(f"/r/{club.id}/projector")
    expect(hall.find(".banner")).to_contain_text("2 players")
    club.concede_round()
    expect(hall.find(".time-left")).to_have_text("Final standings")
    expect(hall.find(".banner")).to_contain_text("4 players")
    expect(hall.find(".scan")).to_contain_text("Scan to join")
    club.host.call("PATCH", club.path, {"locked": True})
    expect(hall.find(".scan")).to_have_text("The room is lockedOnly its members can come in.")


def test_a_member_starts_the_next_round_once_the_host_has_gone_silent(timed_node, clock, new_tab):
    club = Club([timed_node], "ABC")
    club.concede_round()
    tab = new_tab(club.members[1], timed_node).enter(club)
    expect(tab.text("The round is over")).to_be_visible()
    clock.advance(11 * MINUTE)
    expect(tab.text("the host is away. Anyone can start the next.")).to_be_visible()
    for name in "Start round 2", "Deal this round":
        tab.button(name).click()
    tab.find(".table").wait_for()


def test_a_draw_is_half_a_win_someone_who_left_is_marked_and_the_game_is_the_evenings(node, new_tab):
    club = Club([node], ["Amani", "Baraka"], rounds=1)
    club.host.call("DELETE", f"{club.evening_path}/time")
    mover = next(each for each in club.sockets(club.evening()["tables"][0]) if each.state["turn"] == each.state["you"])
    mover.until(lambda state: state.get("last_turn"))
    mover.move("hand:0", "side:0")
    club.evening("over")
    club.members[1].call("DELETE", f"{club.path}/members/{club.members[1].id}")
    tab = new_tab(club.host).enter(club)
    expect(tab.find(".standings tbody tr")).to_have_count(2)
    assert sorted(tab.find(".standings tbody tr").all_text_contents()) == ["1Baraka (left)½0", "1You½0"]
    tab.go("/me")
    expect(tab.find(".tallies tr", has_text="Club evening")).to_have_text("Club evening001")
    expect(tab.find(".games li")).to_contain_text("Club evening")


def test_a_phone_opened_in_mid_round_goes_to_its_table_and_a_round_is_lengthened_only_so_far(node, new_tab):
    club = Club([node], "AB")
    for minutes in 60, 60, 60, 60, 60, 35:
        club.host.post(f"{club.evening_path}/time", {"minutes": minutes})
    tab = new_tab(club.host)
    for path in "/", f"/r/{club.id}/projector":
        tab.page.goto(path)
        tab.page.wait_for_url(f"**/g/{club.evening()['tables'][0]['game']}")
    tab.find(".clock.round").wait_for()
    tab.go(f"/r/{club.id}")
    tab.button("Add 5 minutes").click()
    expect(tab.button("Add 5 minutes")).to_have_count(0)


def test_the_spreadsheet_is_split_as_the_devices_region_expects_whatever_the_pages_language(node, new_tab):
    club = Club([node], "AB", rounds=1)
    club.concede_round()
    tab = new_tab(club.host).enter(club)
    regions = {"de-DE": ";", "en-FR": ";", "de-CH": ";", "fr-CA": ";", "pt": ";", "en-CA": ",", "es-MX": ",", "": ","}
    for tag, separator in regions.items():
        tab.page.evaluate("value => Object.defineProperty(navigator, 'language', { value, configurable: true })", tag)
        tab.button("Standings").click()
        with tab.page.expect_download() as download:
            tab.link("Download as a spreadsheet").click()
        assert download.value.path().read_text("utf-8-sig").startswith(f"Place{separator}Name{separator}"), tag
        tab.press("Escape")
