// A day of the daily race and a page of its board, kept current.

import { request } from "./api.js";
import { Socket } from "./socket.js";

/** Between two readings of the board, in ms, however fast people finish. */
const REST = 2000;

/**
 * Rejects if the day cannot be read at first. `today` moves on with the server's midnight.
 * @param {string} date @param {string} page @param {AbortSignal} signal @param {(day: Day) => void} draw
 */
export async function followDay(date, page, signal, draw) {
  /** @returns {Promise<Day>} */
  async function read() {
    const answer = await request("GET", `/daily/${date}?page=${page}`);
    return { ...answer, skew: answer.now - Date.now() };
  }
  let day = await read();
  if (signal.aborted) return;
  /** @type {DayCounts | undefined} */
  let told;
  let resting = false;

  async function catchUp() {
    if (!told || resting || signal.aborted || document.hidden) return;
    if (told.date === day.date && told.today === day.today && told.finished === day.total) {
      day = { ...day, racing: told.racing };
      return draw(day);
    }
    resting = true;
    if (date === "today" && told.today !== day.today) page = "1";
    day = await read().catch(() => day);
    if (signal.aborted) return;
    draw(day);
    // A socket stays with the day on which it was opened.
    if (told.date !== day.date) {
      told = undefined;
      socket.reopen();
    }
    setTimeout(() => {
      resting = false;
      catchUp();
    }, REST);
  }

  /** @param {Message} message */
  function message(message) {
    if (message.type !== "day") return;
    told = message;
    catchUp();
  }
  const socket = new Socket(`/ws/daily/${date}`, { message, down() {}, refused() {} }, signal);
  document.addEventListener("visibilitychange", catchUp, { signal });
  draw(day);
}
