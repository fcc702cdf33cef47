import { closest } from "../common/dom.js";

export const DOUBLE_TAP_MS = 400;
const SAME_SPOT = 24;

/**
 * The first half of a double tap can close a dialog or bring up an offer. The second half then
 * falls on something that was not there before, and must do nothing.
 */
export function ignoreStrayTaps() {
  let last = { at: -Infinity, x: 0, y: 0, onCards: false };
  const notice = (/** @type {MouseEvent} */ event) => {
    if (!event.detail) return; // A key or a screen reader pressed it.
    const now = { at: event.timeStamp, x: event.clientX, y: event.clientY, onCards: closest(event, ".tableau") !== null };
    const isSecondHalf = now.at - last.at < DOUBLE_TAP_MS && Math.hypot(now.x - last.x, now.y - last.y) < SAME_SPOT;
    if (isSecondHalf && now.onCards !== last.onCards && !closest(event, "dialog")) event.stopPropagation();
    else last = now;
  };
  addEventListener("click", notice, true);
}
