// The table of a lesson or a puzzle: one position at a time, with words above it and offers below.

import { element, find } from "../common/dom.js";
import { PILES, STOCK } from "../engine/cards.js";
import { withChanges } from "../engine/marks.js";
import { mended, needsMending } from "../engine/mending.js";
import { afterMove, cardMoves } from "../engine/rules.js";
import { Hand } from "../input/hand.js";
import { Messages } from "../table/messages.js";
import { Tableau } from "../tableau/tableau.js";

export class ExerciseTable {
  tableau = new Tableau(find("#board"), { interactive: true });
  messages = new Messages();
  takesMoves = false;

  /** @param {Omit<import("../input/hand.js").Player, "legal" | "messages">} exercise */
  constructor(exercise) {
    const legal = () => (this.takesMoves ? cardMoves(this.hand.view) : []);
    /** @type {Hand} */
    this.hand = new Hand(this.tableau, { ...exercise, legal, messages: this.messages });
  }

  /** Whatever was pointed out in the last position goes. @param {Position} position */
  draw({ view, marks }, { takesMoves = false, animate = true } = {}) {
    this.takesMoves = takesMoves;
    this.tableau.show(view, { marks, animate });
    for (const name of ["blamed", "cited"]) this.tableau.markCards([], name);
    this.tableau.showPlan([]);
    this.tableau.pointAt("");
    this.hand.advise("");
    this.hand.hold("");
  }

  /** @param {string} stage for the style sheet @param {string} lead @param {string} text @param {Offer[]} [offers] */
  say(stage, lead, text, offers = []) {
    find("#table").dataset.stage = stage;
    find("#instruction").replaceChildren(element("span", {}, ...(lead ? [element("b", {}, lead), " "] : []), text));
    // With large text the page may have scrolled to the last offer.
    find("#instruction").scrollIntoView({ block: "nearest" });
    this.messages.show("", "calm", offers);
    this.#focusMainOffer();
  }

  /** The words above the table stay. @param {string} text @param {Offer[]} [offers] */
  complain(text, offers = []) {
    this.messages.tell(text, "problem", offers);
    this.#focusMainOffer();
  }

  /** Enter then always takes the main step, however the move was made. */
  #focusMainOffer() {
    const button = document.querySelector("#message-actions .primary");
    if (button instanceof HTMLElement) button.focus({ preventScroll: true });
  }
}

/** Chips need a mark on every card. @param {Position} position @returns {Position} */
export function withAllMarks({ view, marks }) {
  return { view, marks: (needsMending(view, marks) && mended(view, marks)) || marks };
}

/**
 * @param {Position} position @param {string} move @param {Mark} mark for a card that is parked
 * @param {Changes} [changes] that its chip brings @returns {Position}
 */
export function played({ view, marks }, move, mark, changes = []) {
  const rows = withChanges(marks, changes).map((row) => [...row]);
  if (move[0] !== STOCK) rows[PILES.indexOf(move[0])].pop();
  rows[PILES.indexOf(move[1])]?.push(mark);
  return { view: afterMove(view, move), marks: rows };
}
