// Plain values. The oldest browsers that play lack `.at(-1)` and `structuredClone`.

/** @template T @param {ArrayLike<T>} items @returns {T | undefined} */
export const last = (items) => items[items.length - 1];

/** @template T @param {T} value Plain JSON. @returns {T} */
export const copy = (value) => JSON.parse(JSON.stringify(value));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Applies RFC 6902 operations to a copy. No key of a view needs escaping. @template T @param {T} view @param {Api.Op[]} ops */
export function patched(view, ops) {
  const root = { view: copy(view) };
  for (const { op, path, value } of ops) {
    const keys = `view${path}`.split("/");
    const key = /** @type {string} */ (keys.pop());
    const parent = keys.reduce((/** @type {any} */ part, name) => part[name], root);
    if (Array.isArray(parent)) {
      parent.splice(
        key === "-" ? parent.length : Number(key),
        op === "add" ? 0 : 1,
        ...(op === "remove" ? [] : [value]),
      );
    } else if (op === "remove") delete parent[key];
    else parent[key] = value;
  }
  return root.view;
}
