// A game that is played on this device: the usual table, and what marks it.

import { unsaved } from "../../offline/saved-games.js";
import { OfflineTransport } from "../../offline/transport.js";
import { addressed } from "../../shell/navigation.js";
import { setAlert } from "../../shell/strip.js";
import { el } from "../../ui/dom.js";
import { patch } from "../../ui/render.js";
import { t } from "../../ui/words.js";
import { deadEnd } from "../../widgets/missing.js";
import { GameScreen } from "./game.js";

/** @type {PageScreen} */
export function offlineGame(signal) {
  const id = addressed();
  const refused = async () => () => deadEnd(t("missing.game"), t("offline.gone"));
  return new GameScreen({ transport: new OfflineTransport(id), refused, feature: marks(id, signal) }, signal).draw;
}

/** @param {string} id @param {AbortSignal} signal @returns {GameFeature} */
function marks(id, signal) {
  const element = el("span", "on-device");
  let warned = false;
  signal.addEventListener("abort", () => setAlert("unsaved"));
  return {
    caption({ result }) {
      const atRisk = unsaved.has(id) && !result;
      if (atRisk !== warned) setAlert("unsaved", atRisk ? { text: t("offline.unsaved") } : undefined);
      warned = atRisk;
      patch(element, t(atRisk ? "offline.unsaved_short" : "offline.mark"));
      return { pill: { element, seat: 1 } };
    },
    panel: () => el("p", "quiet", t("offline.uncounted")),
  };
}
