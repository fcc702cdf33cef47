// The one way to bring in HTML that the server draws.

import { setServerTime, showTimes } from "../common/clock.js";
import { element, find } from "../common/dom.js";
import { loadLate } from "../common/late.js";
import { fetchInTime } from "./fetch.js";

const ANSWER_MS = 10_000;
const TRIES = 10;
const RETRY_MS = 3000;

/**
 * Keep a part of the page in step with its `data-address`: a fragment, or a page with that part.
 * @param {string} id
 * @returns {() => Promise<boolean>} fetches it again, and says whether that worked
 */
export function refresher(id) {
  let newest = 0;
  return async () => {
    const [request, part, answer] = [++newest, find(`#${id}`), element("template")];
    let html = await load(part);
    for (let tries = 1; html === undefined; tries++) {
      if (tries === TRIES) return false;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      if (request !== newest) return true;
      html = await load(part);
    }
    if (html === null) return false;
    // Our own template, in which Django has escaped every name.
    answer.innerHTML = html;
    const fresh = answer.content.getElementById(id) ?? answer.content;
    const expiring = fresh.querySelector("[data-until]");
    setServerTime(expiring?.getAttribute("data-now"));
    if (expiring) loadLate(() => import("./renewal.js"));
    await pointerLifted;
    if (request !== newest || fresh.isEqualNode(part)) return true;
    const focused = part.contains(document.activeElement) ? document.activeElement?.id : "";
    part.replaceChildren(...fresh.childNodes);
    showTimes();
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    return true;
  };
}

/** @param {HTMLElement} part @returns {Promise<string | null | undefined>} null if it is refused, undefined if nothing answers */
function load(part) {
  return fetchInTime(part.dataset.address ?? "", {}, ANSWER_MS)
    .then((response) => (response.ok && !response.redirected && !reloadIfOtherLanguage(response) ? response.text() : null))
    .catch(() => undefined);
}

/** Another tab may have changed the language. @param {Response} response @returns {boolean} whether the page reloads */
export function reloadIfOtherLanguage({ headers }) {
  const { lang, dataset } = document.documentElement;
  // A reload would send a form again.
  if ((headers.get("Content-Language") ?? lang).startsWith(lang) || "posted" in dataset) return false;
  location.reload();
  return true;
}

// A button replaced between press and release would lose its click.
const LONGEST_PRESS_MS = 1000;
export let pointerLifted = Promise.resolve();
addEventListener("pointerdown", () => {
  pointerLifted = new Promise((resolve) => {
    addEventListener("click", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, LONGEST_PRESS_MS);
  });
});
