// What can be done with no connection. It stands in for home, and for every screen that needs the server.

import { LEVELS, nearest, savedGames } from "../../offline/saved-games.js";
import { settings } from "../../platform/settings.js";
import { framed, lines, panel, row, rows } from "../../shell/frame.js";
import { fullName } from "../../shell/games.js";
import { reopenUnless } from "../../shell/navigation.js";
import { level } from "../../shell/starting.js";
import { headline } from "../../ui/controls.js";
import { avatar, el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { moreRules, presetTiles } from "../../widgets/house.js";
import { askHouseRules } from "./house.js";
import { newGameOptions } from "./options.js";

/** @type {PageScreen} */
export function offline(signal) {
  const terms = () => nearest({ opponent: "cpu", rules: settings.rules, level: level() });
  const askForTwo = async () => askHouseRules(() => terms().rules, t("offline.nearest"), [presetTiles, moreRules]);
  reopenUnless({ offlineMode: true }, signal);
  return () => ({
    ...framed(
      t("offline.title"),
      "narrow",
      headline(t("offline.title")),
      el("p", "", t(location.pathname === "/" ? "offline.can" : "offline.page")),
      newGameOptions(terms(), LEVELS, t("offline.against"), askForTwo),
      el("div", "games-here", offlineGames()),
      el("p", "quiet", t("offline.cannot")),
    ),
    tellsOfTrouble: true,
  });
}

/** The unfinished games on this device. */
export function offlineGames() {
  const games = savedGames()
    .filter(({ left }) => left)
    .map(({ id, level: cpu, left }) =>
      row(`/g/${id}`, avatar("cat"), lines(fullName({ name: "", cpu }), t("home.to_go", { count: left }))),
    );
  return games.length > 0 && panel(t("offline.games"), rows(games));
}
