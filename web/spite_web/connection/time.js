// The server's time. A device's own may be minutes off.

let skew = 0;

/** @param {number} now As the server has just told it. */
export function noteTime(now) {
  skew = now - Date.now();
}

export const serverNow = () => Date.now() + skew;
