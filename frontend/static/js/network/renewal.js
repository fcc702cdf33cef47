// Fetches a page or a sheet again once it no longer holds: frontend/views/freshness.py says when.

import { isCopy, serverNow, setServerTime, showTimes } from "../common/clock.js";
import { find } from "../common/dom.js";
import { fetchInTime } from "./fetch.js";
import { pointerLifted, reloadIfOtherLanguage } from "./fragment.js";
import { holdsTypedText, isInUse, redraw } from "./redraw.js";

const LOOK_MS = 500;
const HOUR_MS = 3_600_000;
// Dailies and weekly tournaments turn on the hour, for every open tab at once.
const SPREAD_MS = { onTheHour: 10_000, otherwise: 1000 };
const RETRY_MS = [3000, 6000, 15_000, 30_000, 60_000];
const ANSWER_MS = 20_000;

const root = document.documentElement;
/** The page has been away or asleep, so its time is no guide to whether it holds. */
let isInDoubt = isCopy && "until" in root.dataset;
let isAsking = false;
let tries = 0;
/** By `performance.now`, which a change of the device's clock does not move. @type {number | null} */
let askAt = isInDoubt ? 0 : null;

async function look() {
  if (document.hidden || isAsking) return;
  const mark = document.querySelector("html[data-until], dialog[open] [data-until]");
  const part = mark && (mark.closest("[data-address]") ?? find("main"));
  const end = mark && part ? endOf(mark, part) : Infinity;
  if (!part || (!isInDoubt && serverNow() < end)) {
    [isInDoubt, tries, askAt] = [false, 0, null];
    return;
  }
  askAt ??= performance.now() + Math.random() * (end % HOUR_MS ? SPREAD_MS.otherwise : SPREAD_MS.onTheHour);
  if (performance.now() < askAt || isInUse(part)) return;
  isAsking = true;
  // Set first, so that the network's return during this try brings the next one forward.
  askAt = performance.now() + RETRY_MS[Math.min(tries++, RETRY_MS.length - 1)] * (0.5 + Math.random());
  if (await renew(part).finally(() => (isAsking = false))) isInDoubt = false;
}

/** The first of the mark's time and those that the part shows as yet to come. @param {Element} mark @param {Element} part */
function endOf(mark, part) {
  const [drawn, until] = ["data-now", "data-until"].map((name) => Date.parse(mark.getAttribute(name) ?? ""));
  const awaited = [...part.querySelectorAll("time")].filter((time) => "countdown" in time.dataset || Date.parse(time.dateTime) > drawn);
  return Math.min(until, ...awaited.map((time) => Date.parse(time.dateTime)));
}

/** @param {Element} part @returns {Promise<boolean>} whether that worked */
async function renew(part) {
  const address = part.getAttribute("data-address");
  const answer = await ask(address ?? location.href).catch(() => null);
  await pointerLifted;
  if (!answer || isInUse(part)) return false;
  const { response, page } = answer;
  if (address) {
    if (!response.ok || response.redirected || reloadIfOtherLanguage(response)) return false;
    redraw(part, page.body);
  } else if (page.documentElement.dataset.account === undefined || response.status >= 500 || response.status === 429) {
    // The server is in trouble, or a hotel's network has answered for it.
    return false;
  } else if (response.redirected || !fitsThisPage(page)) {
    if (holdsTypedText(part)) return false;
    location.reload();
    return true;
  } else {
    const fresh = find("main", page);
    for (const name of ["now", "until"]) root.dataset[name] = page.documentElement.dataset[name];
    document.title = page.title;
    part.className = fresh.className;
    redraw(part, fresh);
  }
  showTimes();
  dispatchEvent(new Event("renewed"));
  return true;
}

/** @param {string} address */
async function ask(address) {
  const askedAt = Date.now();
  const response = await fetchInTime(address, {}, ANSWER_MS);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  // The device slept in between, so the answer is old.
  if (Math.abs(Date.now() - askedAt) > ANSWER_MS) return null;
  setServerTime(page.querySelector("[data-now]")?.getAttribute("data-now"));
  return { response, page };
}

/** Not if it is another account's, another kind of page, in another language or a new release's. @param {Document} page */
function fitsThisPage(page) {
  const filesOf = (/** @type {Document} */ { head }) =>
    [...head.querySelectorAll("script[src], [rel=stylesheet]")].map((node) => node.getAttribute("src") ?? node.getAttribute("href"));
  const loaded = filesOf(document);
  const { account, until } = page.documentElement.dataset;
  const isForSameReader = account === root.dataset.account && page.documentElement.lang === root.lang;
  return Boolean(until) && isForSameReader && filesOf(page).every((file) => loaded.includes(file));
}

/** Players come back one by one, so this needs no spreading. */
function lookAtOnce() {
  if (document.hidden) return;
  askAt = 0;
  look();
}

function doubt() {
  isInDoubt = true;
  lookAtOnce();
}

setInterval(look, LOOK_MS);
document.addEventListener("visibilitychange", lookAtOnce);
addEventListener("online", lookAtOnce);
addEventListener("wake", doubt);
addEventListener("pageshow", (event) => event.persisted && doubt());
