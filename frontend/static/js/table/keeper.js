// The book-keeping that the table does for its player: sending parked cards home, and mending marks.

import { _ } from "../common/gettext.js";
import { isOn, preference, setPreference } from "../common/preferences.js";
import { PILES } from "../engine/cards.js";
import { holdsBack, readyPlays } from "../engine/chips.js";
import { cardNumbers, changesTo, clashes, dueMoves, withChanges } from "../engine/marks.js";
import { mended, needsMending } from "../engine/mending.js";
import { afterMove, finishingLine } from "../engine/rules.js";
import { describeChanges } from "../tableau/speech.js";

const STEP_MS = 220;
const SAVE_MS = 10_000;

/** @typedef {{rank: string, mark: Mark, step: number}} Played a card, its mark and the foundation that took it */

export class Keeper {
  /** What it has changed since the player's last move, as a sentence. */
  news = "";
  /** The plays that it has made since then. @type {Played[]} */
  played = [];
  /**
   * `cards`, by the order of turning, are those that the player marked, held back or took back: they leave
   * only by their marks. After an undo nothing leaves until the player moves. It lasts through a reload.
   * @type {{game: string, cards: number[], paused: boolean}}
   */
  #wishes;
  /** Another window that is playing the game does its own book-keeping. */
  #inCharge = true;
  #searched = "";
  #timer = 0;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.session = table.session;
    const { game } = this.session.state;
    const kept = JSON.parse(preference("wishes"));
    this.#wishes = kept?.game === game ? kept : { game, cards: [], paused: false };
  }

  /** The play that it is about to make, if any. */
  get next() {
    const { marking, hints, objection } = this.table;
    if (marking === "none" || !isOn("autoplay") || !this.#inCharge || this.#wishes.paused) return undefined;
    if (this.session.awaitsHint || hints.shown || objection) return undefined;
    const { view, marks } = this.session.table;
    const [due, legal, clashing] = [dueMoves(view, marks), this.session.legal(), clashes(view, marks).map(String)];
    const mayGo = (/** @type {string} */ move) => {
      const top = topOf(view, move[0]);
      const isWished = due.includes(move) || !this.#wishes.cards.includes(numberOf(view, top));
      return legal.includes(move) && isWished && !clashing.includes(String(top));
    };
    const move = (marking === "chips" ? readyPlays(view, marks) : due).find(mayGo);
    const line = marking === "chips" ? finishingLine(view) : null;
    // With the stock out, a win needs no more choices, whatever the marks say.
    return line && !(move && finishingLine(afterMove(view, move))) ? line.find((each) => legal.includes(each)) : move;
  }

  /** Call before the player's card move is made. @param {string} move @param {Changes} changes @param {boolean} ownMark */
  moving(move, changes, ownMark) {
    const { view, marks } = this.session.table;
    const isHeldBack = holdsBack(view, marks, move);
    [this.news, this.played] = ["", []];
    this.#change(changes);
    this.#wish(ownMark || isHeldBack ? view.seen.length - 1 : null, false);
  }

  /** Call before the player's mark is made. @param {Card} card */
  marking(card) {
    this.news = "";
    this.#wish(numberOf(this.session.view, card), false);
  }

  /** Call before each undo. */
  undoing() {
    const { view } = this.session;
    const before = afterMove(view, "undo");
    [this.news, this.played] = ["", []];
    this.#wish(numberOf(before, topOf(before, view.moves[view.moves.length - 1][0])), true);
  }

  standDown() {
    this.#inCharge = false;
  }

  /** Call after every change. */
  work() {
    if (this.session.isTurning || !this.session.legal().length) return;
    if (this.next) this.#timer ||= setTimeout(() => this.#play(), STEP_MS);
    // Not from within the change: making one would begin the next before this one is drawn.
    queueMicrotask(() => this.#mend());
  }

  #play() {
    this.#timer = 0;
    const move = this.session.isTurning ? undefined : this.next;
    if (!move) return;
    const { view, marks } = this.session.table;
    const [pile, depth] = topOf(view, move[0]);
    this.played.push({ rank: view.piles[pile][depth], mark: marks[pile][depth], step: Number(move[1]) });
    this.session.play(move);
  }

  #mend() {
    const { view, marks } = this.session.table;
    const position = `${view.moves} ${marks}`;
    if (this.table.marking !== "chips" || !this.#inCharge || this.session.isTurning || position === this.#searched) return;
    this.#searched = position;
    if (this.table.locks.lock || !needsMending(view, marks)) return;
    const cards = marks.flatMap((row, pile) => row.map((_, depth) => /** @type {Card} */ ([pile, depth])));
    const own = cards.filter((card) => this.#wishes.cards.includes(numberOf(view, card)));
    // A clash with the mark that the player chose last is theirs to see.
    const last = own.filter((card) => numberOf(view, card) === this.#wishes.cards.at(-1));
    const plan = mended(view, marks, own) ?? (own.length > last.length ? mended(view, marks, last) : null);
    if (plan) this.#change(changesTo(marks, plan));
  }

  /** @param {Changes} changes */
  #change(changes) {
    if (!changes.length) return;
    const { view, marks } = this.session.table;
    const remarked = changes.filter(([[pile, depth]]) => marks[pile][depth]);
    if (remarked.length) this.news = describeChanges(view, remarked);
    this.session.make({ type: "marks", marks: withChanges(marks, changes) });
  }

  /** @param {number | null} card @param {boolean} paused */
  #wish(card, paused) {
    const { game, cards } = this.#wishes;
    this.#inCharge = true;
    if (card === null && paused === this.#wishes.paused) return;
    this.#wishes = { game, cards: card === null ? cards : [...cards.filter((each) => each !== card), card], paused };
    setPreference("wishes", JSON.stringify(this.#wishes));
  }
}

/** @param {View} view @param {string} name @returns {Card} */
function topOf(view, name) {
  const pile = PILES.indexOf(name);
  return [pile, view.piles[pile].length - 1];
}

/** @param {View} view @param {Card} card */
function numberOf(view, [pile, depth]) {
  return cardNumbers(view)[pile][depth];
}

/**
 * The menu's choice of who keeps the marks. It takes effect at once, and the server remembers it.
 * @param {HTMLElement} board @param {import("./messages.js").Messages} messages @param {() => void} redraw
 */
export function enableMarkingChoice(board, messages, redraw) {
  const form = document.querySelector("#marking");
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("change", async () => {
    const body = new FormData(form);
    board.dataset.marking = String(body.get("marking"));
    redraw();
    const sent = fetch(form.action, { method: "POST", body, keepalive: true, signal: AbortSignal.timeout(SAVE_MS) });
    if (!(await sent.catch(() => null))?.ok) messages.complain(_("Your choice could not be saved, so it lasts for this page only."));
  });
}
