// Carrying on from another device: the one-time link, where it is made, and where it is opened or pasted.

import { Refusal, request } from "../../connection/api.js";
import { asShownPlayer, player, recheck, takeOver } from "../../connection/player.js";
import { message } from "../../shell/frame.js";
import { go } from "../../shell/navigation.js";
import { notify } from "../../shell/notice.js";
import { openSheet } from "../../shell/sheet.js";
import { codeOf, load, taskButton } from "../../shell/tasks.js";
import { draft, link, textField } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { linkBox } from "../../ui/share.js";
import { errorText, nameOf, t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";

/** The address of a game or a room, with the part of it that a link names. */
const PLACE = /\/[gr]\/[A-Za-z0-9]+(\/replay|\/projector)?(\?[\w=&]+)?(#\w+)?/;

export async function offerLink() {
  const { code, url, qr, seconds } = await asShownPlayer("POST /me/links", {});
  openSheet(t("device.title"), () => [
    el("p", "", t("device.how", { count: Math.round(seconds / 60) })),
    linkBox(t("device.link"), url, qr),
    el("p", "quiet", t("device.code", { place: t("device.paste") }), el("br"), el("code", "", code)),
  ]);
}

/** An installed page, or a chat app's browser, has cookies of its own, and no link opens in it. @param {string} kind */
export const pasteButton = (kind) =>
  button(kind, () => openSheet(t("device.paste"), pasteForm()), icon("keys"), t("device.paste"));

/** Gives its view. */
function pasteForm() {
  const pasted = draft();
  async function open() {
    const place = PLACE.exec(pasted.text)?.[0];
    if (place) return go(place);
    const code = codeIn(pasted.text);
    if (!code) return notify(t("device.empty"));
    try {
      await request("POST /tokens/preview", { body: { code } }); // here, so that a slip in the code can be mended
    } catch (error) {
      if (error instanceof Refusal && error.code === "link_expired") return notify(t("device.check"));
      throw error;
    }
    await go(`/link${location.search}#${encodeURIComponent(code)}`);
  }
  const attributes = { ...pasted.typed, autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return () => [
    el("p", "", t("device.paste_how")),
    textField(t("device.pasted"), attributes, taskButton("gold", open, t("device.continue"))),
  ];
}

/** From a link, a message that holds one, or a code alone. @param {string} text */
function codeIn(text) {
  // A phone turns hyphens into dashes, and an address escapes those and spaces.
  const plain = text.replace(/(%[\dA-F]{2})+|[\p{Pd}\u2212]/giu, "-");
  return (/#([\w-]+)/.exec(plain)?.[1] ?? plain.replace(/^#/, "").trim()).slice(0, 200);
}

/** Nothing is spent by opening it: the link is used only once its button is pressed. @type {PageScreen} */
export function linkPage(signal) {
  const code = codeIn(location.hash);
  /** @param {...Child} content */
  const page = (...content) => message(["mouse"], t("device.arrival"), content);
  if (!code) {
    const form = pasteForm();
    return () => page(form());
  }

  // What becomes of the present player depends on who that is. A banned one may still become another.
  const preview = load(
    async () => (await Promise.all([request("POST /tokens/preview", { body: { code } }), recheck().catch(codeOf)]))[0],
  );
  addEventListener("player", () => !preview.busy && player?.id !== preview.value?.id && preview.reload(), { signal });
  addEventListener("online", () => preview.refusal && preview.reload(), { signal });

  /** @param {Api.Linked} linked */
  function question(linked) {
    async function accept() {
      try {
        await takeOver(code, Boolean(linked.merges));
      } catch (error) {
        if (codeOf(error) === "link_expired") return preview.reload();
        throw error;
      }
      const room = /^\?to=(\w+)$/.exec(location.search)?.[1];
      await go(room ? `/r/${room}` : "/me", "replaceState");
    }
    const names = { name: nameOf(linked), present: player ? nameOf(player) : "" };
    if (!player) return [el("p", "", t("device.welcome", names)), taskButton("gold", accept, t("device.accept"))];
    if (player.id === linked.id) return [el("p", "", t("device.already", names)), link("gold", "/me", t("me.page"))];
    return [
      el("p", "", t(linked.merges ? "device.merge" : "device.replace", names)),
      taskButton("gold", accept, el("span", "", t("device.replace_yes", names))),
      link("raised", "/me", el("span", "", t("device.keep", names))),
    ];
  }

  return () => {
    const { value: linked, refusal, busy } = preview;
    if (refusal === "link_expired") return deadEnd(t("device.spent"), errorText(refusal), pasteButton("gold"));
    if (refusal) return page(el("p", "", errorText(refusal)), taskButton("gold", preview.reload, t("review.retry")));
    return page(linked && !busy ? question(linked) : el("p", "waiting", t("shuffle.working")));
  };
}
