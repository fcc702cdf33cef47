// Plays a lesson's script on the real tableau. Every outcome is in the script or in the marks.

import { PILES, STOCK } from "../cards.js";
import { find, write } from "../dom.js";
import { Hand } from "../input/hand.js";
import { onPiles, pileNumbers, plainestClash } from "../marks.js";
import { afterMove, viewsOf } from "../positions.js";
import { cardMoves } from "../rules.js";
import { Messages } from "../table/messages.js";
import { drawPlanner } from "../tableau/planner.js";
import { describeTurn } from "../tableau/speech.js";
import { Tableau } from "../tableau/tableau.js";

/** @typedef {{view: View, marks: Mark[]}} Table The marks are by the order of turning. */

export class Runner {
  #tableau = new Tableau(find("#board"), { interactive: true });
  #messages = new Messages();
  #at = 0;
  /** @type {"asking" | "failed" | "solved"} */
  #phase = "asking";
  /** The turned card is in the hand to show that it fits nowhere, and cannot be played. */
  #stranded = false;
  /** Before any wrong move. @type {Table} */
  #table;

  /**
   * @param {LessonScript} script
   * @param {{reached: (step: number) => void, finished: () => void, onward: import("../table/messages.js").Offer}} page
   * @param {number} first
   */
  constructor(script, page, first) {
    this.script = script;
    this.page = page;
    this.#table = tableOf(script.steps[first]);
    this.#tableau.show(this.#table.view);
    this.hand = new Hand(this.#tableau, {
      legal: () => (this.#takesInput ? cardMoves(this.hand.view) : []),
      play: (move, mark) => this.#play(move, mark),
      mark: (card, mark) => this.#remark(card, mark),
      heldChanged: () => this.#plan(),
      messages: this.#messages,
    });
    this.#begin(first);
  }

  get #step() {
    return this.script.steps[this.#at];
  }

