// The links between the pages that are there to be read, and the ways to reach whoever runs the site.

import { language } from "../platform/language.js";
import { boot } from "../platform/settings.js";
import { link } from "../ui/controls.js";
import { el } from "../ui/dom.js";
import { t } from "../ui/words.js";

const PAGES = ["rules", "tips", "house-rules", "about", "privacy"];

/** @param {string} shown */
export const siteLinks = (shown) =>
  el(
    "nav",
    { class: "foot reading", "aria-label": t("page.more") },
    PAGES.map((page) => page !== shown && link("plain", `/${language}/${page}`, t(`page.${page}.link`))),
  );

export const contactLine = () =>
  boot.contact &&
  el("p", "contact", t("page.contact"), " ", link("", boot.contact, el("u", "", boot.contact.replace(/^mailto:/, ""))));
