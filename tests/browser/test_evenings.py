"""A club evening, in the hall."""

import pytest
from playwright.sync_api import expect

from browser.tabs import DESKTOP
from rig.clients import play_on
from rig.rooms import Club, Room, RoomNews
from rig.waiting import until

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
    expect(host.text("8 others are here now")).to_be_visible()
    for name in "Menu", "Start a club evening":
        host.button(name).click()

    for number in 1, 2, 3:
        host.button("Deal this round").click()
        expect(hall.find(".rounds")).to_have_text(f"Round {number} of 3")
        tables = room.host.get(path)["tables"]
        for tab, member in zip((host, guest), room.members, strict=False):
            (own,) = (table["game"] for table in tables if member.id in table["players"])
            tab.page.wait_for_url(f"**/g/{own}")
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


def test_a_phone_that_is_opened_in_mid_round_goes_to_its_table_even_from_the_projector(node, new_tab):
    club = Club([node], "AB")
    tab = new_tab(club.host)
    for path in "/", f"/r/{club.id}/projector":
        tab.page.goto(path)
        tab.page.wait_for_url(f"**/g/{club.evening()['tables'][0]['game']}")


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