  get #takesInput() {
    return this.#stranded || (this.#phase === "asking" && this.#step.kind !== "step");
  }

  /** @param {number} at */
  #begin(at) {
    if (at === this.script.steps.length) return this.#end();
    const isNewDeal = this.script.steps[at].deal !== this.#step.deal;
    this.#at = at;
    this.#table = tableOf(this.#step);
    if (isNewDeal) this.#tableau.show(this.#table.view, { animate: false });
    this.page.reached(at);
    write(find("#progress"), `Step ${at + 1} of ${this.script.steps.length}`);
    this.#instruct(this.#step.text, this.#step.kind === "task" ? "Your turn" : "");
    this.#ask();
    this.#messages.announce(describeTurn(this.#table.view, this.#tableau.marks));
  }

  #ask() {
    const step = this.#step;
    [this.#phase, this.#stranded] = ["asking", step.held];
    this.#draw(this.#table);
    this.#tableau.markCards(step.cards, "spoken-of");
    const clash = step.kind === "task" && this.#tableau.clash;
    if (clash) this.#messages.tell(clash.line, "problem", []);
    else this.#messages.show("", "calm", step.kind === "step" ? [this.#next()] : []);
    if (step.kind !== "move") return;
    this.#tableau.pointAt(step.move);
    this.hand.marker.advise(step.move, step.mark);
  }

  /** @param {string} move @param {Mark} mark */
  #play(move, mark) {
    const step = this.#step;
    if (this.#stranded) return this.hand.hold(STOCK);
    if (step.kind === "remark") return this.#messages.tell("First change the mark of the dark card.");
    const parks = PILES.includes(move[1]);
    if (parks && !mark && !(step.kind === "move" && !step.mark)) {
      this.hand.hold(STOCK);
      return this.#messages.tell("Give it a job: put it on one of the colours below the piles.");
    }
    const view = afterMove(this.#table.view, move);
    const table = { view, marks: move[0] === STOCK ? [...this.#table.marks, mark] : this.#table.marks };
    const clash = plainestClash(view, onPiles(view, table.marks));
    const wrong = step.kind === "task" && !(parks && clash) ? step.wrong[move] : undefined;

    if (wrong) this.#fail(table, wrong.text, wrong.stranded);
    else if (clash) this.#fail(table, clash.line);
    else if (step.kind !== "move" || (move === step.move && (!step.mark || mark === step.mark))) this.#succeed(table);
    else if (move === step.move) this.#messages.tell(`That fits too. For now, choose +${step.mark}.`);
    else this.#messages.tell("That is allowed, but follow the arrow for now.");
  }

  /** @param {Card} card @param {Mark} mark */
  #remark(card, mark) {
    const step = this.#step;
    if (this.#stranded) return;
    if (step.kind === "remark") {
      if (String(card) === String(step.cards[0]) && mark === step.mark) this.#begin(this.#at + 1);
      else this.#messages.tell(`Tap the dark card, and then +${step.mark}.`);
    } else if (step.kind !== "task" || !step.remarking) {
      this.#messages.tell("In a game, that changes its mark. Here the marks stay as they are.");
    } else if (mark) {
      this.#table.marks[pileNumbers(this.#table.view)[card[0]][card[1]]] = mark;
      this.#ask();
    } else {
      this.#messages.tell("Every card keeps a job here. Choose another colour instead.");
    }
  }

  /** @param {Table} table @param {string} text @param {string} [stranded] */
  #fail({ view, marks }, text, stranded = "") {
    [this.#phase, this.#stranded] = ["failed", stranded !== ""];
    this.#draw({ view: stranded ? { ...view, turned: stranded, seen: view.seen + stranded, stock: view.stock - 1 } : view, marks });
    const pile = PILES.indexOf(view.moves[view.moves.length - 1][1]);
    if (pile >= 0 && !this.#tableau.clash) {
      const top = view.piles[pile].length - 1;
      this.#tableau.markCards(stranded ? [[pile, top], [pile, top + 1]] : [[pile, top]]);
    }
    this.#messages.tell(text, "problem", [{ label: "Take back", run: () => this.#ask(), primary: true }]);
  }

  /** @param {Table} table */
  #succeed(table) {
    const isLast = this.#at === this.script.steps.length - 1;
    if (!this.#step.praise && !isLast) return this.#begin(this.#at + 1);
    this.#phase = "solved";
    this.#draw(table);
    if (isLast) this.page.finished();
    if (!this.#step.praise) return this.#end();
    this.#instruct(this.#step.praise, "Right");
    this.#messages.show("", "calm", [this.#next()]);
  }

  #end() {
    write(find("#progress"), "Done");
    this.#instruct(this.script.rule, "Remember");
    this.#messages.show("", "calm", [this.page.onward]);
  }

  #next() {
    return { label: "Next", run: () => this.#begin(this.#at + 1), primary: true };
  }

  /** @param {string} text @param {string} heading */
  #instruct(text, heading) {
    write(find("#instruction b"), heading && `${heading}. `);
    write(find("#instruction span"), text);
    find("#instruction").dataset.heading = heading;
  }

  /** @param {Table} table */
  #draw({ view, marks }) {
    this.#tableau.show(view, { marks: onPiles(view, marks) });
    for (const name of ["blamed", "spoken-of"]) this.#tableau.markCards([], name);
    this.#tableau.pointAt("");
    this.hand.marker.advise("", null);
    this.hand.hold(this.#stranded ? STOCK : "");
    // A chip's warning would cover the only way on.
    find(".chips").inert = this.#stranded;
  }

  #plan() {
    find("#planner").hidden = !this.script.planner;
    // While the words are about a parked card, the turned card's cells would distract.
    const lit = this.#step.cards.length ? null : this.hand.chosenRank;
    if (this.script.planner) drawPlanner(find("#planner"), this.hand.view, this.#tableau.marks, lit);
  }
}

/** @param {LessonStep} step @returns {Table} */
function tableOf({ deal, moves, marks }) {
  const view = viewsOf({ deal, level: "classic", piles: PILES.length, moves })[moves.length];
  // A step that begins with a clash is about the last move, and the next card would distract.
  const turned = plainestClash(view, onPiles(view, marks)) ? null : view.turned;
  return { view: { ...view, turned }, marks: [...marks] };
}
