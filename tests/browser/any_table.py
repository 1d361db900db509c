"""A table that draws whatever view it is given, with no game on the server."""

NAMES = "Ruth", "Margaret", "Gentle Mongoose", "Amina", "Joseph", "Baraka"
_CARDS = [rank + suit for suit in "SHCD" for rank in "5T8J3Q6K9274"]

_SHOW = """async (view) => {
  const [{ Table }, { button, el, icon }, { t }] = await Promise.all(
    ["table/table.js", "ui/dom.js", "ui/words.js"].map(moduleOf));
  window.shown?.abort();
  [window.shown, window.intents] = [new AbortController(), []];
  const isReplay = view.players.every(({ hand }) => hand);
  const corner = isReplay ? undefined : button("plain menu", () => {}, t("menu.title"), icon("menu"));
  window.table = new Table(view, { onIntent: (intent) => intents.push(intent), corner, signal: shown.signal });
  const heading = el("h1", "unseen", t("name"));
  document.querySelector("#screen, .game").replaceWith(el("div", "game", el("main", "", heading, table.element)));
  table.draw();
}"""


def view_of(seats, *, partners=False, you=0, turn=0, open_hands=False):
    """In mid-game. The centre piles need a 7, a 10, a 4 and an ace."""

    def player(seat):
        cards = _CARDS[7 * seat :] + _CARDS
        return {
            "name": NAMES[seat],
            "cpu": None,
            "payoff": {"count": 10 + seat, "top": cards[0]},
            "hand": ["2D", "4C", "9S", "QD", "KH"] if seat == you or open_hands else None,
            "hand_count": 5,
            "sides": [cards[1:10], cards[10:12], [], ["7H"]],
        }

    return {
        "you": you,
        "turn": turn,
        "turns": 20,
        "status": "playing",
        "result": None,
        "can_undo": False,
        "stock": 64,
        "rules": {"seats": seats, "partners": partners, "wild_barred": [], "stock_out": "draw"},
        "centre": [[f"{rank}C" for rank in run] for run in ("A23456", "A2345678K", "A23", "")][: 3 + (seats > 2)],
        "players": [player(seat) for seat in range(seats)],
    }


def show(tab, view):
    if not tab.page.url.endswith("/about"):
        tab.page.goto("/about")
        tab.find("h1").wait_for()
    tab.page.evaluate(_SHOW, view)
