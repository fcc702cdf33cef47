import { element, fill, find, write } from "../common/dom.js";
import { _, formatNumber, ngettext, pgettext } from "../common/gettext.js";
import { fetchInTime } from "../network/fetch.js";
import { LiveSocket } from "../network/socket.js";
import { fillRow, newRow } from "./rows.js";

/** @typedef {import("./rows.js").Line} Line */
/**
 * @typedef {object} Update
 * @property {Line[]} entries
 * @property {Line[]} house
 * @property {Line[]} [bots]
 * @property {Line | null} me
 * @property {boolean} may_replay
 * @property {number} players who pass the filters
 * @property {number} finished
 * @property {number} page
 * @property {number} pages
 */

// A reading for one viewer costs what a socket's costs for all of them, so ask seldom.
const POLL_MS = 8_000;

/** @param {string} address @returns {() => Promise<Update | null>} null if it is too soon */
function polling(address) {
  let due = 0;
  return async () => {
    if (performance.now() < due) return null;
    const response = await fetchInTime(address);
    if (!response.ok) throw new Error(`The board answered ${response.status}.`);
    due = performance.now() + POLL_MS;
    return response.json();
  };
}

/**
 * Keep the board that the server drew up to date, if the page has a live one.
 * @param {(update: any) => void} [updated] for what a page shows around the board
 */
export function keepLive(updated) {
  let socket = follow(updated);
  addEventListener("renewed", () => {
    socket?.close();
    socket = follow(updated);
  });
}

/** @param {(update: any) => void} [updated] */
function follow(updated) {
  const panel = document.querySelector("[data-board]");
  if (!(panel instanceof HTMLElement)) return null;
  const showLive = (/** @type {boolean} */ live) => panel.toggleAttribute("data-connected", live);
  panel.addEventListener("animationend", ({ target }) => target instanceof Element && target.classList.remove("arrived"));
  return new LiveSocket(panel.dataset.board ?? "", {
    message(message) {
      if (message.type !== "board") return;
      drawRows(panel, message);
      drawSurroundings(panel, message);
      updated?.(message);
    },
    fallback: polling(panel.dataset.sync ?? ""),
    up: () => showLive(true),
    down: () => showLive(false),
    dismissed(reason) {
      showLive(false);
      if (reason) find("main").prepend(element("p", { class: "notice problem", role: "alert" }, reason));
    },
  });
}

/** @param {HTMLElement} panel @param {Update} update */
function drawRows(panel, { entries, house, bots = [], me, may_replay }) {
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  const before = [...panel.querySelectorAll("tr")].filter((row) => row.dataset.player);
  const rowOf = new Map(before.map((row) => [Number(row.dataset.player), row]));
  const own = me && !entries.some((line) => line.player_id === me.player_id) ? [me] : [];
  const how = { mayReplay: may_replay, icons: panel.dataset.icons ?? "" };

  panel.querySelectorAll("tbody").forEach((body, section) => {
    const rows = [entries, own, house, bots][section].map((line) => {
      // A hidden player's line has no id to be found by, so it is drawn anew.
      const row = rowOf.get(line.player_id ?? NaN) ?? newRow(line, line.player_id === me?.player_id);
      fillRow(row, line, how);
      return row;
    });
    fill(body, rows);
  });

  if (!(focused instanceof HTMLElement) || focused === document.activeElement) return;
  // Its row has moved to another section, or off the page: then the nearest row stands in.
  const links = [...panel.querySelectorAll("a[href].who")];
  const place = Math.min(before.findIndex((row) => row.contains(focused)), links.length - 1);
  const successor = focused.isConnected ? focused : links[place];
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** @param {HTMLElement} panel @param {Update} update */
function drawSurroundings(panel, { entries, players, finished, may_replay, page, pages }) {
  const placeholder = panel.querySelector(".placeholder");
  if (entries.length) placeholder?.remove();
  else if (!placeholder) panel.prepend(element("p", { class: "placeholder" }, _("There is no result here now.")));
  for (const line of entries) panel.querySelector(`[data-absent="${line.player_id}"]`)?.remove();
  const count =
    players < finished
      ? ngettext("{shown} of {count} player", "{shown} of {count} players", finished, { shown: formatNumber(players) })
      : ngettext("{count} player", "{count} players", finished);
  write(document.querySelector("[data-finished]"), count);

  const lock = document.querySelector("[data-replays-locked]");
  if (lock && may_replay) {
    lock.remove();
    find("thead tr", panel).append(element("th", { scope: "col" }, pgettext("noun", "Replay")));
  }

  const pager = document.querySelector("[data-pager]");
  if (!pager) return;
  pager.toggleAttribute("hidden", page === 1 && pages === 1);
  // Past the end, the server has said where the board ends.
  if (page <= pages) write(find("span", pager), _("Page {page} of {pages}", { page: formatNumber(page), pages: formatNumber(pages) }));
  find("[rel=next]", pager).hidden = page >= pages;
}
