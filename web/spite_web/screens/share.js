// A game's link, to copy, send or scan.

import { button, el, fill, icon } from "../dom.js";
import { boot } from "../settings.js";
import { t } from "../words.js";

/** @param {string} id */
export function shareBox(id) {
  const url = `${boot.origin}/g/${id}`;
  const address = el("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": t("share.link"),
    onfocus: ({ target }) => target.select(),
  });
  const status = el("p", { class: "quiet", role: "status" });

  async function copy() {
    fill(status, t((await copied(address)) ? "share.copied" : "share.not_copied"));
  }
  // It rejects when the sender changes their mind.
  const send = () => navigator.share({ url, title: t("name") }).catch(() => {});
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

  return el(
    "div",
    "share",
    address,
    el(
      "div",
      "pair",
      button("gold", copy, icon("link"), t("share.copy")),
      "share" in navigator && button("raised", send, icon("share"), t("share.send")),
    ),
    status,
    local && el("p", "warning", t("share.local")),
    el(
      "figure",
      "",
      el("img", { src: `/g/${id}/qr.svg`, alt: t("share.qr"), width: 160, height: 160 }),
      el("figcaption", "quiet", t("share.scan")),
    ),
  );
}

/** @param {HTMLInputElement} input */
async function copied(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Over plain HTTP there is no `navigator.clipboard`. If the old way fails too, the link is left selected.
    input.select();
    return document.execCommand("copy");
  }
}
