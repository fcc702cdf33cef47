import { find } from "../dom.js";

// Safari refuses more than a few changes of address a second.
const SETTLE_MS = 250;
let timer = 0;

/** Keep the address bar and the share box on the position shown. @param {string} name @param {number} number */
export function linkTo(name, number) {
  const address = new URL(location.pathname, location.href);
  if (number) address.searchParams.set(name, String(number));
  /** @type {HTMLTextAreaElement} */ (find("#link textarea")).value = address.href;
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", address), SETTLE_MS);
}
