// A game that is played on this device: the usual table, and what marks it.

import { unsaved } from "../../offline/saved-games.js";
import { OfflineTransport } from "../../offline/transport.js";
import { setAlert } from "../../shell/strip.js";
import { el, refill } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";
import { GameScreen } from "./game.js";

/** @type {PageScreen} */
export function offlineGame(_, signal) {
  const id = location.pathname.split("/")[2];
  const refused = () => deadEnd(t("missing.game"), t("offline.gone"));
  new GameScreen({ transport: new OfflineTransport(id), refused, part: marks(id, signal) }, signal);
}

/** @param {string} id @param {AbortSignal} signal @returns {GamePart} */
function marks(id, signal) {
  const element = el("span", "on-device");
  let warned = false;
  signal.addEventListener("abort", () => setAlert("unsaved"));
  return {
    caption({ result }) {
      const atRisk = unsaved.has(id) && !result;
      if (atRisk !== warned) setAlert("unsaved", atRisk ? { text: t("offline.unsaved") } : undefined);
      warned = atRisk;
      refill(element, atRisk, () => [t(atRisk ? "offline.unsaved_short" : "offline.mark")]);
      return { pill: { element, seat: 1 } };
    },
    panel: () => el("p", "quiet", t("offline.uncounted")),
  };
}
