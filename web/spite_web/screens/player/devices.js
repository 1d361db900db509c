// Carrying on from another device: the one-time link, where it is made and where it is opened.

import { asPlayer, me, Refusal, takeOver } from "../../connection/api.js";
import { avatar, el } from "../../dom.js";
import { errorText, nameOf, t } from "../../words.js";
import { framed, link } from "../frame.js";
import { complain, go, taskButton } from "../navigation.js";
import { deadEnd } from "../pages.js";
import { linkBox } from "../share.js";
import { openSheet } from "../sheet.js";

export async function offerLink() {
  const { url, qr, seconds } = await asPlayer("POST", "/me/links");
  const how = el("p", "", t("device.how", { count: Math.round(seconds / 60) }));
  openSheet(t("device.title"), how, linkBox(t("device.link"), url, qr));
}

/** Nothing is spent by opening it: the link is used only once its button is pressed. @type {PageScreen} */
export function arrival(_, signal) {
  const code = location.hash.slice(1).trim();
  const spent = () => deadEnd(t("device.spent"), errorText("link_expired"));
  if (!code) return spent();

  async function accept() {
    try {
      await takeOver(code);
    } catch (error) {
      if (error instanceof Refusal && ["link_expired", "bad_request"].includes(error.code)) return spent();
      throw error;
    }
    await go("/me", "replaceState");
  }

  /** @param {Named | null} present The player who is on this device now. */
  function ask(present) {
    const name = present ? nameOf(present) : "";
    framed(
      t("device.arrival"),
      "narrow",
      el("div", "duel", avatar("mouse")),
      el("h1", "", t("device.arrival")),
      el("p", "", present ? t("device.replace", { name }) : t("device.welcome")),
      present
        ? taskButton("raised danger", accept, t("device.replace_yes"))
        : taskButton("gold", accept, t("device.accept")),
      present && link("gold", "/me", el("span", "", t("device.keep", { name }))),
    );
  }
  me().then((present) => signal.aborted || ask(present), complain);
}
