// Replays redraw, hide and disable controls at every step. The keyboard's place must survive that.

import { find } from "../common/dom.js";

/** Run a change of the page, and catch the focus if its control went with it. @template T @param {() => T} change */
export function keepingFocus(change) {
  const hadFocus = hasFocus();
  const result = change();
  if (hadFocus) catchFocus();
  return result;
}

export function catchFocus() {
  // While a review leads, the buttons that step through the game are put away.
  for (const control of ['[data-go="play"]', "#caption"]) if (!hasFocus()) find(control).focus({ preventScroll: true });
}

function hasFocus() {
  const node = document.activeElement;
  return node !== null && node !== document.body && !node.matches(":disabled") && node.getClientRects().length > 0;
}
