// A link or a text, to copy, send or scan.

import { language } from "../platform/language.js";
import { boot } from "../platform/settings.js";
import { button, el, icon } from "./dom.js";
import { memo, redraw } from "./render.js";
import { t } from "./words.js";

const READ_ONLY = { readonly: true, onfocus: (/** @type {any} */ { target }) => target.select() };

/** What was last to be copied, and how that went. @type {{shared?: string, outcome: string} | undefined} */
let copying;

/** @param {string} id */
export const gameLink = (id) => ({ url: `${boot.origin}/g/${id}`, qr: `/g/${id}/qr.svg` });

/** @param {string} id */
export const roomLink = (id) => ({ url: `${boot.origin}/r/${id}`, qr: `/r/${id}/qr.svg` });

/** For the server's words behind a link, such as its preview. Whoever opens the page still gets their own language.
 * @param {string} link */
export function inLanguage(link) {
  const url = new URL(link, location.href);
  if (language !== "en") url.searchParams.set("lang", language);
  return url.href;
}

/** @param {string} label @param {string} link @param {string} [qr] The address of its QR code. */
export function linkBox(label, link, qr) {
  const url = inLanguage(link);
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
  return el(
    "div",
    qr ? "share scannable" : "share",
    qr && [qrCode(qr), el("p", "", t("share.scan"))],
    el("input", { ...READ_ONLY, type: "text", value: url, "aria-label": label }),
    sendButtons(t("share.copy"), { url }),
    local && el("p", "warning", t("share.local")),
  );
}

/** @param {string} src */
export const qrCode = (src) => memo([src], () => el("img", { src, alt: t("share.qr"), width: 136, height: 136 }));

/** @param {string} label @param {string} text */
export function textBox(label, text) {
  const area = el("textarea", { ...READ_ONLY, rows: text.split("\n").length + 1, "aria-label": label }, text);
  return el("div", "share", area, sendButtons(t("share.copy_text"), { text }));
}

/** @param {string} copyLabel @param {ShareData} data */
function sendButtons(copyLabel, data) {
  const shared = data.url ?? data.text;
  /** @param {any} event */
  async function copy({ target }) {
    const done = await copied(target.closest(".share").querySelector("[readonly]"));
    copying = { shared, outcome: t(done ? "share.copied" : "share.not_copied") };
  }
  // It rejects when the sender changes their mind.
  // compat-ignore share: offered only where the browser has it
  const send = () => navigator.share({ ...data, title: t("name") }).catch(() => {});
  const sends = "share" in navigator;
  const buttons = [
    sends && button("gold", send, icon("share"), t(data.url ? "share.send_link" : "share.send")),
    button(sends ? "raised" : "gold", copy, !sends && icon("link"), copyLabel),
  ];
  // A box that is opened again has copied nothing yet.
  function onmount() {
    copying = undefined;
    redraw();
  }
  const outcome = copying?.shared === shared && copying?.outcome;
  return [el("div", "pair", buttons), el("p", { class: "quiet", role: "status", onmount }, outcome)];
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
async function copied(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`. If the old way fails too, the text is left selected.
    field.select();
    return document.execCommand("copy");
  }
}
