// A day of the daily race and a page of its board, kept current.

import { redraw } from "../ui/render.js";
import { read } from "./api.js";
import { follow, news } from "./news.js";
import { noteTime, serverNow } from "./time.js";
import { inZone } from "./zone.js";

/** Between two readings of the board, in ms, however fast people finish. */
const REST = 2000;

/**
 * Gives the day, and from then on changes it in place. Rejects if there is no such day or page. `today` moves on with the player's midnight.
 * @param {string} date @param {string} page @param {AbortSignal} signal
 */
export async function followDay(date, page, signal) {
  async function readDay() {
    const answer = await inZone((zone) => read("GET /daily/{date}", { date, page, zone }, signal));
    noteTime(answer.now);
    return answer;
  }
  const day = await readDay();
  let resting = false;

  async function catchUp() {
    const told = news.day;
    if (told?.date !== day.date || resting || signal.aborted || document.hidden) return;
    const hasClosed = day.now < day.closes_at && day.closes_at <= serverNow();
    if (told.today === day.today && told.finished === day.total && !hasClosed) {
      day.racing = told.racing;
      return redraw();
    }
    resting = true;
    if (date === "today" && told.today !== day.today) page = "1";
    Object.assign(day, await readDay().catch(() => day));
    redraw();
    if (told.date !== day.date) follow("day", day.date, signal);
    setTimeout(() => {
      resting = false;
      catchUp();
    }, REST);
  }

  follow("day", day.date, signal);
  addEventListener("news", catchUp, { signal });
  document.addEventListener("visibilitychange", catchUp, { signal });
  return day;
}
