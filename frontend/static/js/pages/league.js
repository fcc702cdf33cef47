import { keepLive } from "../boards/live.js";
import { refresher } from "../network/fragment.js";

// The list costs the server a whole page, so it trails the table.
const ATTENDANCE_MS = 3_000;

const refreshAttendance = refresher("attendance");
let shown = "";
let timer = 0;

/** @param {import("../boards/live.js").Update} update */
function followResults({ players, entries }) {
  const results = JSON.stringify([players, entries]);
  if (shown && results !== shown) {
    timer ||= setTimeout(() => {
      timer = 0;
      refreshAttendance();
    }, ATTENDANCE_MS);
  }
  shown = results;
}

keepLive(followResults);
