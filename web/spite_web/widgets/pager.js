// Going through a long list, a page at a time.

import { link } from "../ui/controls.js";
import { el, icon } from "../ui/dom.js";
import { t } from "../ui/words.js";

/** The page that the address asks for, as it is written there: the server judges it. */
export const pageAsked = () => encodeURIComponent(new URLSearchParams(location.search).get("page") ?? "1");

/** @param {{page: number, pages: number}} paged */
export function pager({ page, pages }) {
  /** @param {number} number @param {...Child} words */
  function to(number, ...words) {
    const query = new URLSearchParams(location.search);
    query.set("page", String(number));
    return number >= 1 && number <= pages && link("plain", `${location.pathname}?${query}`, ...words);
  }
  const back = to(page - 1, icon("back"), t("pager.back"));
  const next = to(page + 1, t("pager.next"), icon("next"));
  return pages > 1 && stepper(back, el("span", "quiet", t("pager.at", { page, pages })), next);
}

/** The middle stays in the middle where there is no step to one side. @param {Child} back @param {Child} here @param {Child} next */
export const stepper = (back, here, next) => el("div", "stepper", back || el("span"), here, next || el("span"));
