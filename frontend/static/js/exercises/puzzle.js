// Sets one puzzle at a time. The server alone knows the answer.

import { find, pageData } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { isOn, togglePreference } from "../common/preferences.js";
import { PILES } from "../engine/cards.js";
import { chipsFor } from "../engine/chips.js";
import { withMark } from "../engine/marks.js";
import { request } from "../network/fetch.js";
import { showPlanner } from "../tableau/planner.js";
import { newClash } from "./clash.js";
import { ExerciseTable, played, withAllMarks } from "./table.js";
import { alternatives, flaw, odds, question, whyNot } from "./words.js";

export class Puzzles {
  table = new ExerciseTable({
    play: (move, mark, changes) => this.#try(move, mark, changes),
    mark: (card, mark) => {
      this.#marks = withMark(this.#marks, card, mark);
      this.#open();
    },
    heldChanged: () => this.#plan(),
    shortcuts: { p: () => togglePreference("planner") },
  });
  /** The table takes no input before there is one. */
  #puzzle = /** @type {Puzzle} */ ({});
  /** The puzzle's, as the player has changed them. @type {Marks} */
  #marks = [];
  /** @type {Offer} */
  #onward = { label: "", run() {} };
  /** @type {Record<string, {label: string, url: string}>} */
  #lessons = pageData("lessons");

  /** @param {(verdict: PuzzleVerdict) => void} [judged] */
  constructor(judged = () => {}) {
    this.judged = judged;
    find("#planner-toggle").addEventListener("click", () => togglePreference("planner"));
    document.addEventListener("preferences", () => this.#plan());
  }

  /** @param {Puzzle} puzzle @param {Offer} onward offered once the answer is known */
  pose(puzzle, onward) {
    this.#puzzle = { ...puzzle, ...withAllMarks(puzzle) };
    this.#marks = this.#puzzle.marks;
    this.#onward = { ...onward, primary: true };
    find("#table").dataset.puzzle = puzzle.id;
    this.#ask(false);
    this.table.hand.readTable();
  }

  /** Words in place of a puzzle. @param {string} text @param {Offer[]} [offers] */
  pause(text, offers = []) {
    this.table.takesMoves = false;
    this.#say("paused", "", text, offers);
  }

  #ask(animate = true) {
    this.#say("asking", "", question(this.#puzzle), []);
    this.#open(animate);
  }

  #open(animate = true) {
    this.table.draw({ view: this.#puzzle.view, marks: this.#marks }, { takesMoves: true, animate });
  }

  /** @param {string} move @param {Mark} mark @param {Changes} changes */
  async #try(move, mark, changes) {
    const made = played({ view: this.#puzzle.view, marks: this.#marks }, move, mark, changes);
    this.table.draw(made);
    const { answer: verdict, error } = await request(`puzzles/${this.#puzzle.id}`, { move });
    if (error) {
      this.#ask();
      const reload = { label: _("Reload"), run: () => location.reload() };
      return this.table.complain(error.message, ["csrf", "not_found"].includes(error.code) ? [reload] : []);
    }
    this.judged(verdict);
    if (verdict.right) this.#showSolved(verdict, made);
    else this.#showFailed(verdict);
  }

  /** @param {PuzzleVerdict} verdict @param {Position} made by the move */
  #showSolved(verdict, made) {
    const { better, worse, theme } = verdict;
    // Translators: a button that shows again the move that the player made.
    const back = { label: _("My move"), run: () => this.#showSolved(verdict, made) };
    const why = { label: whyNot(this.#puzzle.view, worse.move), run: () => this.#showFlaw("foil", "", verdict, [back, this.#onward]) };
    this.table.draw(made);
    const clash = newClash(this.#puzzle, verdict, made.marks);
    const { lead, text } = clash ?? { lead: pgettext("correct", "Right."), text: better.reason + alternatives(this.#puzzle.view, verdict) };
    this.#say("right", lead, text, [why, this.#onward], theme);
    if (clash) this.table.tableau.showPlan(clash.plan);
    // A chip has made its own change of marks.
    else this.#cite(made.marks.flat().every(Boolean) ? { ...verdict, remark: null } : verdict);
  }

  /** @param {PuzzleVerdict} verdict */
  #showFailed(verdict) {
    // Translators: the player's move was wrong.
    this.#showFlaw("wrong", _("Not that one."), verdict, [
      { label: _("Try again"), run: () => this.#ask() },
      { label: _("Show the answer"), run: () => this.#showAnswer(verdict), primary: true },
    ]);
  }

  /**
   * A reason speaks of the puzzle's own marks, so it is drawn with those.
   * @param {string} stage @param {string} lead @param {PuzzleVerdict} verdict @param {Offer[]} offers
   */
  #showFlaw(stage, lead, verdict, offers) {
    const { tableau } = this.table;
    const { move, cards } = verdict.worse;
    const isPark = PILES.includes(move[1]);
    this.#say(stage, lead, flaw(verdict), offers, verdict.theme);
    const chip = chipsFor(this.#puzzle.view, this.#puzzle.marks)[PILES.indexOf(move[1])];
    // A pile play is shown by an arrow, since the reason may be about the card that it takes away.
    this.table.draw(isPark ? played(this.#puzzle, move, chip?.mark ?? null, chip?.changes) : this.#puzzle);
    tableau.markCards(cards);
    if (isPark) tableau.mark("hint-to", [move[1]]);
    else tableau.pointAt(move);
  }

  /** @param {PuzzleVerdict} verdict */
  #showAnswer(verdict) {
    const { better, theme } = verdict;
    const back = { label: _("My move"), run: () => this.#showFailed(verdict) };
    const text = `${better.reason}${alternatives(this.#puzzle.view, verdict)} ${odds(better)}`;
    this.#say("answer", "", text, [back, this.#onward], theme);
    // The chips stay, since the reason may speak of them.
    this.#marks = this.#puzzle.marks;
    this.#open();
    this.table.hand.advise(better.move, null, this.#marks);
    this.#cite(verdict);
    this.table.tableau.pointAt(better.move);
  }

  /** The mark to change, or else the cards that the worse move would have harmed. @param {PuzzleVerdict} verdict */
  #cite({ worse, remark }) {
    const { tableau } = this.table;
    const cards = (remark ? [remark.card] : worse.cards).filter(([pile, depth]) => depth < tableau.marks[pile].length);
    tableau.markCards(cards, "cited");
    if (remark && cards.length) tableau.showPlan(withMark(tableau.marks, remark.card, remark.mark));
  }

  /** @param {string} stage @param {string} lead @param {string} text @param {Offer[]} offers @param {string} [theme] of the lesson to link to */
  #say(stage, lead, text, offers, theme = "") {
    this.table.say(stage, lead, text, offers);
    const link = find("#lesson");
    link.hidden = !theme;
    if (!theme) return;
    link.setAttribute("href", this.#lessons[theme].url);
    find("small", link).textContent = this.#lessons[theme].label;
  }

  #plan() {
    const { tableau, hand, takesMoves } = this.table;
    const rank = tableau.view && hand.chosenRank;
    showPlanner(tableau, isOn("planner"), rank);
    tableau.lightRank(isOn("planner") && takesMoves ? rank : null);
  }
}
