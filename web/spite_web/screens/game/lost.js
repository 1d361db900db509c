// For someone who has lost their seat at a larger table, while the others play on.

import { homeLink } from "../../shell/frame.js";
import { openSheet } from "../../shell/sheet.js";
import { resultText } from "../../table/narration.js";
import { link } from "../../ui/controls.js";
import { button, el, icon } from "../../ui/dom.js";
import { t } from "../../ui/words.js";

/** @import { GameScreen } from "./game.js" */

/** @param {GameScreen} screen */
export function tellOfLoss(screen) {
  const { view } = screen;
  const { title, reason } = resultText(view);
  /** @param {{close(): void}} sheet */
  const content = ({ close }) => [
    el("p", "", `${reason} ${t("stand_in.plays_on")}`),
    el(
      "div",
      "pair",
      button("raised", close, icon("eye"), t("stand_in.watch")),
      view.room ? link("gold", `/r/${view.room}`, t("room.ours")) : homeLink("gold"),
    ),
  ];
  openSheet(title, content, { stays: () => !screen.view.result });
}
