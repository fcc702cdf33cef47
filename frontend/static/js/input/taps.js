// Taps that the player did not mean.

import { closest } from "../common/dom.js";
import { _ } from "../common/gettext.js";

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

// A card that comes late can turn up just as an impatient finger comes down, and its move is final.

// Until then, a second tap is caught as the other half of a double tap.
const ON_TIME_MS = 150;
// Nobody answers what they see sooner than this.
const GLANCE_MS = 250;

export const TOO_QUICK = _("That was very quick, so the new card stayed put.");

export class BlindTaps {
  #askedAt = -Infinity;
  #seenAt = -Infinity;
  #pressedAt = 0;

  constructor() {
    const note = (/** @type {Event} */ event) => (this.#pressedAt = event.timeStamp);
    for (const start of ["pointerdown", "keydown"]) addEventListener(start, note, true);
    // A screen reader may send only the click.
    addEventListener("click", (event) => event.detail || note(event), true);
  }

  /** Whether the last press began before the turned card could be seen. */
  get isBlind() {
    return this.#pressedAt < this.#seenAt;
  }

  askedForCard() {
    this.#askedAt = performance.now();
  }

  cardCame() {
    const now = performance.now();
    this.#seenAt = now - this.#askedAt < ON_TIME_MS ? now : now + GLANCE_MS;
  }
}
