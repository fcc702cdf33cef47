// The page carries the server's time, so a wrong clock on the device changes no countdown.

import { locale } from "./gettext.js";

// The timers of a hidden tab still run once a minute.
const JUMP_MS = 90_000;
const { now: drawnAt, posted } = document.documentElement.dataset;

/** Whether the browser has built this page again from what it kept, with the time of long ago. */
export const isCopy = Boolean(drawnAt) && history.state?.drawnAt === drawnAt;
let skew = isCopy ? history.state.skew : 0;
let lastTick = Date.now();
if (!isCopy) setServerTime(drawnAt);

/** @param {string | null | undefined} now as the server has just said it */
export function setServerTime(now) {
  if (!now) return;
  lastTick = Date.now();
  skew = Date.parse(now) - lastTick;
  if (posted === undefined) history.replaceState({ ...history.state, drawnAt, skew }, "");
}

/** Keep the countdowns running, and raise `wake` once the device has slept or its clock was set. */
export function startClock() {
  // Those in a dialog can wait for the first tick, and so do not hold up the table.
  showTimes(document.querySelectorAll("time:not(dialog *)"));
  setInterval(() => {
    const jumped = Math.abs(Date.now() - lastTick) > JUMP_MS;
    lastTick = Date.now();
    showTimes();
    if (jumped) dispatchEvent(new Event("wake"));
  }, 1000);
}

export function serverNow() {
  return Date.now() + skew;
}

/** As 4:07 or 1:04:07. @param {number} milliseconds */
export function formatDuration(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

const WEEKDAY_AND_TIME = /** @type {const} */ ({ weekday: "short", hour: "numeric", minute: "2-digit" });
const WITH_DATE = /** @type {const} */ ({ ...WEEKDAY_AND_TIME, day: "numeric", month: "short" });

// A page's first use of `Intl` takes a slow phone some 50 ms, so ask only when it is needed.
export const deviceZone = () => new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

/** Bring every countdown and local time in the page up to date. @param {Iterable<HTMLTimeElement>} times */
export function showTimes(times = document.querySelectorAll("time")) {
  for (const time of times) {
    const moment = Date.parse(time.dateTime);
    if ("local" in time.dataset) {
      time.textContent = new Date(moment).toLocaleString(locale(), time.dataset.local ? WITH_DATE : WEEKDAY_AND_TIME);
      delete time.dataset.local;
    } else if ("countdown" in time.dataset) {
      time.textContent = formatDuration(moment - serverNow());
    }
  }
}
