// One game as the server has confirmed it, plus the moves and marks that are waiting their turn.

import { _ } from "../common/gettext.js";
import { STOCK } from "../engine/cards.js";
import { cardNumbers, onPiles } from "../engine/marks.js";
import { afterMove, cardMoves, whyNoUndo } from "../engine/rules.js";
import { fetchApi } from "../network/fetch.js";
import { LiveSocket } from "../network/socket.js";

const RESEND_MS = 1000;
export const SLOW_MS = 1500;
const POST_MS = 15_000;
// Errors after which the same message is worth sending again.
const PASSING_ERRORS = ["unavailable", "server_error", "rate_limited", "checks_busy", "coach_busy"];
// Errors after which no hint is coming, and none was charged.
const HINT_REFUSALS = ["hints_busy", "no_hint", "no_hints", "rate_limited", "server_error"];

/**
 * @typedef {object} SessionEvents
 * @property {(before: State) => void} changed
 * @property {() => void} movedElsewhere
 * @property {(hint: Hint | null) => void} hint null if it was refused
 * @property {(check: Check) => void} checked
 * @property {(objection: Objection, mark: Mark) => void} objection the move was not made
 * @property {(text: string) => void} problem
 * @property {(text: string) => void} connection "" while it is up
 * @property {(reason: string) => void} dismissed
 */

export class Session {
  dismissed = false;
  /** Only the first is in flight, always with the `v` of the confirmed state. @type {Change[]} */
  #waiting = [];
  /** By the order of turning, so that a card brings its mark back before undo is answered. @type {Mark[]} */
  #known = [];
  #socket;
  #slow = 0;
  #down = false;
  #signedOut = false;
  #checkWanted = false;
  /**
   * The hint that is on its way. On a working socket a move overtakes it, and it is not charged.
   * Otherwise it may be paid for already, so moves wait for it. @type {{v: number, goesFirst: boolean} | null}
   */
  #hint = null;

  /** @param {State} state @param {SessionEvents} events @param {{state: State, waiting: Change[]}} [kept] from before a reload */
  constructor(state, events, kept) {
    this.state = state;
    this.events = events;
    if (kept?.waiting.length && state.status === "playing") {
      if (isDone(kept.waiting[0], kept.state, state)) this.#waiting = kept.waiting.slice(1);
      else if (kept.state.v === state.v) this.#waiting = kept.waiting;
    }
    note(this.#known, state.view, state.marks);
    this.#socket = new LiveSocket(`/ws/games/${state.game}/?marks`, {
      message: (message) => this.#receive(message),
      fallback: (message) => post(state.game, message),
      up: () => {
        this.#down = false;
        events.connection("");
        // Only its player may ask for a check, so the answer tells who this is now.
        this.#checkWanted ||= this.#signedOut;
        this.#sendHint();
        this.#resend();
      },
      down: () => {
        this.#down = true;
        if (this.#hint) this.#hint.goesFirst = true;
        events.connection(_("Connection lost. Reconnecting…"));
      },
      dismissed: (reason) => this.#dismiss(reason),
    });
  }

  get waiting() {
    return this.#waiting;
  }

  /** Whether the server has answered every move. */
  get settled() {
    return !this.#waiting.some(({ type }) => type === "move");
  }

  /** Whether a stock card's move is unanswered. The coach may yet stop it, and the next card is not known. */
  get isTurning() {
    return this.#waiting.some((change) => change.type === "move" && change.move[0] === STOCK);
  }

  get isResigning() {
    return this.#waiting.some((change) => change.type === "move" && change.move === "resign");
  }

