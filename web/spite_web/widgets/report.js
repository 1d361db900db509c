// Telling whoever runs the site of a name, a note or a fault.

import { asPlayer } from "../connection/player.js";
import { boot } from "../platform/settings.js";
import { notify } from "../shell/notice.js";
import { openSheet } from "../shell/sheet.js";
import { taskButton } from "../shell/tasks.js";
import { button, el } from "../ui/dom.js";
import { t } from "../ui/words.js";
import { contactLine } from "./site-links.js";

/** It outlasts a sheet that is closed by mistake. */
let text = "";

/** @param {{game?: string, room?: string}} about */
export function askReport(about) {
  const begun = text;
  let isSent = false;
  async function send() {
    if (!/[\p{L}\p{N}\p{P}\p{S}]/u.test(text)) return notify(t("report.empty"));
    await asPlayer("POST /reports", { body: { text, ...about } });
    [text, isSent] = ["", true];
  }
  const oninput = (/** @type {any} */ { target }) => (text = target.value);
  const typed = { rows: 5, dir: "auto", autofocus: true, maxlength: boot.longest_report, oninput };
  openSheet(t("report.title"), ({ close }) => [
    el("p", { role: "status" }, t(isSent ? "report.sent" : "report.how")),
    !isSent && el("label", "field", t("report.label"), el("textarea", typed, new Text(begun))),
    text.length >= boot.longest_report && el("p", { role: "status" }, t("report.full", { most: boot.longest_report })),
    isSent ? button("gold", close, t("house.done")) : taskButton("gold", send, t("share.send")),
    contactLine(),
  ]);
}
