"""What the page says while the database is down, and how it carries on afterwards."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from rig.clients import both_move
from rig.databases import Postgres
from rig.rooms import Room


@pytest.fixture
def database():
    """A SQLite file that is locked can still be read."""
    with closing(Postgres().start()) as postgres:
        yield postgres


@pytest.mark.slow
def test_a_result_and_each_screen_say_what_waits_and_fill_in_by_themselves(database, start_node, new_tab):
    node = start_node(DATABASE_URL=database.new_database())
    room = Room([node])
    room.concede(0)
    room.score(1)
    game, sockets = room.sit_down()
    both_move(*sockets)
    table = new_tab(room.host, node).open(game)
    screens = {"/": ".own a", f"/r/{room.id}": ".match", "/me": ".tallies"}
    tabs = [new_tab(node=node, beside=table) for _ in screens]

    database.kill()
    sockets[1].act("resign")
    for tab, path in zip(tabs, screens, strict=True):
        tab.page.goto(path)
    expect(table.find(".result")).to_contain_text("This result is safe")
    for tab in tabs:
        expect(tab.find("#notice")).to_contain_text("Rooms, scores and past games are safe")
    expect(tabs[0].button("Play with friends")).to_be_visible()

    database.start()
    expect(table.find(".result .gain")).to_have_text("+5")
    expect(table.find(".result")).not_to_contain_text("This result is safe")
    for tab, filled in zip(tabs, screens.values(), strict=True):
        expect(tab.find(filled)).to_be_visible()
        expect(tab.find("#notice")).to_be_empty()
