// A race as its socket tells it: the clocks and everyone's counts, drawn wherever the page has them.

import { formatDuration } from "../common/clock.js";
import { find, pageData, write } from "../common/dom.js";
import { _, ngettext, pgettext } from "../common/gettext.js";
import { fetchInTime } from "../network/fetch.js";
import { LiveSocket } from "../network/socket.js";

/**
 * @typedef {{id: number, moves?: number, home?: number, score?: number}} Counts
 * @typedef {Counts & {name: string, status: string, place: number | null}} Racer
 * @typedef {object} Room
 * @property {"waiting" | "countdown" | "running" | "finished" | "closed"} phase
 * @property {number | null} starts_in_ms
 * @property {number | null} ends_in_ms
 * @property {boolean} deal_ready
 * @property {boolean} may_start
 * @property {string | null} table
 * @property {number[]} rematch
 * @property {Racer[]} players
 */

const TICK_MS = 200;
const ASK_AGAIN_MS = 50;
const DEAL_POLL_MS = 3000;
const LAST_MINUTE_MS = 60_000;

export class RaceFeed {
  /** @type {Room} */
  room = pageData("race");
  // By the wall clock, since `performance.now` stands still while a phone sleeps.
  #heardAt = Date.now();
  /** @type {Map<number, Counts>} */
  #counts = new Map();
  #wakeUp = 0;
  #socket;

  /** @param {(room: Room, before: Room) => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.#socket = new LiveSocket(`/ws/races/${find("[data-race]").dataset.race}/`, {
      message: (message) => this.#receive(message),
      fallback: syncRoom,
      up: () => showConnection(""),
      down: () => showConnection(_("Connection lost. Reconnecting…")),
      dismissed: showConnection,
    });
    this.room.players.forEach((player) => this.#note(player));
    this.draw();
    setInterval(() => this.#drawClocks(), TICK_MS);
  }

  draw() {
    this.#drawClocks();
    for (const player of this.room.players) {
      const row = document.querySelector(`[data-racer="${player.id}"]`);
      const counts = this.#counts.get(player.id);
      row?.classList.toggle("finished", hasFinished(player));
      write(row?.querySelector("bdi"), player.name);
      if (!counts) continue;
      write(row?.querySelector("[data-count=home]"), String(counts.home));
      write(row?.querySelector("[data-count=score]"), String(counts.score));
      row?.querySelector("progress")?.setAttribute("value", String(counts.home));
    }
  }

  /** @param {(Room & {type: "room"}) | (Counts & {type: "progress"}) | {type: "error"}} message */
  #receive(message) {
    if (message.type === "progress") this.#note(message);
    if (message.type === "room") {
      const before = this.room;
      [this.room, this.#heardAt] = [message, Date.now()];
      message.players.forEach((player) => this.#note(player));
      write(find("#race-news"), news(message, before));
      this.#askWhenDue();
      this.changed(message, before);
    }
    this.draw();
  }

  /** @param {Counts} counts */
  #note(counts) {
    const known = this.#counts.get(counts.id)?.moves ?? 0;
    if (counts.moves !== undefined && counts.moves >= known) this.#counts.set(counts.id, counts);
  }

  /** The server keeps no timers: it sees that a time has come when it is asked. */
  #askWhenDue() {
    const { phase, starts_in_ms: start, ends_in_ms: end, deal_ready: ready } = this.room;
    const waits = { waiting: ready ? null : DEAL_POLL_MS, countdown: start, running: end, finished: null, closed: null };
    const wait = waits[phase];
    clearTimeout(this.#wakeUp);
    if (wait !== null) this.#wakeUp = setTimeout(() => this.#socket.send({ type: "sync" }), wait + ASK_AGAIN_MS);
  }

  #drawClocks() {
    const since = Date.now() - this.#heardAt;
    const seconds = (/** @type {number | null} */ ms) => Math.max(0, Math.ceil(((ms ?? 0) - since) / 1000));
    // Translators: ends a race's countdown, after 3, 2, 1.
    write(document.getElementById("race-countdown"), String(seconds(this.room.starts_in_ms) || _("Go!")));
    const left = seconds(this.room.ends_in_ms) * 1000;
    const clock = document.getElementById("race-time-left");
    // Translators: in place of the time left, once the race has ended. About 6 letters fit.
    write(clock, this.room.phase === "finished" ? pgettext("race clock", "Over") : formatDuration(left));
    clock?.classList.toggle("urgent", left > 0 && left <= LAST_MINUTE_MS);
    if (left === LAST_MINUTE_MS) write(find("#race-news"), _("One minute left."));
  }
}

/** The `room` message over HTTP, which also tells a waiting room whether its player is looking. @returns {Promise<any>} */
export async function syncRoom() {
  // Only a player who waits in the room has this form.
  const token = document.querySelector("form:has(#leave) [name=csrfmiddlewaretoken]")?.getAttribute("value");
  const body = token && new URLSearchParams({ csrfmiddlewaretoken: token, looking: String(!document.hidden) });
  // Kept alive, since the page may be on its way out.
  const how = body ? { method: "POST", body, keepalive: true } : {};
  const response = await fetchInTime(`/races/${find("[data-race]").dataset.race}/sync/`, how);
  // A sign-in in another tab has outdated the token.
  if (response.status === 403 && !document.hidden) location.reload();
  if (!response.ok) throw new Error(`The room answered ${response.status}.`);
  return response.json();
}

/** A race's table has no such notice: its game's own socket speaks there. @param {string} text "" while it is up */
function showConnection(text) {
  const notice = document.getElementById("race-connection");
  write(notice, text);
  notice?.toggleAttribute("hidden", !text);
}

/** Whether the player's game is over. @param {Racer} racer */
export function hasFinished({ status }) {
  return !["ready", "away", "playing"].includes(status);
}

/** What a screen reader should hear of a change. @param {Room} room @param {Room} before */
function news(room, before) {
  if (room.phase !== before.phase) {
    return { countdown: _("The race is about to start."), finished: _("The race is over.") }[String(room.phase)] ?? "";
  }
  const earlier = new Map(before.players.map((player) => [player.id, player]));
  const lines = room.players.map((player) => {
    const was = earlier.get(player.id);
    const { name, score = 0 } = player;
    if (!was) return _("{name} joined.", { name });
    if (!hasFinished(player) || hasFinished(was)) return "";
    return ngettext("{name} finished with {count} point.", "{name} finished with {count} points.", score, { name });
  });
  return lines.join(" ").trim();
}
