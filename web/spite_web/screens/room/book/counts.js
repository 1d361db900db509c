// Whole numbers, as people type them.

import { draft } from "../../../ui/controls.js";
import { el } from "../../../ui/dom.js";
import { t } from "../../../ui/words.js";

/** Digits, which may be grouped in threes, as in `1 204`, `1.204` and `1'204`. */
const WHOLE = /^(\d*|\d{1,3}([\s.,'’]\d{3})+)$/;

/** The state of a field for a number from 0 up. Left empty, it is 0. @param {number} most */
export function countDraft(most, first = 0) {
  const state = draft(first ? String(first) : "");
  /** Undefined while what is typed is no such number. */
  function value() {
    const text = state.text
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .trim();
    const count = Number(text.replace(/\D/g, ""));
    return WHOLE.test(text) && count <= most ? count : undefined;
  }
  return {
    value,
    complaint: () => value() === undefined && t("book.bad_number", { text: state.text.trim(), most }),
    input: () => el("input", { ...state.typed, inputmode: "numeric", maxlength: 12, placeholder: "0" }),
  };
}
