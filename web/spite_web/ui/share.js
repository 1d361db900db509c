// A link or a text, to copy, send or scan.

import { boot } from "../platform/settings.js";
import { button, el, fill, icon } from "./dom.js";
import { t } from "./words.js";

/** @param {string} id */
export const gameLinkBox = (id) => linkBox(t("share.link"), `${boot.origin}/g/${id}`, `/g/${id}/qr.svg`);

/** @param {string} label @param {string} url @param {string} [qr] The address of its QR code. */
export function linkBox(label, url, qr) {
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);
  const box = shareBox(el("input", { type: "text", value: url, "aria-label": label }), t("share.copy"), { url });
  if (local) box.append(el("p", "warning", t("share.local")));
  if (qr) {
    const picture = el("img", { src: qr, alt: t("share.qr"), width: 160, height: 160 });
    box.append(el("figure", "", picture, el("figcaption", "quiet", t("share.scan"))));
  }
  return box;
}

/** @param {string} label @param {string} text */
export const textBox = (label, text) =>
  shareBox(el("textarea", { rows: text.split("\n").length + 1, "aria-label": label }, text), t("share.copy_text"), {
    text,
  });

/** @param {HTMLInputElement | HTMLTextAreaElement} field @param {string} copyLabel @param {ShareData} data */
function shareBox(field, copyLabel, data) {
  field.readOnly = true;
  field.addEventListener("focus", () => field.select());
  const status = el("p", { class: "quiet", role: "status" });
  const copy = async () => fill(status, t((await copied(field)) ? "share.copied" : "share.not_copied"));
  // It rejects when the sender changes their mind.
  // compat-ignore share: offered only where the browser has it
  const send = () => navigator.share({ ...data, title: t("name") }).catch(() => {});
  const ways = [
    button("gold", copy, icon("link"), copyLabel),
    "share" in navigator && button("raised", send, icon("share"), t("share.send")),
  ];
  return el("div", "share", field, el("div", "pair", ...ways), status);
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
