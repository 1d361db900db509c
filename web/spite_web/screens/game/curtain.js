// Several people at one device. A hand shows only from the tap that lifts the curtain until that turn ends.

import { settings } from "../../platform/settings.js";
import { isPlayedByCpu, isYourTurn, peopleAt } from "../../rules/seats.js";
import { avatar, button, el, refill } from "../../ui/dom.js";
import { nameOf, t } from "../../ui/words.js";

/** The discard is seen to land before the table changes sides. */
const LANDING = 700;

/** Even a lone person is named in the result, since the device may be another's. @param {View} view */
const isShared = (view) =>
  view.opponent === "here" && view.you !== null && (peopleAt(view).length > 1 || Boolean(view.result));

export class Curtain {
  /** The latest, with its hand. @type {Frame | undefined} */
  #frame;
  /** The turn for which it is up. */
  #liftedFor = 0;
  #timer = 0;
  #transport;
  #show;
  #element = button("curtain", () => this.#redraw(this.#frame?.view.turns));

  /** @param {Transport} transport @param {(frame: Frame, flight: number) => void} show Is given only what may be seen.
   * @param {AbortSignal} signal */
  constructor(transport, show, signal) {
    this.#transport = transport;
    this.#show = show;
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    // Whoever wakes the device may be someone else.
    for (const event of ["visibilitychange", "pagehide"])
      addEventListener(event, () => this.#liftedFor && this.#redraw(), { signal, capture: true });
  }

  /** @param {Frame} frame @param {number} flight */
  pass(frame, flight) {
    const { view, pending, cause } = frame;
    this.#frame = frame;
    if (view.turns !== this.#liftedFor || !isYourTurn(view) || view.result) this.#liftedFor = 0;
    clearTimeout(this.#timer);
    if (!isShared(view) || this.#liftedFor) return this.#show(frame, flight);

    if (!view.result && !pending.length && view.turn !== view.you && !isPlayedByCpu(view, view.turn))
      this.#timer = setTimeout(() => this.#transport.sit(view.turn), cause === "snapshot" ? 0 : LANDING);
    const players = view.players.map((player) => ({ ...player, hand: null }));
    const can = view.result ? view.can : [];
    const seen = { ...view, players, can, can_undo: false, you: null, behind: Number(view.you) };
    this.#show({ ...frame, view: { ...seen, shared: true } }, flight);
  }

  /** While it is down, and the seat of the person to move has come. */
  get cover() {
    const view = this.#frame?.view;
    if (!view || !isShared(view) || this.#liftedFor || !isYourTurn(view) || view.result) return undefined;
    const name = nameOf(view.players[view.turn]);
    const words = () => el("span", "", el("b", "", name), el("span", "", t("curtain.lift")));
    refill(this.#element, name, () => [avatar("mouse"), words()]);
    return this.#element;
  }

  /** Whether the second of two people, who sits across the device, has the table. */
  get turned() {
    const view = this.#frame?.view;
    if (!view || !isShared(view) || view.result || !settings.opposite) return false;
    return peopleAt(view).length === 2 && view.you === peopleAt(view)[1];
  }

  #redraw(liftedFor = 0) {
    this.#liftedFor = liftedFor;
    if (this.#frame) this.pass({ ...this.#frame, events: [], refusal: undefined }, 0);
  }
}
