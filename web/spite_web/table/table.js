// The table draws a view and reports intents. It knows nothing of the server.

import { settings } from "../platform/settings.js";
import { last } from "../platform/values.js";
import { cardAt, forcedPlace, isDiscard, mayMove, sidePile, split, targets } from "../rules/moves.js";
import { animalOf, around, hasPartners, isLarge, nearSeat, teams } from "../rules/seats.js";
import { art, el, fill } from "../ui/dom.js";
import { listOf, t } from "../ui/words.js";
import { refusalTexts, says } from "./advice.js";
import { Bars } from "./bar.js";
import { cardName, cardTerm, fetchCourts, PICTURED } from "./card.js";
import { carriedOver, drop, onlyPlay, tap } from "./choice.js";
import { listenToKeys } from "./keys.js";
import { layout } from "./layout.js";
import { notePositions, shake } from "./motion.js";
import { news, tableText } from "./narration.js";
import { drawOverview } from "./overview.js";
import { drawCentre, drawOpened, drawSpread, drawStock, group, sideLabel, slot, toggleClasses } from "./piles.js";
import { listenToPointers } from "./pointer.js";
import { fetchCardSounds, sound, soundOf } from "./sound.js";
import { Zone } from "./zone.js";

export class Table {
  /** @type {Choice} */
  choice = {};
  frozen = false;
  /** @type {Caption} */
  #caption = { story: [] };
  /** @type {Place[]} */
  #pending = [];
  #stock = el("div", { class: "stock", role: "img", "data-place": "stock" });
  #spread = el("ol", "spread");
  /** A far seat's side piles, for fingers. A screen reader is told them instead. */
  #opened = el("div", { class: "opened", "aria-hidden": "true" });
  #overview = el("div", { class: "overview", role: "img" });
  #voice = el("div", { class: "unseen voice", role: "log" });

