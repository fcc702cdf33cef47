// The page carries the server's time, so a wrong clock on the device changes no countdown.
const skew = Date.parse(document.documentElement.dataset.now ?? "") - Date.now();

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
const localFormat = new Intl.DateTimeFormat(undefined, WEEKDAY_AND_TIME);
const datedFormat = new Intl.DateTimeFormat(undefined, { ...WEEKDAY_AND_TIME, day: "numeric", month: "short" });

export const deviceZone = localFormat.resolvedOptions().timeZone ?? "";

/** Bring every countdown and local time in the page up to date. */
export function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const moment = Date.parse(time.dateTime);
    if ("local" in time.dataset) {
      time.textContent = (time.dataset.local ? datedFormat : localFormat).format(moment);
      delete time.dataset.local;
    } else if ("countdown" in time.dataset) {
      time.textContent = formatDuration(moment - serverNow());
      if (moment <= serverNow()) {
        time.parentElement?.querySelector("[data-after-countdown]")?.removeAttribute("hidden");
      }
    }
  }
}
