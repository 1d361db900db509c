"""What may be wrong with any screen, as scripts that list it."""

from pathlib import Path

from browser.fonts import use_font

ILLEGIBLE = Path(__file__).with_name("legibility.js").read_text("utf-8")

# Text that cannot be read; and on a table in play, what is out of sight, on top of something, or too small to touch.
FAULTS = (
    "async () => { const illegible = "
    + ILLEGIBLE
    + """
  const texts = await illegible();
  if (!document.querySelector("body:not(:has(dialog[open])) .game")) return texts;
  const seen = (selector) => [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({ visibilityProperty: true }));
  const name = (each) => each.closest("[data-place]")?.dataset.place ?? each.className;
  const box = (each) => each.getBoundingClientRect();
  const outside = ({ left, top, right, bottom }) => left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const piles = ".table .pile:not(.theirs .hand *, .seat-opened .yours .piles .side *)";
  const parts = seen(`${piles}, .table button:not(.slot), .says, .theirs .hand, .overview > *`);
  return [
    ...texts,
    ...parts.filter((each) => outside(box(each))).map((each) => `outside: ${name(each)}`),
    ...parts.flatMap((a, i) =>
      parts.slice(0, i).filter((b) => !b.contains(a) && meet(box(a), box(b)))
        .map((b) => `${name(a)} on ${name(b)}`)),
    ...seen(".table button")
      .filter((each) => Math.min(box(each).width, box(each).height) < 44)
      .map((each) => `small: ${name(each)}`),
    ...(document.documentElement.scrollHeight > innerHeight ? ["scrolls"] : []),
  ];
}"""
)


# Given something that has come over the page: the names, cards and buttons that it lies on.
COVERED = """(cover) => {
  const root = cover.closest("dialog") ?? document;
  const a = cover.getBoundingClientRect();
  const meets = (b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  return [...root.querySelectorAll("bdi, h2, .title, .avatar, .card, button:not(.slot, .ask), a")]
    .filter((each) => each.checkVisibility() && !cover.contains(each) && meets(each.getBoundingClientRect()))
    .map((each) => `covers ${each.className} ${each.textContent}`);
}"""

# The themes differ only in their colours, so the second needs only the rules about those.
AUDIT = """async () => {
  const root = document.documentElement;
  const inReach = document.querySelector("dialog[open]") ?? document;
  async function audit(theme, runOnly) {
    root.dataset.theme = theme;
    document.getAnimations().forEach((animation) => animation.cancel());
    const { violations } = await axe.run(inReach, { runOnly, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${theme}, ${id}: ${html}`));
  }
  return [
    ...(await audit("light", ["color-contrast", "link-in-text-block"])),
    ...(await audit("felt", ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"])),
  ];
}"""

STRAYS = """() => [
  ...(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["scrolls sideways"] : []),
  ...(document.body.innerText.match(/.*(undefined|NaN|\\bnull\\b).*/g) ?? []),
]"""


def faults_at(tab, sizes, fonts):
    """Leaves the tab at the last size."""
    faults, fonts = [], list(fonts)
    use_font(tab, fonts[0])
    for size in sizes:
        tab.resize(size)
        for font in fonts:
            if font != fonts[0]:
                use_font(tab, font)
            faults += [f"{size}, {font}: {fault}" for fault in tab.page.evaluate(FAULTS)]
        fonts.reverse()  # the next size starts in the font that is on
    return faults
