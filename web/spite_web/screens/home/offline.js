// What can be done with no connection. It stands in for home, and for every screen that needs the server.

import { LEVELS, namesIn, nearest, savedGames } from "../../offline/saved-games.js";
import { PUZZLES, settings, stored } from "../../platform/settings.js";
import { emblem, framed, lines, panel, row, rows } from "../../shell/frame.js";
import { namesText } from "../../shell/games.js";
import { addressed, reopenUnless } from "../../shell/navigation.js";
import { level } from "../../shell/starting.js";
import { headline, link, settingSwitch } from "../../ui/controls.js";
import { avatar, el } from "../../ui/dom.js";
import { t } from "../../ui/words.js";
import { moreRules, presetTiles } from "../../widgets/house.js";
import { oneDeviceButton } from "../../widgets/one-device.js";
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
      el("div", "pair", oneDeviceButton(addressed()), hasPuzzles() && link("raised", "/puzzles", t("puzzle.all"))),
      el("div", "games-here", offlineGames(), settingSwitch("on_device")),
      el("p", "quiet", t("offline.cannot")),
    ),
    tellsOfTrouble: true,
  });
}

const hasPuzzles = () => stored(PUZZLES)?.waiting.length > 0;

/** The games on this device that the server does not have. */
export function offlineGames() {
  const games = savedGames()
    .filter(({ handed }) => !handed)
    .map((game) => {
      const { id, level: cpu, left, refusal } = game;
      const players = namesIn(game).flatMap((name) => (name === "" ? [] : { name, cpu: name ? null : cpu }));
      const going = players.length > 1 ? t("kind.here") : t("home.to_go", { count: left });
      const about = left ? going : t(refusal ? "hand_in.refused_short" : "hand_in.waits_short");
      return row(`/g/${id}`, players.length > 1 ? emblem("people") : avatar("cat"), lines(namesText(players), about));
    });
  return games.length > 0 && panel(t("offline.games"), rows(games));
}
