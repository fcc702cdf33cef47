// Asks after each move whether the piles are locked, and remembers the answer until the next.

import { preference, setPreference } from "../common/preferences.js";
import { STOCK } from "../engine/cards.js";
import { cardNumbers, clashes } from "../engine/marks.js";
import { undosToWin } from "../engine/rules.js";

// Quick plays in a row need only the last of their checks.
const PAUSE_MS = 120;

export class LockWatch {
  /** @type {(Check & {numbers: number[], moves: string[]}) | null} */
  #lock = null;
  #askedAt = -1;
  #timer = 0;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
  }

  /** Whether the player has been told, and has chosen to play on for points. */
  get accepted() {
    return preference("lockAcceptedIn") === this.session.state.game;
  }

  accept() {
    setPreference("lockAcceptedIn", this.session.state.game);
  }

  /** The lock as it lies on the table now. */
  get lock() {
    if (!this.#lock) return null;
    const { view } = this.session;
    const { numbers, moves, undo_helps } = this.#lock;
    // An undo may have lifted it. The next check will tell.
    if (undo_helps && moves.some((move, at) => move !== view.moves[at])) return null;
    const cards = cardNumbers(view).flatMap((pile, index) =>
      pile.flatMap((number, depth) => (numbers.includes(number) ? [[index, depth]] : [])),
    );
    const sameTurn = view.moves.slice(moves.length).every((move) => move[0] !== STOCK);
    return { ...this.#lock, cards, undo_helps: undo_helps && sameTurn };
  }

  /**
   * How many undos it takes to free the piles: 0 if they are not locked, or if no undo helps.
   * While cards are face down the server says only that some will do, so it is 1 each time.
   */
  get undosToFree() {
    const { view } = this.session;
    if (!this.session.legal().includes("undo")) return 0;
    return view.turned ? Number(this.lock?.undo_helps ?? 0) : (undosToWin(view) ?? 0);
  }

  /** Call after every change. */
  watch() {
    const { state, settled } = this.session;
    if (!settled || state.status !== "playing" || state.v === this.#askedAt) return;
    this.#askedAt = state.v;
    clearTimeout(this.#timer);
    const provedFree = state.marks.flat().every(Boolean) && !clashes(state.view, state.marks).length;
    if (provedFree) this.#forget();
    else this.#timer = setTimeout(() => this.session.check(), PAUSE_MS);
  }

  /** @param {Check} check */
  take(check) {
    if (!check.locked.length) return this.#forget();
    const { view } = this.session.state;
    const piles = cardNumbers(view);
    this.#lock = { ...check, moves: view.moves, numbers: check.locked.map(([pile, depth]) => piles[pile][depth]) };
  }

  #forget() {
    this.#lock = null;
    if (this.accepted) setPreference("lockAcceptedIn", "");
  }
}
