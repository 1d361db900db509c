"""A walk through every screen, for whatever must hold on all of them."""

import json
from importlib.resources import files

from browser.deals import SHORT, heap_up, short_seed, squandered
from rig.clients import Pair, Player, play_on
from rig.days import crowd, race_on, settle, winning_moves
from rig.seeds import seed_with_hand
from spite_server.runtime.clock import MINUTE


class Tour:
    """Iterating gives each screen's name while it is on show. The tab starts without a player."""

    def __init__(self, tab, clock, language):
        self.tab, self.node, self.clock = tab, tab.node, clock
        self.words = json.loads(files("spite_web").joinpath(f"locales/{language}.json").read_text("utf-8"))

    def __iter__(self):
        for walk in self._first_visit, self._friends, self._strangers, self._daily, self._pages, self._coach:
            for name, ready in walk():
                self.tab.find(ready).first.wait_for(state="attached")
                yield name
                if name.startswith("sheet"):
                    self.tab.press("Escape")

    def _press(self, *keys):
        for key in keys:
            self.tab.button(self.words[key]).last.click()

    def _first_visit(self):
        tab = self.tab
        self.day = settle(self.node, self.clock.now())
        crowd(self.node, self.day, self.clock.now(), 4)
        tab.page.goto("/")
        yield "first visit", ".board .entries"
        self._press("house.title")
        yield "sheet of house rules", "dialog"
        self._press("tutorial.offer")
        yield "tutorial", ".pointed"
        self.player = tab.player
        self.player.call("PATCH", "/api/me", {"name": "Brisk Otter"})

    def _friends(self):
        tab, pair = self.tab, Pair(self.node, seed=short_seed(), rules=SHORT)
        tab.go(f"/g/{self.player.new_game(opponent='friend')}")
        yield "invitation", ".share"
        tab.go(f"/g/{pair.host.new_game(opponent='friend')}")
        yield "invited", ".duel"
        play_on(*pair.sockets)
        tab.go(f"/g/{pair.id}/replay?move=9")
        yield "replay", ".controls"
        self._press("menu.title")
        yield "sheet of a replay", "dialog"
        self._press("menu.title", "shuffle.title")
        yield "check the shuffle", ".finding"

        game_id = self.player.new_game(opponent="friend", seed=seed_with_hand("K"))
        pair.guest.join(game_id)
        pair.sockets = self.player.socket(game_id), pair.guest.socket(game_id)
        heap_up(pair, 6)
        tab.go(f"/g/{game_id}")
        tab.find("[data-presence]").wait_for()
        tab.tap("hand:0", "their-side:0")
        yield "spread", ".spreading"
        tab.press("Escape")
        for item in "rules.title", "log.title", "keys.title", "resign.title":
            self._press("menu.title", item)
            yield f"sheet {item}", "dialog"

    def _strangers(self):
        tab, other = self.tab, Player(self.node, "Quiet Heron")
        game_id = self.player.new_game(opponent="anyone")
        tab.go(f"/g/{game_id}")
        yield "search", ".searching"
        other.new_game(opponent="anyone")
        socket, own = other.socket(game_id), self.player.socket(game_id)
        Player(self.node).socket(game_id)
        if socket.state["turn"] == 1:
            socket.move("hand:0", "side:0")
        tab.find(".onlookers svg").wait_for()
        socket.send(type="say", phrase="good_luck")
        yield "clock", ".yours .clock"
        self._press("menu.title")
        yield "sheet of the menu", "dialog .phrases"
        own.my_turn()
        own.move("hand:0", "side:0")
        yield "their clock", ".theirs .clock"
        socket.act("resign")
        yield "rated result", ".rated .change"

    def _daily(self):
        tab, moves = self.tab, winning_moves()
        game_id = self.player.post("/api/daily")["id"]
        socket = self.player.socket(game_id)
        race_on(socket, moves, until=lambda state: state["turns"] > 30)
        self.clock.advance(6 * MINUTE)
        tab.go(f"/g/{game_id}")
        yield "race", ".rival"
        self._press("menu.title")
        yield "sheet of the race", "dialog .rival"
        race_on(socket, moves)
        tab.go(f"/g/{game_id}")
        yield "daily result", ".outcome p b"

    def _pages(self):
        for name, path, ready in [
            ("home", "/", ".home:has(.own .games):has(.entries)"),
            ("day", "/daily", ".entries"),
            ("streaks", "/leaderboards", ".entries"),
            ("watch", "/watch", ".watch:has(.table) .stack .games"),
            ("rules", "/rules", ".rules"),
            ("about", "/about", ".prose section"),
            ("missing", "/nowhere", ".duel"),
            ("link", "/link#code", ".danger"),
            ("own page", "/me", ".tallies"),
        ]:
            self.tab.go(path)
            yield name, ready
        for key in "me.change", "device.title", "erase.title":
            self._press(key)
            yield f"sheet {key}", "dialog"

    def _coach(self):
        tab, pair = self.tab, squandered(self.node)
        tab.go(f"/g/{self.player.new_game(seed=seed_with_hand('A'))}")
        self._press("bar.hint")
        yield "hint", ".pointed"
        tab.become(pair.guest)
        asked = []
        tab.page.route("**/review", lambda route: asked.append(route), times=1)
        tab.go(f"/g/{pair.id}/replay#review")
        yield "review in progress", ".working"
        asked[0].continue_()
        yield "review", ".mistake"
        tab.find(".mistake").first.click()
        yield "better line", ".lines"
