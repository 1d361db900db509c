// The device's time zone, by which the server tells the player's own day.

import { Refusal } from "./api.js";

/** A zone that the server does not know. @type {string | undefined} */
let unknown;

/** It is read each time, since a page may stay open through a flight. */
const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** The nearest whole hour. These names count hours west of Greenwich. */
function offsetZone() {
  const west = Math.max(-14, Math.min(12, Math.round(new Date().getTimezoneOffset() / 60) || 0));
  return `Etc/GMT${west < 0 ? "" : "+"}${west}`;
}

export const zone = () => (deviceZone() && deviceZone() !== unknown ? deviceZone() : offsetZone());

/** For when the server has refused the device's zone. */
export function giveUpZone() {
  unknown = deviceZone();
}

/** A request that names the zone. @template T @param {(zone: string) => Promise<T>} ask */
export async function inZone(ask) {
  const named = zone();
  try {
    return await ask(named);
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_request") || named === offsetZone()) throw error;
    // If this is refused too, the zone was not the cause.
    const answer = await ask(offsetZone());
    giveUpZone();
    return answer;
  }
}
