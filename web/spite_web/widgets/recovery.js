// The recovery code: making one, and the offer of it.

import { read } from "../connection/api.js";
import { asShownPlayer, player } from "../connection/player.js";
import { boot, remember, settings, store, stored } from "../platform/settings.js";
import { taskButton } from "../shell/navigation.js";
import { confirmSheet, openSheet } from "../shell/sheet.js";
import { button, el, fill, icon } from "../ui/dom.js";
import { nameOf, t } from "../ui/words.js";

/** The player whose new code has been shown here, and not yet printed, saved or written down. */
const UNKEPT = "spite.unkept";

/** A code is stored only as a hash, so it cannot be shown again. A new one ends the old, so that is asked first. */
export async function askRecovery() {
  if ((await asShownPlayer("GET /me", {})).recovery !== "made") return showNewCode();
  const words = {
    title: t("recovery.title"),
    question: t("recovery.sure"),
    no: t("recovery.no"),
    yes: t("recovery.yes"),
  };
  confirmSheet(words, showNewCode);
}

export function tellOfEndedCode() {
  remember({ offered: "" });
  const make = taskButton("gold", () => showNewCode().then(() => sheet.close()), icon("key"), t("recovery.make"));
  const sheet = openSheet(t("recovery.title"), el("p", "", t("recovery.ended")), make);
}

/** It is kept, or is not wanted: the offer goes. */
function answered() {
  store(UNKEPT, null);
  remember({ offered: player?.id });
}

async function showNewCode() {
  // Before asking, since the answer may be lost too.
  store(UNKEPT, player?.id);
  remember({ offered: "" });
  const { code, qr } = await asShownPlayer("POST /me/recovery", {});
  const values = { name: nameOf(player ?? { name: "" }), site: `${boot.origin}/link` };
  const text = `${t("recovery.how", values)}\n\n${code}\n`;
  const file = {
    class: "raised",
    download: "spite-and-malice.txt",
    onclick: answered,
    href: `data:text/plain;charset=utf-8,\ufeff${encodeURIComponent(text)}`,
  };
  /** @param {() => void} keep */
  const keeping = (keep) => () => {
    answered();
    keep();
  };
  const sheet = openSheet(
    t("recovery.title"),
    el("p", "", t("recovery.keep")),
    el(
      "div",
      "keepsake",
      el("img", { src: qr, alt: t("share.qr"), width: 136, height: 136 }),
      el("code", "", code),
      el("p", "", t("recovery.how", values)),
    ),
    el(
      "div",
      "pair",
      el("a", file, icon("save"), t("recovery.save")),
      button("gold", keeping(print), t("recovery.print")),
    ),
    button(
      "raised",
      keeping(() => sheet.close()),
      icon("tick"),
      t("recovery.kept"),
    ),
  );
  sheet.classList.add("printed");
}

/** Empty, unless the player has something to lose and neither has a code safe nor has turned one down.
 * Call `look` when that may have changed.
 * @param {AbortSignal} signal */
export function recoveryOffer(signal) {
  const element = el("div");
  addEventListener("settings", () => settings.offered === player?.id && fill(element), { signal });
  async function look() {
    if (!player || settings.offered === player.id) return;
    const me = await read("GET /me", {}, signal).catch(() => undefined);
    const unkept = me?.recovery === "made" && stored(UNKEPT) === me.id;
    if (me?.recovery === "made" && !unkept) return answered();
    if (!(unkept || me?.recovery === "advised") || element.firstChild) return;
    const why = t(unkept ? "recovery.unkept" : "recovery.why");
    const answers = [
      taskButton("raised", askRecovery, icon("key"), t("recovery.make")),
      button("plain", answered, t("rematch.decline")),
    ];
    fill(element, el("section", "panel primer", el("h2", "", t("recovery.offer")), el("p", "", why), ...answers));
  }
  return { element, look };
}