  /** The table with all that is waiting done. */
  get table() {
    let { view } = this.state;
    const byCard = [...this.#known];
    for (const change of this.#waiting) {
      if (change.type === "marks") note(byCard, view, change.marks);
      else if (change.type === "mark") byCard[cardNumbers(view)[change.card[0]][change.card[1]]] = change.mark;
      else {
        if (change.move[0] === STOCK) byCard[view.seen.length - 1] = change.mark ?? null;
        view = afterMove(view, change.move);
      }
    }
    return { view, marks: onPiles(view, byCard) };
  }

  get view() {
    return this.table.view;
  }

  legal() {
    if (this.dismissed || this.isResigning) return [];
    if (this.settled) return this.state.legal;
    const { view } = this;
    return [...cardMoves(view), ...(whyNoUndo(view) ? [] : ["undo"]), "resign"];
  }

  /** @param {string} move @param {Mark} [mark] @param {boolean} [askCoach] */
  play(move, mark, askCoach = false) {
    this.make({ type: "move", move, ...(mark && { mark }), ...(askCoach && { ask_coach: true }) });
  }

  /** @param {Change} change */
  make(change) {
    if (this.#waiting.push(change) === 1) this.#sendFirst();
    this.events.changed(this.state);
  }

  get awaitsHint() {
    return this.#hint !== null;
  }

  /** Ask now, and again on each new connection until it comes. The server charges once. */
  askForHint() {
    if (this.#hint) return;
    this.#hint = { v: this.state.v, goesFirst: !this.#socket.isDirect };
    this.#sendHint();
    this.events.changed(this.state);
  }

  #sendHint() {
    if (this.#hint) this.#socket.send({ type: "hint", v: this.#hint.v });
  }

  /** @param {Hint | null} hint */
  #endHint(hint) {
    const held = this.#hint?.goesFirst && this.#waiting[0]?.type === "move";
    this.#hint = null;
    if (held && hint) {
      // Or the player would have paid for advice on a position that is gone.
      this.#waiting = [];
      this.#stopWaiting();
    } else if (held) this.#sendFirst();
    this.events.changed(this.state);
    this.events.hint(hint);
  }

  /** Ask whether the piles are locked, now or once the connection is back. */
  check() {
    this.#checkWanted = true;
    if (this.settled) this.#socket.send({ type: "check", v: this.state.v });
  }

  /** @param {string} reason */
  #dismiss(reason) {
    this.#socket.close();
    this.dismissed = this.#down = true;
    this.#waiting = [];
    this.#hint = null;
    this.events.changed(this.state);
    this.events.dismissed(reason);
  }

  #resend() {
    this.#sendFirst();
    if (this.#checkWanted) this.check();
  }

  #sendFirst() {
    const [change] = this.#waiting;
    if (!change || (change.type === "move" && this.#hint?.goesFirst)) return;
    const { v, marks_v } = this.state;
    this.#socket.send(change.type === "move" ? { ...change, v } : { ...change, v, marks_v });
    this.#slow ||= setTimeout(() => this.#down || this.events.connection(_("Waiting for the server…")), SLOW_MS);
  }

  /** @param {State | Hint | Check | Objection | SocketError} message */
  #receive(message) {
    if (message.type === "state") return this.#accept(message);
    if (message.type === "error") return this.#fail(message);
    if (message.v !== this.state.v) return;
    if (message.type === "objection") return this.#takeBack(message);
    if (message.type === "check") {
      this.#checkWanted = this.#signedOut = false;
      return this.events.checked(message);
    }
    const { score, hints, debt } = message;
    this.state = { ...this.state, score, hints, debt };
    this.#endHint(message);
  }

  /** @param {Objection} objection */
  #takeBack(objection) {
    const [first] = this.#waiting;
    // A move that was resent can be objected to twice.
    if (first?.type !== "move" || first.move !== objection.move || !first.ask_coach) return;
    this.#waiting = [];
    this.#stopWaiting();
    this.events.changed(this.state);
    this.events.objection(objection, first.mark ?? null);
  }

  #stopWaiting() {
    clearTimeout(this.#slow);
    this.#slow = 0;
    this.events.connection("");
  }

  /** @param {SocketError} error */
  #fail({ code, message }) {
    if (PASSING_ERRORS.includes(code)) setTimeout(() => this.#resend(), RESEND_MS);
    if (code === "unavailable") setTimeout(() => this.#sendHint(), RESEND_MS);
    if (this.#hint && HINT_REFUSALS.includes(code)) this.#endHint(null);
    this.#signedOut ||= code === "signed_out";
    // On a public deal the next connection is let in, but only as a spectator.
    if (["not_your_game", "csrf"].includes(code)) this.#dismiss(message);
    else if (!["signed_out", "checks_busy", "coach_busy"].includes(code)) this.events.problem(message);
  }

  /** @param {State} state */
  #accept(state) {
    const before = this.state;
    if (state.v < before.v || (state.v === before.v && (state.hints < before.hints || state.marks_v < before.marks_v))) return;
    this.state = state;
    if (state.v !== before.v) this.#hint = null;
    note(this.#known, state.view, state.marks);
    const [first] = this.#waiting;
    const playing = state.status === "playing";
    let problem = "";
    const done = first && isDone(first, before, state);
    if (!done && (state.v > before.v || state.marks_v > before.marks_v)) this.events.movedElsewhere();
    if (done) {
      this.#waiting = playing ? this.#waiting.slice(1) : [];
    } else if (first && (state.v > before.v || state.refused)) {
      this.#waiting = [];
      problem = state.refused?.reason ?? (playing ? _("This game moved on in another window.") : "");
    }
    if (first !== this.#waiting[0]) {
      this.#stopWaiting();
      this.#sendFirst();
    }
    this.events.changed(before);
    if (problem) this.events.problem(problem);
    if (!playing) {
      this.#socket.close();
      this.events.connection("");
    }
  }
}

/** @param {Change} change @param {State} before @param {State} state */
function isDone(change, before, state) {
  if (change.type === "move") {
    return state.v === before.v + 1 && String(afterMove(before.view, change.move).moves) === String(state.view.moves);
  }
  if (state.v !== before.v) return false;
  if (change.type === "mark") return state.marks[change.card[0]][change.card[1]] === change.mark;
  return String(state.marks) === String(change.marks);
}

/** @param {Mark[]} byCard @param {View} view @param {Marks} marks */
function note(byCard, view, marks) {
  cardNumbers(view).forEach((pile, index) => pile.forEach((number, depth) => (byCard[number] = marks[index][depth])));
}

/** @param {string} game @param {object} message */
async function post(game, message) {
  const response = await fetchApi(`games/${game}/messages`, message, POST_MS);
  // The site's own errors, such as a database that is away, come without a type.
  return { type: "error", ...(await response.json()) };
}
