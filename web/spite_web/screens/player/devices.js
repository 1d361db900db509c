// Carrying on from another device: the one-time link, where it is made, and where it is opened or pasted.

import { Refusal, request } from "../../connection/api.js";
import { asShownPlayer, player, recheck, takeOver } from "../../connection/player.js";
import { framed, link } from "../../shell/frame.js";
import { go, notify, redraw, taskButton } from "../../shell/navigation.js";
import { openSheet, textField } from "../../shell/sheet.js";
import { avatar, button, el, icon } from "../../ui/dom.js";
import { linkBox } from "../../ui/share.js";
import { errorText, nameOf, t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";

/** The address of a game or a room, with the part of it that a link names. */
const PLACE = /\/[gr]\/[A-Za-z0-9]+(\/replay|\/projector)?(\?[\w=&]+)?(#\w+)?/;

export async function offerLink() {
  const { code, url, qr, seconds } = await asShownPlayer("POST /me/links", {});
  const how = el("p", "", t("device.how", { count: Math.round(seconds / 60) }));
  const typed = el("p", "quiet", t("device.code", { place: t("device.paste") }), el("br"), el("code", "", code));
  openSheet(t("device.title"), how, linkBox(t("device.link"), url, qr), typed);
}

/** An installed page, or a chat app's browser, has cookies of its own, and no link opens in it. @param {string} kind */
export const pasteButton = (kind) =>
  button(
    kind,
    () => openSheet(t("device.paste"), el("p", "", t("device.paste_how")), ...pasteField()),
    icon("keys"),
    t("device.paste"),
  );

function pasteField() {
  const input = el("input", {
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    autofocus: true,
  });
  async function open() {
    const place = PLACE.exec(input.value)?.[0];
    if (place) return go(place);
    const code = codeIn(input.value);
    if (!code) return notify(t("device.empty"));
    try {
      await request("POST /tokens/preview", { body: { code } }); // here, so that a slip in the code can be mended
    } catch (error) {
      if (error instanceof Refusal && error.code === "link_expired") return notify(t("device.check"));
      throw error;
    }
    await go(`/link${location.search}#${encodeURIComponent(code)}`);
  }
  return textField(t("device.pasted"), input, taskButton("gold", open, t("device.continue")));
}

/** From a link, a message that holds one, or a code alone. @param {string} text */
function codeIn(text) {
  // A phone turns hyphens into dashes, and an address escapes those and spaces.
  const plain = text.replace(/(%[\dA-F]{2})+|[\p{Pd}\u2212]/giu, "-");
  return (/#([\w-]+)/.exec(plain)?.[1] ?? plain.replace(/^#/, "").trim()).slice(0, 200);
}

/** Nothing is spent by opening it: the link is used only once its button is pressed. @type {PageScreen} */
export function arrival(_, signal) {
  const code = codeIn(location.hash);
  /** @param {...Child} content */
  const show = (...content) =>
    framed(
      t("device.arrival"),
      "narrow",
      el("div", "duel", avatar("mouse")),
      el("h1", "", t("device.arrival")),
      ...content,
    );
  if (!code) return show(el("p", "", t("device.paste_how")), ...pasteField());

  /** @param {unknown} error */
  function failed(error) {
    if (!(error instanceof Refusal)) throw error;
    if (signal.aborted) return;
    if (error.code === "link_expired") return deadEnd(t("device.spent"), errorText(error.code), pasteButton("gold"));
    show(el("p", "", errorText(error.code)), taskButton("gold", redraw, t("review.retry")));
    addEventListener("online", redraw, { signal });
  }

  /** @param {Api.Linked} linked */
  function ask(linked) {
    async function accept() {
      try {
        await takeOver(code, Boolean(linked.merges));
      } catch (error) {
        if (error instanceof Refusal && error.code === "link_expired") return failed(error);
        throw error;
      }
      const room = /^\?to=(\w+)$/.exec(location.search)?.[1];
      await go(room ? `/r/${room}` : "/me", "replaceState");
    }
    const names = { name: nameOf(linked), present: player ? nameOf(player) : "" };
    if (!player) show(el("p", "", t("device.welcome", names)), taskButton("gold", accept, t("device.accept")));
    else if (player.id === linked.id) show(el("p", "", t("device.already", names)), link("gold", "/me", t("me.page")));
    else {
      show(
        el("p", "", t(linked.merges ? "device.merge" : "device.replace", names)),
        taskButton("gold", accept, el("span", "", t("device.replace_yes", names))),
        link("raised", "/me", el("span", "", t("device.keep", names))),
      );
    }
  }

  /** What becomes of the present player depends on who that is. */
  const look = () => request("POST /tokens/preview", { body: { code } });
  show(el("p", "waiting", t("shuffle.working")));
  const present = recheck().catch(() => {}); // a banned player may still become another
  Promise.all([look(), present]).then(([linked]) => {
    if (signal.aborted) return;
    ask(linked);
    const again = () =>
      player?.id === linked.id ? ask(linked) : look().then((now) => signal.aborted || ask(now), failed);
    addEventListener("player", again, { signal });
  }, failed);
}
