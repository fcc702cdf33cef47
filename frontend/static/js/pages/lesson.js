// Plays a lesson's script. Every outcome is in the script or in the marks.

import { find, pageData, write } from "../common/dom.js";
import { setPreference } from "../common/preferences.js";
import { PILES, STOCK } from "../engine/cards.js";
import { plainestClash, withMark } from "../engine/marks.js";
import { showPlanner } from "../tableau/planner.js";
import { describeTurn } from "../tableau/speech.js";
import { ExerciseTable, played } from "../exercises/table.js";

/** @type {LessonScript} */
const script = pageData("script");
const finishForm = /** @type {HTMLFormElement} */ (find("#finish"));

class Lesson {
  #table = new ExerciseTable({
    play: (move, mark) => this.#play(move, mark),
    mark: (card, mark) => this.#remark(card, mark),
    heldChanged: () => this.#plan(),
  });
  #at = 0;
  /** The step's, as the player has changed them. @type {Marks} */
  #marks = [];
  /** The turned card is in the hand to show that it fits nowhere, and cannot be played. */
  #stranded = false;
  /** @type {Promise<unknown>} */
  #stored = Promise.resolve();

  get #step() {
    return script.steps[this.#at];
  }

  /** @param {number} at */
  begin(at) {
    if (at === script.steps.length) return this.#end();
    const isSameDeal = script.steps[at].deal === this.#step.deal;
    this.#at = at;
    this.#marks = this.#step.marks;
    // Kept with the history's entry, so that a reload stays at its step and a link starts afresh.
    history.replaceState({ step: at }, "");
    write(find("#progress"), `Step ${at + 1} of ${script.steps.length}`);
    this.#ask(isSameDeal);
    this.#table.messages.announce(describeTurn(this.#step.view, this.#marks));
  }

  #ask(animate = true) {
    const { tableau, hand } = this.#table;
    const step = this.#step;
    this.#table.say("asking", step.kind === "task" ? "Your turn." : "", step.text, step.kind === "step" ? [this.#next()] : []);
    this.#table.draw({ view: step.view, marks: this.#marks }, { takesMoves: step.held || step.kind !== "step", animate });
    this.#strand(step.held);
    tableau.markCards(step.cards, "spoken-of");
    if (step.kind === "task" && tableau.clash) this.#table.complain(tableau.clash.line);
    if (step.kind !== "move") return;
    tableau.pointAt(step.move);
    hand.marker.advise(step.move, step.mark);
  }

  /** @param {string} move @param {Mark} mark */
  #play(move, mark) {
    const { hand, messages } = this.#table;
    const step = this.#step;
    if (this.#stranded) return hand.hold(STOCK);
    if (step.kind === "remark") return messages.tell("First change the mark of the dark card.");
    const parks = PILES.includes(move[1]);
    if (parks && !mark && !(step.kind === "move" && !step.mark)) {
      hand.hold(STOCK);
      return messages.tell("Give it a job: put it on one of the colours below the piles.");
    }
    const after = played({ view: step.view, marks: this.#marks }, move, mark);
    const clash = plainestClash(after.view, after.marks);
    const wrong = step.kind === "task" && !(parks && clash) ? step.wrong.find(({ moves }) => moves.includes(move)) : undefined;

    if (wrong) this.#fail(after, wrong.text, wrong.stranded);
    else if (clash) this.#fail(after, clash.line);
    else if (step.kind !== "move" || (move === step.move && (!step.mark || mark === step.mark))) this.#succeed(after);
    else if (move === step.move) messages.tell(`That fits too. For now, choose +${step.mark}.`);
    else messages.tell("That is allowed, but follow the arrow for now.");
  }

  /** @param {Card} card @param {Mark} mark */
  #remark(card, mark) {
    const { messages } = this.#table;
    const step = this.#step;
    if (this.#stranded) return;
    if (step.kind === "remark") {
      if (String(card) === String(step.cards[0]) && mark === step.mark) this.begin(this.#at + 1);
      else messages.tell(`Tap the dark card, and then +${step.mark}.`);
    } else if (step.kind !== "task" || !step.remarking) {
      messages.tell("In a game, that changes its mark. Here the marks stay as they are.");
    } else if (mark) {
      this.#marks = withMark(this.#marks, card, mark);
      this.#ask();
    } else {
      messages.tell("Every card keeps a job here. Choose another colour instead.");
    }
  }

  /** @param {Position} position @param {string} text @param {string} [stranded] */
  #fail({ view, marks }, text, stranded = "") {
    const { tableau } = this.#table;
    const shown = stranded ? { ...view, turned: stranded, seen: view.seen + stranded, stock: view.stock - 1 } : view;
    this.#table.draw({ view: shown, marks }, { takesMoves: stranded !== "" });
    this.#strand(stranded !== "");
    const pile = PILES.indexOf(view.moves[view.moves.length - 1][1]);
    if (pile >= 0 && !tableau.clash) {
      const top = view.piles[pile].length - 1;
      tableau.markCards(stranded ? [[pile, top], [pile, top + 1]] : [[pile, top]]);
    }
    this.#table.complain(text, [{ label: "Take back", run: () => this.#ask(), primary: true }]);
  }

  /** @param {Position} position */
  #succeed(position) {
    const { praise } = this.#step;
    const isLast = this.#at === script.steps.length - 1;
    if (!praise && !isLast) return this.begin(this.#at + 1);
    this.#table.draw(position);
    if (isLast) this.#finish();
    if (praise) this.#table.say("right", "Right.", praise, [this.#next()]);
    else this.#end();
  }

  /** Sent at once, for those who then leave. Going on sends it again, and shows any failure. */
  #finish() {
    // The next game should look like the table on which the method was learned.
    if (script.planner) setPreference("planner", true);
    const options = { method: "POST", body: new FormData(finishForm), signal: AbortSignal.timeout(3000) };
    this.#stored = fetch(finishForm.action, { ...options, redirect: "manual", keepalive: true }).catch(() => {});
  }

  #end() {
    // It waits for the first, whose answer gives a new guest their cookie.
    const run = () => this.#stored.then(() => finishForm.requestSubmit());
    write(find("#progress"), "Done");
    this.#table.say("done", "Remember.", script.rule, [{ label: finishForm.dataset.label ?? "", run, primary: true }]);
  }

  #next() {
    return { label: "Next", run: () => this.begin(this.#at + 1), primary: true };
  }

  /** @param {boolean} stranded */
  #strand(stranded) {
    // A chip's warning would cover the only way on.
    find(".chips").inert = this.#stranded = stranded;
    if (stranded) this.#table.hand.hold(STOCK);
  }

  #plan() {
    // While the words are about a parked card, the turned card's cells would distract.
    const lit = this.#step.cards.length ? null : this.#table.hand.chosenRank;
    showPlanner(this.#table.tableau, script.planner, lit);
  }
}

new Lesson().begin(Math.min(history.state?.step ?? 0, script.steps.length - 1));
