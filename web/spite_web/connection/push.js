// This browser's subscription to pushes. It belongs to the player who turned it on.

import { startWorker } from "../platform/cache.js";
import { remember, settings } from "../platform/settings.js";
import { Refusal, request } from "./api.js";
import { news } from "./news.js";
import { asShownPlayer, player } from "./player.js";

/** Where the service worker, which cannot read the settings, finds whose the subscription is, and its language. */
const TERMS = "/push-terms";

/** Why this browser cannot be told, if it cannot. */
export function obstacle() {
  if (!isSecureContext) return "insecure";
  if (!("PushManager" in window && "Notification" in window))
    return "standalone" in navigator ? "uninstalled" : "unable";
  return Notification.permission === "denied" ? "denied" : undefined;
}

async function subscription() {
  return obstacle() ? undefined : (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

/**
 * The browser or its push service may have ended it, and the language may have changed, so the server is told again.
 * @param {string} language @returns {Promise<boolean>} Whether it is on.
 */
export async function renew(language) {
  if (obstacle() || !player || settings.pushed !== player.id || Notification.permission !== "granted") return false;
  const own = (await subscription()) ?? (await subscribe().catch(() => undefined));
  if (own) await tell(own, language).catch(() => {});
  return Boolean(own);
}

let [renewedFor, lastSeen] = ["", ""];

/** Call it with each piece of the player's news. It renews once a visit, and has notices that are out of date closed.
 * @param {string} language */
export async function tendPushes(language) {
  if (obstacle() || !player) return;
  const waiting = news.rooms?.map((room) => room.waiting);
  const seen = JSON.stringify([
    document.hidden,
    waiting,
    news.games.map(({ id, status, turns }) => [id, status, turns]),
  ]);
  const [isNewVisit, hasChanged] = [renewedFor !== player.id, seen !== lastSeen];
  [renewedFor, lastSeen] = [player.id, seen];
  if (isNewVisit) await renew(language);
  if (hasChanged) (await navigator.serviceWorker.getRegistration())?.active?.postMessage("close stale notices");
}

/** Call it straight from a tap, or the browser will not ask. @param {string} language */
export async function turnOn(language) {
  if ((await Notification.requestPermission()) !== "granted") return;
  await tell(await subscribe(), language);
  remember({ pushed: player?.id });
}

export async function turnOff() {
  const own = await subscription();
  await asShownPlayer("DELETE /me/push", { body: { endpoint: own?.endpoint } });
  remember({ pushed: "" });
  await caches.delete(TERMS);
  await own?.unsubscribe();
}

async function subscribe() {
  const { key } = await request("GET /push", {});
  try {
    const { pushManager } = await startWorker();
    // One for an earlier player, or under another key, would be handed back or refused.
    await (await subscription())?.unsubscribe();
    return await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  } catch {
    throw new Refusal("push");
  }
}

/** @param {PushSubscription} own @param {string} language */
async function tell(own, language) {
  const terms = new Response(JSON.stringify({ player: player?.id, language }));
  await caches
    .open(TERMS)
    .then((cache) => cache.put(TERMS, terms))
    .catch(() => {});
  const { endpoint, keys } = /** @type {Api.NewPush} */ (/** @type {unknown} */ (own.toJSON()));
  return asShownPlayer("POST /me/push", { body: { endpoint, keys, language } });
}
