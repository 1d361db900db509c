// The recovery code: making one, and the offer of it.

import { read } from "../connection/api.js";
import { asShownPlayer, player } from "../connection/player.js";
import { boot, remember, settings, store, stored } from "../platform/settings.js";
import { confirmSheet, openSheet } from "../shell/sheet.js";
import { taskButton } from "../shell/tasks.js";
import { button, el, icon } from "../ui/dom.js";
import { qrCode } from "../ui/share.js";
import { nameOf, t } from "../ui/words.js";

/** The player whose new code has been shown here, and not yet printed, saved or written down. */
const UNKEPT = "spite.unkept";

/** A code is stored only as a hash, so it cannot be shown again. A new one ends the old, so that is asked first. */
export async function askRecovery() {
  if ((await asShownPlayer("GET /me", {})).recovery !== "made") return showNewCode();
  const words = {
    title: t("recovery.title"),
    question: () => t("recovery.sure"),
    no: t("recovery.no"),
    yes: t("recovery.yes"),
  };
  confirmSheet(words, showNewCode);
}

export function tellOfEndedCode() {
  remember({ offered: "" });
  openSheet(t("recovery.title"), ({ close }) => [
    el("p", "", t("recovery.ended")),
    taskButton("gold", () => showNewCode().then(close), icon("key"), t("recovery.make")),
  ]);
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
  /** @param {{close(): void}} sheet */
  const content = ({ close }) => [
    el("p", "", t("recovery.keep")),
    el("div", "keepsake", qrCode(qr), el("code", "", code), el("p", "", t("recovery.how", values))),
    el(
      "div",
      "pair",
      el("a", file, icon("save"), t("recovery.save")),
      button("gold", keeping(print), t("recovery.print")),
    ),
    button("raised", keeping(close), icon("tick"), t("recovery.kept")),
  ];
  openSheet(t("recovery.title"), content, { kind: "printed" });
}

/** Gives the offer's view, if the player has something to lose, and neither has a code safe nor has turned one down.
 * @param {AbortSignal} signal */
export async function recoveryOffer(signal) {
  if (!player || settings.offered === player.id) return undefined;
  const { id, recovery } = await read("GET /me", {}, signal);
  const unkept = recovery === "made" && stored(UNKEPT) === id;
  if (recovery === "made" && !unkept) answered();
  if (!unkept && recovery !== "advised") return undefined;
  return () =>
    settings.offered !== id &&
    el(
      "section",
      "panel primer",
      el("h2", "", t("recovery.offer")),
      el("p", "", t(unkept ? "recovery.unkept" : "recovery.why")),
      taskButton("raised", askRecovery, icon("key"), t("recovery.make")),
      button("plain", answered, t("rematch.decline")),
    );
}
