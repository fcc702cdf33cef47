import { find } from "../dom.js";

/**
 * Keep a part of the page in step with the fragment at its `data-address`.
 * @param {string} selector
 * @returns {() => Promise<boolean>} fetches it again, and says whether that worked
 */
export function refresher(selector) {
  let newest = 0;
  return async () => {
    const request = ++newest;
    const html = await fetch(find(selector).dataset.address ?? "")
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (html === null) return false;
    await pointerLifted;
    if (request !== newest) return true;
    const part = find(selector);
    const focused = part.contains(document.activeElement) ? document.activeElement?.id : "";
    // Our own template, in which Django has escaped every name.
    part.innerHTML = html;
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    return true;
  };
}

// A button replaced between press and release would lose its click.
const LONGEST_PRESS_MS = 1000;
let pointerLifted = Promise.resolve();
addEventListener("pointerdown", () => {
  pointerLifted = new Promise((resolve) => {
    addEventListener("click", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});
