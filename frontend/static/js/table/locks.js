// Asks after each move whether the piles are locked, and remembers the answer until the next.

import { clashes, pileNumbers } from "../marks.js";
import { preference, setPreference } from "../preferences.js";

// Quick plays in a row need only the last of their checks.
const PAUSE_MS = 120;

export class LockWatch {
  /** @type {(Check & {numbers: number[]}) | null} */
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
    const { numbers } = this.#lock;
    const cards = pileNumbers(this.session.view).flatMap((pile, index) =>
      pile.flatMap((number, depth) => (numbers.includes(number) ? [[index, depth]] : [])),
    );
    return { ...this.#lock, cards };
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

  /** @param {Check} check @returns {boolean} whether there is anything new to say */
  take(check) {
    const before = this.#lock;
    const piles = pileNumbers(this.session.state.view);
    if (check.locked.length) this.#lock = { ...check, numbers: check.locked.map(([pile, depth]) => piles[pile][depth]) };
    else this.#forget();
    return before?.reason !== this.#lock?.reason || before?.undo_helps !== this.#lock?.undo_helps;
  }

  #forget() {
    this.#lock = null;
    if (this.accepted) setPreference("lockAcceptedIn", "");
  }
}
