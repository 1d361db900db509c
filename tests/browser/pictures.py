"""Takes the README's screenshots. Run by scripts/pictures."""

import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from browser.tabs import DESKTOP, PHONE, Tab, launch
from rig import clients
from rig.nodes import Node
from spite_engine.cards import RUN, is_wild


def card_to_show(state):
    """A hand card that fits, on a table that has a little of everything."""
    hand, sides = state["players"][0]["hand"], [player["sides"] for player in state["players"]]
    tops = [pile[-1] for pile in state["centre"] if pile]
    busy = all(sum(map(len, piles)) > 6 for piles in sides) and sides[0].count([]) == 1
    if not (busy and len(hand) == 5 and len(tops) == 3 and sum(map(is_wild, tops)) == 1):
        return None
    needed = {RUN[len(pile)] for pile in state["centre"]}
    return next((f"hand:{i}" for i, card in enumerate(hand) if card[0] in needed), None)


def good_moment(player):
    while True:
        game_id = player.new_game(level="hard")
        socket = player.socket(game_id)
        while socket.my_turn():
            if place := card_to_show(socket.state):
                return game_id, place
            socket.play("medium")


def take_pictures(folder):
    with TemporaryDirectory() as data, closing(Node(Path(data))) as node, launch() as browser, clients.opened:
        player = clients.Player(node.start())
        game_id, place = good_moment(player)
        for name, size in {"phone": PHONE, "desktop": DESKTOP}.items():
            tab = Tab(browser, node, player, size=size).open(game_id)
            tab.find(".log li").first.wait_for(state="attached")
            tab.tap(place)
            tab.page.screenshot(path=folder / f"table-{name}.png", animations="disabled")


if __name__ == "__main__":
    take_pictures(Path(sys.argv[1]))
