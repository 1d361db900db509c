// The switch "Tell me when it's my turn". Where pushes cannot work, it says why.

import { player } from "../connection/player.js";
import { obstacle, renew, turnOff, turnOn } from "../connection/push.js";
import { language } from "../platform/language.js";
import { settings } from "../platform/settings.js";
import { load, task } from "../shell/tasks.js";
import { toggle } from "../ui/controls.js";
import { el, icon } from "../ui/dom.js";
import { t } from "../ui/words.js";

/** Whether the browser has ended the subscription that the settings remember. */
let lapsed = false;

export function pushSwitch() {
  const cause = obstacle();
  const wanted = () => settings.pushed === player?.id;
  const check = () => load(async () => (lapsed = wanted() && !(await renew(language))));
  const change = task(async ({ target }) => {
    await (target.checked ? turnOn(language) : turnOff());
    lapsed &&= Notification.permission !== "granted";
  });
  return el(
    "div",
    { class: "panel tell", onmount: check },
    toggle([icon("bell"), el("b", "", t("tell.title"))], wanted() && !cause && !lapsed, change, Boolean(cause)),
    el("p", { class: "quiet", role: "status" }, cause && t(`tell.${cause}`)),
  );
}
