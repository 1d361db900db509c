"""Someone at any of the browsers, who clicks only on what is in sight."""

import json

from rig.clients import Visitor
from rig.waiting import until
from spite_engine import LEVELS

TEXTS = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.getClientRects().length)
  .map((element) => element.textContent)"""

# Nothing, while the element is missing or covered. A pile is pressed on its top card, however tall it is.
SPOT = """(selector, text) => {
  for (const element of document.querySelectorAll(selector)) {
    if (!element.textContent.includes(text) || !element.getClientRects().length) continue;
    if (!element.dataset.place) element.scrollIntoView({ block: "nearest" });
    const { left, width, bottom, height } = element.getBoundingClientRect();
    const spot = [left + width / 2, bottom - Math.min(36, height / 2)];
    if (element.contains(document.elementFromPoint(...spot))) return spot;
  }
}"""

PLACES = """() => [...document.querySelectorAll("[data-place]")].map((slot) => slot.getAttribute("aria-label"))"""


class Person:
    def __init__(self, browser):
        self.browser = browser

    def run(self, function, *arguments):
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self.browser.evaluate(f"JSON.stringify({call} ?? null)"))

    def faults(self):
        """As noted by faults.js."""
        return self.run("() => sessionStorage.faults")

    def until(self, condition):
        """Gives up at the page's first error, which says more than a timeout."""

        def holds():
            assert not (faults := self.faults()), faults
            return condition()

        return until(holds)

    def texts(self, selector):
        return self.run(TEXTS, selector)

    def see(self, selector, text=""):
        self.until(lambda: any(text in each for each in self.texts(selector)))

    def places(self):
        """What a screen reader would find at each."""
        return self.run(PLACES)

    def click(self, selector, text=""):
        self.browser.click(*self.until(lambda: self.run(SPOT, selector, text)))

    def press(self, text):
        self.click("button, a, label", text)

    def socket(self, node):
        """Of the same player, at the game on show. It tells the position."""
        self.see(".table")
        game_id = self.run("() => location.pathname").split("/")[2]
        return Visitor(node, self.browser.cookies()["spite_token"]).socket(game_id)

    def play(self, socket, move=None):
        """One move, by default a good one."""
        source, target = move or LEVELS["easy"].choose(socket.state)
        self.see(".yours.lit .undo")
        self.until(lambda: not self.texts(".pending"))
        self.click(f'[data-place="{source}"]')
        self.click(f'[data-place="{target}"]')
        if "End turn" in self.texts(".bar button"):
            self.press("End turn")
        socket.reach(socket.v + 1)
