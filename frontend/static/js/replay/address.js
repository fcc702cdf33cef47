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
  const box = /** @type {HTMLTextAreaElement} */ (find("#link textarea"));
  // The server wrote the site's own address there.
  const address = new URL(location.pathname, box.defaultValue);
  for (const [name, value] of Object.entries(place)) if (value !== "") address.searchParams.set(name, String(value));
  box.value = address.href;
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", location.pathname + (opensHere ? "" : address.search)), SETTLE_MS);
}
