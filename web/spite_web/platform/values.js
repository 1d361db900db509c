// What `.at(-1)` and `structuredClone` do, which the oldest browsers that play do not have.

/** @template T @param {ArrayLike<T>} items @returns {T | undefined} */
export const last = (items) => items[items.length - 1];

/** @template T @param {T} value Plain JSON. @returns {T} */
export const copy = (value) => JSON.parse(JSON.stringify(value));
