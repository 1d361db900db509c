// The devices that are signed in as this player.

import { asShownPlayer } from "../../connection/player.js";
import { lines } from "../../shell/frame.js";
import { confirmSheet, openSheet } from "../../shell/sheet.js";
import { button, el } from "../../ui/dom.js";
import { dateText, t } from "../../ui/words.js";
import { tellOfEndedCode } from "../../widgets/recovery.js";

export async function openDevices() {
  const { devices } = await asShownPlayer("GET /me/devices", {});
  /** @param {Api.Device} device */
  function item({ name, used_at: at, this: own }) {
    const when = own ? t("signed.this") : t("signed.used", { date: dateText(at, { dateStyle: "medium" }) });
    return el("li", "row", lines(name ?? t("signed.unknown"), when));
  }
  function ask() {
    sheet.close();
    confirmSheet({ title: t("signed.out"), question: () => t("signed.sure") }, async () => {
      const { recovery_ended: ended } = await asShownPlayer("DELETE /me/devices", {});
      return ended ? tellOfEndedCode() : openDevices();
    });
  }
  const sheet = openSheet(t("signed.title"), () => [
    el("ul", { class: "games", tabindex: 0 }, devices.map(item)),
    devices.length > 1 ? button("raised danger", ask, t("signed.out")) : el("p", "quiet", t("signed.none")),
  ]);
}
