// Lists the text on show that is cut, spills out of its box, is split in mid-word, or is printed over something.
async () => {
  // The page fits its labels in a ResizeObserver, just before it paints. A newer observer is called after that one.
  const watcher = await new Promise((laidOut) => new ResizeObserver((_, self) => laidOut(self)).observe(document.body));
  watcher.disconnect();

  const [SLACK, SIDEWAYS_SLACK] = [1, 0.5];
  /** What lies on top of other things by design. Only what is inside the same one can be overprinted. */
  const LAYERS = ".card, .head-start, .opened, .spread .top, .overheard, [role=alert], #alerts";
  const OBSTACLES = "svg, img, .card, .avatar, .pill, .solid, .raised, .ask span";
  const HARMLESS = [
    ".confetti svg", // behind the text
    ".selected .card, .ghost", // in the air
    ".fan svg", // tilted, and so smaller than its rectangle
    ".home .day .solid", // clear on a phone, where it covers the whole card
  ].join();
  const LONGEST_USUAL_NAME = 16;

  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const range = document.createRange();

  /** Remembers a function's answer for each element. */
  const once = (answer, known = new Map()) => (each) => known.get(each) ?? known.set(each, answer(each)).get(each);
  const style = once(getComputedStyle);
  const box = once((each) => each.getBoundingClientRect());
  /** An element and those around it, innermost first. */
  const lineage = once((each) => (each === root ? [each] : [each, ...lineage(each.parentElement)]));
  const seen = (each) =>
    each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !each.matches(".heap > .empty:not(:last-child)") && // a card lies on it
    lineage(each).every((outer) => style(outer).clipPath === "none");
  const label = (each) => [each.localName, ...each.classList].join(".");

  function rectsOf(node, start = 0, end = node.length) {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0.5);
  }

  /** Where the letters are, line by line. A range's rectangles are taller: they have room for any letter. */
  function inkOf(node) {
    const { fontWeight, fontSize, fontFamily, textTransform } = style(node.parentElement);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const size = pen.measureText(textTransform === "uppercase" ? node.data.toUpperCase() : node.data);
    const whole = size.fontBoundingBoxAscent + size.fontBoundingBoxDescent;
    const above = (size.fontBoundingBoxAscent - size.actualBoundingBoxAscent) / whole;
    const below = (size.fontBoundingBoxDescent - size.actualBoundingBoxDescent) / whole;
    return rectsOf(node, node.data.search(/\S/), node.data.trimEnd().length).map(
      ({ left, right, top, bottom, height }) => ({ left, right, top: top + above * height, bottom: bottom - below * height }),
    );
  }

  const scrolls = (each) => /auto|scroll/.test(style(each).overflowY);
  const isBox = (each) => {
    const { display, backgroundColor, backgroundImage, borderTopWidth, borderLeftWidth } = style(each);
    const painted = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
    const framed = borderTopWidth !== "0px" && borderLeftWidth !== "0px";
    return !/^(inline|contents)$/.test(display) && (painted || framed || each.matches("a, button"));
  };
  const nameIn = (each) => (each.querySelector("bdi") ?? each).textContent;
  /** A long name may end in an ellipsis in a bar, on a board or on the curtain, and at a larger table any name that lacks the room. */
  const mayBeCut = (each) =>
    each.closest(".shared .theirs .title:has(bdi), .mover b:has(bdi)") ??
    (nameIn(each).length > LONGEST_USUAL_NAME ? each.closest(".curtain b") ?? (each.matches(".bar bdi, .entries .name") ? each : null) : null);

  /** The first thing around a text that does not hold it. */
  function escapes({ element, rects }) {
    let [boxed, scrolled] = [true, false];
    const leaves = ({ left, right, top, bottom }) =>
      rects.some(
        (rect) =>
          Math.max(left - rect.left, rect.right - right) > SIDEWAYS_SLACK ||
          (!scrolled && Math.max(top - rect.top, rect.bottom - bottom) > SLACK),
      );
    for (const outer of lineage(element)) {
      const { overflowX, textOverflow, position } = style(outer);
      scrolled ||= scrolls(outer);
      if (textOverflow === "ellipsis" && outer.scrollWidth > outer.clientWidth && !mayBeCut(outer)) return "ends in …";
      if (overflowX !== "visible" && leaves(box(outer))) return `is cut by ${label(outer)}`;
      if (boxed && outer !== document.body && isBox(outer)) {
        if (leaves(box(outer))) return `spills out of ${label(outer)}`;
        boxed = position !== "absolute" && !outer.matches(LAYERS);
      }
      if (position === "fixed") break;
      scrolled ||= outer === document.body;
    }
    return leaves({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }) && "is off the screen";
  }

  /** A code or a word of a name may be split, if it is longer than any usual name. */
  function splits({ node, element, rects }) {
    if (rects.length < 2) return false;
    const long = (text) => element.matches("code, bdi") && /^\S+$/.test(text) && text.length > LONGEST_USUAL_NAME;
    if (long(node.data)) return false;
    const words = [...node.data.matchAll(/[\p{L}\p{M}\p{N}’]+/gu)].filter(([word]) => !long(word));
    const word = words.find(({ 0: { length }, index }) => {
      // A break at a soft hyphen is meant, and its hyphen is drawn as a part of the next letter.
      const start = node.data[index - 1] === "\u00ad" ? index + 1 : index;
      return new Set(rectsOf(node, start, index + length).map(({ top }) => Math.round(top))).size > 1;
    });
    return word && `is split in “${word[0]}”`;
  }

  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const isSolid = ({ left, right, top, bottom }) => right - left > SLACK && bottom - top > SLACK;

  /** Something printed, less what is scrolled out of sight. */
  function print(name, element, rects, layer) {
    const windows = lineage(element).filter((outer) => style(outer).overflowX !== "visible").map(box);
    return { name, element, rects, layer, shown: rects.map((rect) => windows.reduce(common, rect)).filter(isSolid) };
  }

  const texts = [];
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !seen(element)) continue;
    const rects = inkOf(node).map((rect) => (mayBeCut(element) ? common(rect, box(mayBeCut(element))) : rect));
    texts.push({ node, ...print(`“${node.data.trim().slice(0, 40)}”`, element, rects, element.closest(LAYERS)) });
  }
  const obstacles = [...root.querySelectorAll(OBSTACLES)]
    .filter((each) => seen(each) && !each.matches(HARMLESS))
    .map((each) => print(label(each), each, [box(each)], each.parentElement.closest(LAYERS)));

  const meet = (a, b) => a.layer === b.layer && a.shown.some((x) => b.shown.some((y) => isSolid(common(x, y))));
  return texts.flatMap((text, i) => {
    const others = [...texts.slice(0, i), ...obstacles.filter(({ element }) => !element.contains(text.element))];
    const under = others.find((other) => meet(text, other));
    const faults = [escapes(text), splits(text), under && `is on ${under.name}`];
    return faults.filter(Boolean).map((fault) => `${text.name} in ${label(text.element)} ${fault}`);
  });
};