  /**
   * @param {View} view
   * @param {{onIntent(intent: Intent): void, corner?: HTMLElement, signal: AbortSignal}} around `corner` is the screen's own button.
   */
  constructor(view, { onIntent, corner, signal }) {
    this.view = view;
    this.onIntent = onIntent;
    this.bars = new Bars(view, (control) => this.press(control));
    /** By seat. */
    this.zones = this.bars.all.map((bar, seat) => new Zone(view, seat, bar.element));
    this.near = this.zones[nearSeat(view)];
    this.far = around(view).flatMap((seat, i) => (i ? [this.zones[seat]] : []));
    this.near.element.append(this.#spread, this.#opened);
    this.centre = view.centre.map((_, i) => slot("build", `centre:${i}`));
    const centre = group("centre", this.centre);
    centre.setAttribute("aria-label", t("zone.centre"));
    const middle = el("div", "middle", this.#stock, centre, el("div", "emblem", art("cat"), art("mouse")));
    corner?.classList.add("corner");
    this.element = el(
      "div",
      { class: "table", tabindex: -1 },
      corner,
      this.#overview,
      el("div", "others", ...this.far.map((zone) => zone.element)),
      middle,
      this.near.element,
      this.#voice,
    );

    listenToKeys(this, signal);
    listenToPointers(
      this.element,
      {
        tap: (at) => this.tap(at),
        touch: (at) => this.#touch(at),
        hold: (at) => Boolean(this.#playAtOnce(at)) && this.#lift(at.place ?? ""),
        lift: (at) => this.#lift(at),
        drop: (at) => this.#drop(at),
      },
      signal,
    );
    addEventListener("settings", () => this.draw(), { signal });
    const resizes = new ResizeObserver(() => this.draw());
    for (const part of [this.element, this.#voice]) resizes.observe(part);
    signal.addEventListener("abort", () => resizes.disconnect());
    fetchCardSounds();
  }

  /**
   * Moves on to the next view.
   * @param {Pick<Frame, "view" | "events" | "pending" | "refusal">} frame
   * @param {number} flight How long a card takes to fly, in ms. With 0, nothing moves or sounds.
   */
  show({ view, events, pending, refusal }, flight) {
    const before = this.view;
    const arrive = flight ? notePositions(this.element, this.zones, before) : undefined;
    // What was said of a hand must not outlast the sight of it.
    if (before.you !== null && view.you === null) fill(this.#voice);
    this.view = view;
    this.#pending = pending;
    this.choice = carriedOver(this.choice, before, view);
    if (refusal) {
      const { code, move } = refusal;
      // After a stale move its place may hold another card.
      const selected = move && code !== "stale" && mayMove(view) && cardAt(view, move.from) ? move.from : undefined;
      this.#choose({ choice: { selected, refusal: { code, at: move?.to } } });
    } else this.draw();
    arrive?.(view, events, flight);
    if (flight && !this.frozen) soundOf(before, view, events);
    this.announce(...news(before, view, events));
  }

  /** @param {Caption} caption */
  caption(caption) {
    const { trouble } = caption;
    if (trouble && trouble.title !== this.#caption.trouble?.title)
      this.announce(trouble.title, ...trouble.hints.slice(0, 1));
    const [warning, earlier] = [caption, this.#caption].map((each) => each.told ?? each.warning?.[0]);
    if (warning && warning !== earlier) this.announce(warning);
    if (caption.claim && !this.#caption.claim) this.announce(t(isLarge(this.view) ? "stand_in.told" : "claim.told"));
    const told = caption.tip?.told;
    if (told && told !== this.#caption.tip?.told) this.announce(told);
    if (caption.cover !== this.#caption.cover) this.#cover(caption.cover);
    const lit = this.#lit;
    this.#caption = caption;
    if (this.#lit.turn !== lit.turn) return this.draw();
    this.#point();
    this.#drawBars();
  }

  /** @param {HTMLElement} [cover] */
  #cover(cover) {
    this.#caption.cover?.remove();
    this.near.hand.classList.toggle("covered", Boolean(cover));
    if (cover) this.near.element.append(cover);
    (cover ?? this.element).focus();
  }

  /** Each line is a new element, so that a screen reader says two that are alike twice. @param {...string} lines */
  announce(...lines) {
    this.#voice.append(...lines.map((line) => el("p", {}, line)));
    while (this.#voice.childElementCount > 60) this.#voice.firstElementChild?.remove();
  }

  /** Shows for a while what someone has said or written. It takes the place of the advice, and so covers nothing.
   * @param {string} speaker @param {string} text @param {number} ms */
  quote(speaker, text, ms) {
    const bubble = el("span", "bubble", el("b", "", `${speaker} `), el("span", { dir: "auto" }, new Text(text)));
    // A dialog hides the table. On a result's chart, the words move no button and cover no name.
    const dialog = last(document.querySelectorAll("dialog[open]"));
    dialog?.querySelector(".overheard")?.remove();
    const chart = [...(dialog?.querySelectorAll(".chart") ?? [])].find(({ clientHeight }) => clientHeight);
    const overheard = (chart ?? dialog)?.appendChild(el("p", { class: "overheard", role: "status" }, bubble));
    this.bars.bubble = dialog ? undefined : bubble;
    this.#drawBars();
    setTimeout(() => {
      overheard?.remove();
      if (this.bars.bubble === bubble) this.bars.bubble = undefined;
      this.#drawBars();
    }, ms);
  }

  /** Makes it a mere picture, which takes no tap or focus and makes no sound. */
  freeze() {
    this.frozen = true;
    this.element.setAttribute("aria-hidden", "true");
    this.element.style.setProperty("pointer-events", "none");
    for (const button of this.element.querySelectorAll("button")) button.disabled = true;
  }

  readOut() {
    this.announce(tableText(this.view));
  }

  /** @param {import("./choice.js").Tapped} tapped */
  tap(tapped) {
    this.#choose(tap(this.view, this.choice, tapped, this.#asksBefore(tapped.place)));
  }

  /** @param {import("./advice.js").Control} control */
  press(control) {
    const { selected, doubt } = this.choice;
    if (control === "close") this.tap({});
    if (control === "result" || control === "claim" || control === "skip") this.onIntent({ type: control });
    if (control === "undo" && this.view.can_undo) this.#choose({ choice: {}, intent: { type: "undo" } });
    if (control === "hint" && this.#caption.hints && mayMove(this.view))
      this.#choose({ choice: {}, intent: { type: "hint" } });
    if (control === "confirm" && selected && doubt)
      this.#choose(drop(this.view, { from: selected, to: doubt.to }, false));
  }

  /** The view whose turn is shown. Yours has not ended while its discard waits for the connection. */
  get #lit() {
    const { view } = this;
    return this.#caption.trouble && this.#pending.length ? { ...view, turn: view.you ?? view.turn } : view;
  }

  draw() {
    const { element } = this;
    const view = this.#lit;
    const { spread, opened } = this.choice;
    const textSize = Number.parseFloat(getComputedStyle(this.#voice).fontSize) / 16 || 1;
    const sizes = layout(element.clientWidth, element.clientHeight, view, textSize);
    const states = {
      facing: this.far.length === 1,
      shared: this.far.length > 1,
      crowded: this.far.length > 3,
      teams: hasPartners(view),
      short: sizes.short,
      brief: sizes.brief,
      flat: !sizes.theirs.strip,
      spreading: spread || opened !== undefined,
      "seat-opened": opened !== undefined,
      "theirs-lit": !view.result && view.turn !== this.near.seat,
    };
    element.className = `table ${sizes.shape}`;
    toggleClasses(element, states);
    element.style.setProperty("--u", `${sizes.side}px`);
    element.style.setProperty("--centre", `${sizes.centre}px`);
    element.style.setProperty("--words", String(sizes.words));
    if (sizes.yours.payoff >= PICTURED) fetchCourts();
    for (const zone of this.zones) zone.draw(view, zone === this.near ? sizes.yours : sizes.theirs);
    for (const { element: zone, seat } of this.far) {
      const partner = seat === teams(view)[0][1];
      toggleClasses(zone, { partner, "in-reach": partner && mayMove(this.view), chosen: seat === opened });
    }
    drawOverview(this.#overview, view);
    if (opened !== undefined) {
      element.style.setProperty("--opened", `var(--${animalOf(view, opened)})`);
      drawOpened(this.#opened, view.players[opened].sides, sizes.yours);
    }
    for (const [i, pile] of view.centre.entries()) drawCentre(this.centre[i], pile, i);
    drawStock(this.#stock, view.stock);
    if (spread) drawSpread(this.#spread, sidePile(view, spread));
    for (const holder of this.#holders) this.#markPile(holder);
    this.#point();
    this.#drawBars();
  }

  /** Points at a move's card, and once that is picked up, at its pile. Until then the pile has a fainter mark. */
  #point() {
    const { from, to } = this.#caption.pointed ?? {};
    const place = this.choice.selected === from ? to : from;
    for (const holder of this.#holders) {
      const at = holder.dataset.place;
      toggleClasses(holder, { pointed: at === place, aimed: at === to && to !== place });
    }
  }

  get #holders() {
    const team = teams(this.view)[0].map((seat) => this.zones[seat]);
    return [...team.flatMap(({ payoff, sides }) => [payoff, ...sides]), ...this.near.held, ...this.centre];
  }

  #drawBars() {
    const focused = document.activeElement;
    this.bars.draw(this.#lit, this.choice, this.#caption);
    // A button that has just been hidden would leave the keyboard nowhere.
    if (focused instanceof HTMLElement && focused.hidden) this.near.held[0].focus();
  }

  /** @param {HTMLElement} holder */
  #markPile(holder) {
    const { view } = this;
    const { selected, doubt, refusal } = this.choice;
    const place = holder.dataset.place ?? "";
    const fits = selected ? targets(view, selected).includes(place) : mayMove(view) && targets(view, place).length > 0;
    const marks = {
      selected: place === selected,
      playable: fits && !selected && settings.marks,
      target: fits && selected,
      open:
        selected && isDiscard({ from: selected, to: place }) && !forcedPlace(view) && (!doubt || doubt.to === place),
      pending: this.#pending.includes(place),
      refused: refusal?.at === place,
    };
    toggleClasses(holder, marks);
    if (!place.startsWith("centre")) holder.setAttribute("aria-pressed", String(marks.selected));
    if (marks.playable || marks.target)
      holder.setAttribute("aria-label", t("pile.fits", { label: String(holder.getAttribute("aria-label")) }));
  }

  /** A discard that the coach has pointed out is not in doubt. @param {Place} [place] */
  #asksBefore(place) {
    const { from, to } = this.#caption.pointed ?? {};
    const [advised, held] = [from, this.choice.selected].map((each) => each && cardAt(this.view, each)?.[0]);
    return settings.ask && !(place === to && advised === held);
  }

  /** The play that one tap would make, under that setting. A card that the coach would discard is only picked up.
   * @param {import("./choice.js").Tapped} tapped */
  #playAtOnce(tapped) {
    const { pointed } = this.#caption;
    const kept = pointed && pointed.from === tapped.place && isDiscard(pointed);
    return settings.one_tap && !kept ? onlyPlay(this.view, this.choice, tapped) : undefined;
  }

  /** @param {import("./choice.js").Tapped} tapped */
  #touch(tapped) {
    const move = this.#playAtOnce(tapped);
    if (move) this.#choose(drop(this.view, move, false));
    else this.tap(tapped);
  }

  /** @param {Place} place */
  #lift(place) {
    const { spread, opened } = this.choice;
    if (spread || opened !== undefined || !mayMove(this.view) || !cardAt(this.view, place)) return false;
    this.#choose({ choice: { selected: place } });
    return true;
  }

  /** @param {Place} to */
  #drop(to) {
    const from = this.choice.selected;
    if (from) this.#choose(drop(this.view, { from, to }, this.#asksBefore(to)));
  }

  /** @param {import("./choice.js").Outcome} outcome */
  #choose({ choice, intent }) {
    const old = this.choice;
    this.choice = choice;
    // So that a second refusal at the same pile rings again.
    this.element.querySelector(".refused")?.classList.remove("refused");
    // The intent goes first, so that a move's flight starts from where the card was held.
    if (intent) this.onIntent(intent);
    this.draw();
    const { view } = this;
    const { selected, spread, opened, doubt, refusal } = choice;
    if (refusal) {
      shake(this.element.querySelector(".refused"));
      sound("refusal");
      this.announce(refusalTexts(view, refusal)[0]);
    } else if (spread || doubt || opened !== undefined) {
      const { title, hints } = says(view, choice, this.#caption);
      this.announce(
        `${title}. ${hints[0]}`,
        ...(spread ? [listOf(sidePile(view, spread).map(cardName).reverse())] : []),
        ...(opened === undefined ? [] : view.players[opened].sides.map(sideLabel)),
      );
    } else if (selected && selected !== old.selected) {
      const piles = targets(view, selected).map((place) => String(split(place)[1] + 1));
      const values = { card: cardTerm(cardAt(view, selected) ?? ""), piles: listOf(piles), count: piles.length };
      this.announce(t(piles.length ? "told.selected" : "told.selected_stuck", values));
    }
  }
}
