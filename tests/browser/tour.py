"""A walk through every screen, for whatever must hold on all of them."""

import json
from importlib.resources import files
from types import SimpleNamespace

from browser.deals import PARTNERS, SHORT, heap_up, short_seed, squandered
from browser.tabs import await_count
from rig.clients import Pair, Player, both_move, play_on
from rig.days import crowd, race_on, settle, winning_moves
from rig.seeds import seed_where, seed_with_hand
from spite_engine import Rules, preset, view
from spite_engine.puzzles import shipped, solution
from spite_server.runtime.clock import DAY, MINUTE

LONGEST_NAME = "Wolfeschlegelsteinhausenbergdorf"


class Tour:
    """Iterating gives each screen's name while it is on show. The tab starts without a player."""

    def __init__(self, tab, clock, language):
        self.tab, self.node, self.clock = tab, tab.node, clock
        self.words = json.loads(files("spite_web").joinpath(f"locales/{language}.json").read_text("utf-8"))

    def __iter__(self):
        games = self._friends, self._long_game, self._timed_game, self._larger_table, self._strangers, self._daily
        rest = self._one_device, self._six_seats, self._puzzles, self._pages, self._coach
        for walk in self._first_visit, *games, self._room, self._book, self._evening, *rest:
            for name, ready in walk():
                self.tab.find(ready).first.wait_for(state="attached")
                yield name
                if name.startswith("sheet"):
                    self.tab.press("Escape")

    def _press(self, *keys):
        for key in keys:
            self.tab.button(self.words[key]).last.click()

    def _sit_down(self, name, **body):
        """At a game with a friend of that name. This player's socket comes first, as a Pair's host's does."""
        friend, game_id = Player(self.node, name), self.player.new_game(opponent="friend", **body)
        friend.join(game_id)
        return SimpleNamespace(id=game_id, friend=friend, sockets=(self.player.socket(game_id), friend.socket(game_id)))

    def _first_visit(self):
        tab = self.tab
        self.day = settle(self.node, self.clock.now())
        crowd(self.node, self.day, self.clock.now(), 4)
        tab.page.goto("/")
        yield "first visit", ".board .entries"
        self._press("house.title")
        yield "presets", "dialog .tiles"
        tab.find("summary", has_text=self.words["house.more"]).click()
        yield "sheet of house rules", "dialog [open]"
        self._press("language")
        yield "sheet of languages", ".languages"
        self._press("tutorial.offer")
        yield "tutorial", ".pointed"
        self.player = tab.player
        self.player.call("PATCH", "/api/me", {"name": "Nimble Tortoise"})

    def _friends(self):
        tab, pair = self.tab, Pair(self.node, seed=short_seed(), rules=SHORT)
        pair.host.call("PATCH", "/api/me", {"name": LONGEST_NAME})
        tab.go(f"/g/{self.player.new_game(opponent='friend')}")
        yield "invitation", ".share"
        tab.go(f"/g/{pair.host.new_game(opponent='friend')}")
        yield "invited", ".invitation .gold.big"
        tab.go(f"/g/{pair.id}")
        yield "watching a long name", "[data-presence]"
        play_on(*pair.sockets)
        tab.go(f"/g/{pair.id}")  # or each move would be shown in its time
        yield "result of a long name", ".result .chart svg"
        tab.go(f"/g/{pair.id}/replay?move=9")
        yield "replay of a long name", ".controls"
        self._press("menu.title")
        yield "sheet of a replay", "dialog"
        self._press("menu.title", "shuffle.title")
        yield "check the shuffle", ".finding"

    def _long_game(self):
        rules = {"payoff": 26, "centre_piles": 4}
        tab, pair = self.tab, self._sit_down("Gentle Mongoose", seed=seed_with_hand("K", **rules), rules=rules)
        own, theirs = pair.sockets
        heap_up(pair, 18)
        tab.go(f"/g/{pair.id}")
        yield "low stock", ".table:has([data-presence]) .stock.low"
        tab.tap("hand:0", "their-side:0")
        yield "their pile spread", ".spreading"
        tab.press("Escape")
        for item in "rules.title", "log.title", "keys.title", "resign.title":
            self._press("menu.title", item)
            yield f"sheet {item}", "dialog"
        tab.context.set_offline(True)
        yield "offline", ".troubled"
        tab.context.set_offline(False)

        own.move("hand:0", "side:0")
        theirs.connection.close()
        yield "opponent offline", ".theirs.lit[data-presence=offline]"
        pair.friend.socket(pair.id).act("resign")
        pair.friend.post(f"/api/games/{pair.id}/rematch")
        yield "rematch offered", ".rematch .plain"
        self._press("result.table")
        yield "table after the end", "body:not(:has(dialog[open]))"
        tab.go(f"/g/{pair.id}/replay?move=9")
        yield "replay", ".controls"

    def _timed_game(self):
        """The clock takes room from whatever else the bar has to say."""
        seed = seed_where(lambda game: game.turn == 1 and view(game, 0)["players"][0]["payoff"]["top"][0] == "A")
        tab, pair = self.tab, self._sit_down("Gentle Mongoose", seed=seed, turn_seconds=600)
        own, theirs = pair.sockets
        tab.go(f"/g/{pair.id}")
        theirs.connection.close()
        yield "opponent offline on the clock", ".theirs[data-presence=offline] .clock"
        self.clock.advance(4 * MINUTE)
        tab.wake()
        yield "claim", ".bar .solid:visible"

        theirs = pair.friend.socket(pair.id)
        own.reach(theirs.move("hand:0", "side:0")["v"])
        for _ in range(2):
            self.clock.set(own.state["deadline"])
            theirs.my_turn()
            own.reach(theirs.move("hand:0", "side:0")["v"])
        tab.go(f"/g/{pair.id}")
        yield "last chance", ".clock.urgent"
        tab.tap("hand:0", "side:1")
        yield "discard warning", ".bar .solid:visible"
        tab.tap("payoff", "side:2")
        yield "refusal", ".refused"
        tab.slot("side:0").press("s")
        yield "own pile spread", ".spreading"
        own.act("resign")
        yield "lost", ".result .chart svg"

    def _larger_table(self):
        rules = PARTNERS | {"forced": ["A"]}
        game_id = self.player.new_game(
            opponent="friend", rules=rules, seed=seed_with_hand("5A", **rules), turn_seconds=600
        )
        tab, friends = self.tab, [Player(self.node, name) for name in ("Gentle Mongoose", LONGEST_NAME)]
        friends[0].join(game_id)
        self.player.post(f"/api/games/{game_id}/cpu", {"seat": 3})
        tab.go(f"/g/{game_id}")
        yield "filling seats", ".chair.free"
        friends[1].join(game_id)
        own, partner = self.player.socket(game_id), friends[1].socket(game_id)
        tab.find(".shared .clock").wait_for()
        tab.tap("hand:0", "side:0")
        yield "forced card", ".refused"
        tab.tap("their-payoff")
        yield "opened seat", ".seat-opened"
        tab.press("Escape")
        play_on(own, until=lambda state: state["turn"] == 1)
        tab.find(".theirs[data-presence=offline] .clock").wait_for()
        self.clock.advance(4 * MINUTE)
        tab.wake()
        yield "stand-in offered", ".bar .solid:visible"
        own.act("resign")
        yield "sheet of a lost seat", "dialog .gold"
        partner.sync()
        partner.act("resign")
        friends[0].socket(game_id).act("resign")
        yield "result of partners", ".result .chart svg"

        game_id = self.player.new_game(level="easy", rules={"seats": 4, "payoff": 5}, seed="four")
        self.player.socket(game_id).play_out()
        tab.go(f"/g/{game_id}")
        yield "result of four", ".result .chart svg"
        tab.go(f"/g/{game_id}/replay?move=19")
        yield "replay of four", ".replay .shared"

    def _strangers(self):
        tab, other = self.tab, Player(self.node, "Gentle Mongoose")
        waiting = other.new_game(opponent="anyone")
        other.socket(waiting)
        tab.go("/")
        yield "someone waits", ".emblem .badge:not(:empty)"
        other.post(f"/api/games/{waiting}/withdraw")
        game_id = self.player.new_game(opponent="anyone")
        tab.go(f"/g/{game_id}")
        yield "search", ".searching"
        tab.go(f"/g/{self.player.new_game()}")
        self._press("menu.title")
        yield "sheet of the menu during a search", "dialog .waiting"
        self.player.socket(tab.game_id).my_turn()
        self._press("bar.hint")
        yield "sheet before a hint", "dialog .danger"
        own = self.player.socket(game_id)
        await_count(self.node, game_id)  # which also leaves someone watching
        other.new_game(opponent="anyone")
        socket = other.socket(game_id)
        own.reach(socket.v)
        tab.page.wait_for_url(f"**/g/{game_id}")
        # A game counts only once both have moved.
        play_on(own, socket, until=lambda state: state["turns"] > 2 and state["turn"] == 0)
        tab.find(".onlookers svg").wait_for()
        socket.send(type="say", phrase="good_luck")
        yield "clock", ".yours .clock"
        self._press("menu.title")
        yield "sheet of the menu", "dialog .phrases"
        socket.reach(own.move("hand:0", "side:0")["v"])
        yield "their clock", ".theirs .clock"
        socket.act("resign")
        yield "rated result", ".rated .change"
        game_id = self.player.new_game(opponent="cpu")
        self.player.socket(game_id).act("resign")
        tab.go(f"/g/{game_id}")
        yield "result against the CPU", ".rated .change"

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
        tab.go("/")
        yield "home with a deadline", ".home:has(.own .games):has(.about.placed)"
        race_on(socket, moves)
        tab.go(f"/g/{game_id}")
        yield "daily result", ".outcome p b"

    def _room(self):
        tab, friend, third = self.tab, Player(self.node, "Gentle Mongoose"), Player(self.node, LONGEST_NAME)
        tab.go("/")
        self._press("home.friend")
        yield "sheet for friends", "dialog .tiles"
        other = third.post("/api/rooms")["id"]
        tab.go(f"/r/{other}")
        yield "door of a room", ".name-row"

        room_id = self.player.post("/api/rooms", {"rules": {"payoff": 20}, "turn_seconds": 3 * 86400})["id"]
        path = f"/api/rooms/{room_id}"
        game_id = self.player.post(f"{path}/games")["id"]
        tab.go(f"/r/{room_id}")
        yield "new room", ".filling .chair"
        friend.post(f"{path}/join")
        friend.post(f"{path}/games")
        sockets = self.player.socket(game_id), friend.socket(game_id)
        play_on(*sockets, until=lambda state: state["turn"] == 1)
        tab.go(f"/g/{game_id}")
        yield "slow game", ".theirs .clock"
        self._press("menu.title")
        yield "sheet of a slow game's menu", "dialog .tell"
        friend.post(f"{path}/notes", {"text": "You hid that queen well! Off to the market now, and back at four."})
        yield "note at the table", ".bubble"
        both_move(*sockets)
        sockets[1].act("resign")
        yield "result in a room", ".result .gain"
        self._press("note.one")
        yield "sheet of notes", "dialog textarea"
        tab.go(f"/r/{room_id}")
        yield "room of two", ".room:has(.duo):has(.primer)"
        third.post(f"{path}/join")
        self.player.post(f"{path}/games", {"with": [friend.id]})
        yield "a kept seat", ".filling .chair.free"
        (game_id,) = {member.post(f"{path}/games")["id"] for member in (friend, self.player)}
        play_on(self.player.socket(game_id), friend.socket(game_id), until=lambda state: state["turn"] == state["you"])
        tab.page.wait_for_url(f"**/g/{game_id}")
        tab.go(f"/r/{room_id}")
        yield "room of three", ".room:has(.ranks) a.gold"
        self._press("menu.title")
        yield "sheet of a room's menu", "dialog"
        self._press("menu.title", "room.rules")
        yield "sheet of a room's rules", "dialog .tiles"
        self._press("recovery.make")
        yield "sheet of a recovery code", ".keepsake"

    def _book(self):
        tab, room_id = self.tab, self.player.post("/api/rooms")["id"]
        path, own = f"/api/rooms/{room_id}", self.player.get("/api/me")["id"]
        guest = self.player.post(f"{path}/members", {"name": "Gentle Mongoose"})["id"]
        self.player.call("PUT", f"{path}/opening", {"members": {own: {"wins": 1412}, guest: {"wins": 1398}}})
        for days, winner in (90, own), (40, guest):
            game = {"players": [own, guest], "winners": [winner], "at": self.clock.now() - days * DAY}
            self.player.post(f"{path}/results", game)
        tab.go(f"/r/{room_id}/book")
        yield "book of two", ".room:has(.lead-chart):has(.results)"
        self._press("book.bring")
        yield "sheet of a score that is brought", ".brought"
        for name in "Gentle Mongoose", LONGEST_NAME:
            Player(self.node, name).post(f"{path}/join")
        self.player.post(f"{path}/seasons", {"meetings": 2})
        yield "book of a club", ".room:has(.head-to-head):has(.period select)"
        self._press("book.real")
        tab.find(".many input").nth(1).check()
        tab.find("summary").click()
        yield "sheet of real cards", ".particulars[open]"
        tab.go(f"/r/{room_id}")
        yield "league", ".league"
        tab.go(f"/r/{room_id}/people")
        yield "people", ".calling"

    def _evening(self):
        tab, path = self.tab, f"/api/rooms/{self.player.post('/api/rooms', {'name': 'Thursday Club'})['id']}"
        others = [Player(self.node, name) for name in ("Gentle Mongoose", "Margaret", "Amina", "Joseph")]
        members = [each.post(f"{path}/join")["members"] for each in others][-1]
        room = path.replace("/api/rooms", "/r")
        tab.go(room)
        self._press("menu.title", "league.tools", "evening.start")
        yield "sheet of an evening", "dialog .amounts"
        self.player.post(f"{path}/evening", {"rounds": 3, "minutes": 20, "players": [each["id"] for each in members]})
        yield "table of an evening", ".clock.round"
        self.player.socket(tab.game_id).act("resign")
        yield "result of an evening", ".result .standings"
        tab.go(room)
        yield "room during an evening", ".room .standings"
        self._press("evening.standings")
        yield "sheet of standings", "dialog .standings"

    def _one_device(self):
        tab = self.tab
        tab.go("/")
        self._press("home.friend", "party.title")
        yield "who plays in a room", ".party select"
        tab.page.get_by_label(self.words["party.room"]).select_option("")
        tab.find("dialog").last.get_by_label("2+2+2").check()
        tab.find(".party button").last.click()
        tab.find("summary", has_text=self.words["head_start.title"]).last.click()
        yield "names at a device", "[open] .head-start-row"
        rules = SHORT | {"head_start": [2, 0]}
        game_id = self.player.new_game(
            opponent="here", names=[LONGEST_NAME, "Gentle Mongoose"], rules=rules, seed=seed_with_hand("", **rules)
        )
        tab.go(f"/g/{game_id}")
        yield "curtain", ".curtain"
        tab.find(".curtain").click()
        self._press("menu.title", "report.title")
        yield "sheet of a report", "dialog textarea"
        self.player.socket(game_id).act("resign")
        yield "result at a device", ".result .chart svg"
        self._press("review.title")
        yield "sheet of whose review", "dialog.sheet a"
        refused = {"id": "offline-1", "seed": "tour", "rules": Rules().to_json(), "level": "easy", "left": 0}
        refused |= {"deeds": ["resign"], "player": {"id": "gone", "name": "Gentle Mongoose"}}
        tab.page.evaluate(
            "(game) => { localStorage['spite.games'] = JSON.stringify([game]) }",
            refused | {"refusal": {"code": "other_player"}},
        )
        tab.go("/g/offline-1")
        yield "result that was not handed in", ".warning.hand-in"
        self._press("hand_in.why")
        yield "sheet of why not", "dialog a[download]"

    def _six_seats(self):
        rules = preset("classic", 6, True).to_json()
        game_id = self.player.new_game(opponent="friend", rules=rules, seed=seed_with_hand("", **rules))
        friends = [Player(self.node, name) for name in ("Gentle Mongoose", "Margaret", "Amina", LONGEST_NAME)]
        for friend in friends:
            friend.join(game_id)
        self.tab.go(f"/g/{game_id}")
        yield "filling three pairs", ".chair.free"
        self.player.post(f"/api/games/{game_id}/cpu")
        yield "three pairs", ".crowded [data-presence]"
        for player in *friends, self.player:
            player.socket(game_id).act("resign")
        yield "result of three pairs", ".result .chart svg"

    def _puzzles(self):
        tab = self.tab
        puzzle = self.player.get("/api/puzzles/next")["id"]
        tab.go(f"/p/{puzzle}")
        yield "puzzle", ".puzzle .table"
        tab.keys("hand:0", "side:0")
        if tab.find(".bar .solid:visible").count():
            self._press("bar.end_turn")
        yield "a failed puzzle", "dialog .change"
        self._press("try.once_more")
        for move in solution(shipped()[puzzle].game):
            tab.keys(*move)
        yield "sheet of a solved puzzle", "dialog .ratings"
        yield "after a puzzle", "body:not(:has(dialog))"

    def _pages(self):
        earlier = self.clock.now() - 2 * DAY
        past = settle(self.node, earlier)
        crowd(self.node, past, earlier, 60)
        code = Player(self.node, "Gentle Mongoose").post("/api/me/links")["url"].partition("#")[2]
        for name, path, ready in [
            ("home", "/", ".home:has(.own .games):has(.entries)"),
            ("day", "/daily", ".entries"),
            ("past day", f"/daily/{past}", ".panel .stepper"),
            ("streaks", "/leaderboards", ".entries"),
            ("watch", "/watch", ".watch:has(.table) .stack .games"),
            ("rules", "/rules", ".rules"),
            ("about", "/about", ".prose section"),
            ("tips", "/tips", ".prose section"),
            ("privacy", "/privacy", ".prose section"),
            ("nothing to practise", "/practice", ".duel"),
            ("missing", "/nowhere", ".duel"),
            ("link", f"/link#{code}", "main .gold + .raised"),
            ("own page", "/me", ".tallies"),
        ]:
            self.tab.go(path)
            yield name, ready
        self.tab.keep_safe()
        yield "keeping safe", ".safekeeping[open]"
        for key in "me.change", "device.title", "device.paste", "signed.title", "erase.title":
            self._press(key)
            yield f"sheet {key}", "dialog"
        pair = self._sit_down("Gentle Mongoose", seed=seed_with_hand(""), turn_seconds=600)
        yield "news of another game", f"#alerts a[href$='{pair.id}']"
        pair.sockets[0].act("resign")

    def _coach(self):
        tab, pair = self.tab, squandered(self.node)
        tab.go(f"/g/{self.player.new_game(seed=seed_with_hand('A'))}")
        self._press("bar.hint")
        yield "hint", ".pointed"
        pair.guest.call("PATCH", "/api/me", {"name": "Gentle Mongoose"})
        tab.become(pair.guest)
        asked = []
        tab.page.route("**/review?*", lambda route: asked.append(route), times=1)
        tab.go(f"/g/{pair.id}/replay#review")
        yield "review in progress", ".working"
        asked[0].continue_()
        yield "review", ".mistake"
        tab.find(".mistake").first.click()
        yield "better line", ".lines"
        self._press("try.short")
        yield "trying again", ".attempt"
        tab.page.route("**/try", lambda route: route.abort(), times=1)
        tab.tap("hand:0", "side:1")
        self._press("bar.end_turn")
        yield "a try that found no connection", "dialog .gold"
        self._press("try.ask")
        yield "sheet of a try's verdict", ".compared"
        yield "a try's verdict in the bar", "body:not(:has(dialog))"
        tab.go("/me")
        yield "progress", ".habit"
        tab.go("/practice")
        yield "practice", ".attempt"
