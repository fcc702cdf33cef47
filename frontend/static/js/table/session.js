// One game as the server has confirmed it, plus the moves that are waiting their turn.

import { afterMove } from "../positions.js";
import { cardMoves, whyNoUndo } from "../rules.js";
import { LiveSocket } from "../socket.js";

const RESEND_MS = 1000;
const SIGNED_OUT = "You are signed out. Sign in again to go on; your moves are safe.";
const SLOW_MS = 1500;
// Errors after which the same move is worth sending again.
const PASSING_ERRORS = ["unavailable", "server_error", "rate_limited"];

/**
 * @typedef {object} SessionEvents
 * @property {(before: State) => void} changed
 * @property {(hint: Hint) => void} hint
 * @property {(text: string) => void} problem
 * @property {(text: string) => void} connection "" while it is up
 */

export class Session {
  /** Only the first is in flight, always with the `v` of the confirmed state. @type {string[]} */
  #waiting = [];
  #socket;
  #slow = 0;
  #down = false;
  #dismissed = false;
  #signedOut = false;

  /** @param {State} state @param {SessionEvents} events */
  constructor(state, events) {
    this.state = state;
    this.events = events;
    this.#socket = new LiveSocket(`/ws/games/${state.game}/`, {
      message: (message) => this.#receive(message),
      up: () => {
        this.#down = false;
        events.connection("");
        this.#sendFirst();
      },
      down: () => {
        this.#down = true;
        events.connection("Connection lost. Reconnecting…");
      },
      dismissed: (reason) => this.#dismiss(this.#signedOut ? SIGNED_OUT : reason),
    });
  }

  /** Whether the server has answered every move. */
  get settled() {
    return this.#waiting.length === 0;
  }

  get view() {
    return this.#waiting.reduce(afterMove, this.state.view);
  }

  legal() {
    if (this.#dismissed || this.#waiting.includes("resign")) return [];
    if (this.settled) return this.state.legal;
    const { view } = this;
    return [...cardMoves(view), ...(whyNoUndo(view) ? [] : ["undo"]), "resign"];
  }

  /** @param {string} move */
  play(move) {
    this.#waiting.push(move);
    if (this.#waiting.length === 1) this.#sendFirst();
    this.events.changed(this.state);
  }

  /** @returns {boolean} whether the request left */
  askForHint() {
    return this.settled && this.#socket.send({ type: "hint", v: this.state.v });
  }

  /** @param {string} reason */
  #dismiss(reason) {
    this.#socket.close();
    this.#dismissed = this.#down = true;
    this.#waiting = [];
    this.events.changed(this.state);
    this.events.connection(reason);
  }

  #sendFirst() {
    if (this.settled) return;
    this.#socket.send({ type: "move", v: this.state.v, move: this.#waiting[0] });
    this.#slow ||= setTimeout(() => this.#down || this.events.connection("Waiting for the server…"), SLOW_MS);
  }

  /** @param {State | Hint | SocketError} message */
  #receive(message) {
    if (message.type === "state") {
      this.#accept(message);
    } else if (message.type === "hint") {
      if (message.v !== this.state.v) return;
      this.state = { ...this.state, score: message.score, hints: message.hints };
      this.events.hint(message);
    } else if (message.type === "error") {
      if (PASSING_ERRORS.includes(message.code)) setTimeout(() => this.#sendFirst(), RESEND_MS);
      // On a public deal the next connection is let in, but only as a spectator.
      if (message.code === "not_your_game") this.#dismiss(SIGNED_OUT);
      else if (message.code === "signed_out") this.#signedOut = true;
      else this.events.problem(message.message);
    }
  }

  /** @param {State} state */
  #accept(state) {
    const before = this.state;
    if (state.v < before.v || (state.v === before.v && state.hints < before.hints)) return;
    this.state = state;
    if (this.#slow && (state.v > before.v || state.refused)) {
      clearTimeout(this.#slow);
      this.#slow = 0;
      this.events.connection("");
    }
    let problem = "";
    if (!this.settled && state.v > before.v) {
      const expected = afterMove(before.view, this.#waiting[0]).moves;
      const wasOurs = state.v === before.v + 1 && String(expected) === String(state.view.moves);
      this.#waiting = wasOurs && state.status === "playing" ? this.#waiting.slice(1) : [];
      if (!wasOurs && state.status === "playing") problem = "This game moved on in another window.";
      this.#sendFirst();
    } else if (state.refused) {
      this.#waiting = [];
      problem = state.refused.reason;
    }
    this.events.changed(before);
    if (problem) this.events.problem(problem);
    if (state.status !== "playing") {
      this.#socket.close();
      this.events.connection("");
    }
  }
}
