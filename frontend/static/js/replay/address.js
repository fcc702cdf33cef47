import { find } from "../common/dom.js";

// Safari refuses more than a few changes of address a second.
const SETTLE_MS = 250;
let timer = 0;

/**
 * Keep the address bar and the share box on the position shown.
 * @param {Record<string, string | number>} place
 * @param {boolean} [opensHere] whether the plain address opens here. For someone else it may not, so a shared link still says where.
 */
export function linkTo(place, opensHere = false) {
  const address = new URL(location.pathname, location.href);
  for (const [name, value] of Object.entries(place)) if (value !== "") address.searchParams.set(name, String(value));
  /** @type {HTMLTextAreaElement} */ (find("#link textarea")).value = address.href;
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", opensHere ? location.pathname : address), SETTLE_MS);
}
