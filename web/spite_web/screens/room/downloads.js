// The files that a room gives.

import { zone } from "../../connection/zone.js";
import { fileLink } from "../../ui/controls.js";
import { inLanguage } from "../../ui/share.js";
import { t } from "../../ui/words.js";

/** @param {Api.RoomView} room */
export const bookLink = ({ id }) => fileLink(`/api/rooms/${id}/export`, true, t("book.file"));

/** @param {string} path From the room's id on. @param {string} words */
export function spreadsheetLink(path, words) {
  const query = new URLSearchParams({ separator: separator(), zone: zone() });
  return fileLink(inLanguage(`/api/rooms/${path}?${query}`), true, words);
}

/** What spreadsheets in the device's region split a line at: `;` where the decimal mark is a comma, and in Switzerland. */
function separator() {
  const [, code, region] =
    /^([a-z]{2,3})(?![a-z])(?:[-_](?:[a-z]{4}[-_])?([a-z]{2}|\d{3})(?![a-z]))?/i.exec(navigator.language) ?? [];
  const own = new Intl.Locale(code ?? "en", { region });
  // English in France, say, has no format of its own, so the region's main language tells.
  const isKnown = !region || new Intl.NumberFormat(own.baseName).resolvedOptions().locale === own.baseName;
  const { baseName } = isKnown ? own : new Intl.Locale("und", { region }).maximize();
  return (1.5).toLocaleString(baseName).includes(",") || /-(CH|LI)$/.test(baseName) ? ";" : ",";
}
