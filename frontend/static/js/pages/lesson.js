// Plays a lesson's script. Every outcome is in the script or in the marks.

import { find, pageData, write } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { isOn, togglePreference } from "../common/preferences.js";
import { holdsBack, readyPlays } from "../engine/chips.js";
import { dueMoves, plainestClash } from "../engine/marks.js";
import { ExerciseTable, played, withAllMarks } from "../exercises/table.js";
import { fetchInTime } from "../network/fetch.js";
import { showPlanner } from "../tableau/planner.js";

const PLAY_MS = 450;
const NO_FIT = _("That pile showed no fit: this card holds up one that must go home first.");

/** @type {LessonScript} */
const script = pageData("script");
const finishForm = /** @type {HTMLFormElement} */ (find("#finish"));

class Lesson {
  #table = new ExerciseTable({
    play: (move, mark, changes) => this.#play(move, mark, changes),
    // Translators: the player has tried to change a parked card's mark in a lesson.
    mark: () => this.#table.messages.tell(_("In a game, that changes its mark. Here the marks stay as they are.")),
    heldChanged: () => this.#plan(),
    shortcuts: { p: () => togglePreference("planner") },
  });
  #at = 0;
  /** Sends the next parked card home. */
  #timer = 0;
  /** @type {Promise<unknown>} */
  #stored = Promise.resolve();

  constructor() {
    find("#planner-toggle").addEventListener("click", () => togglePreference("planner"));
    document.addEventListener("preferences", () => this.#plan());
  }

  get #step() {
    return script.steps[this.#at];
  }

  /** @param {number} at */
  begin(at) {
    if (at === script.steps.length) return this.#end();
    this.#at = at;
    // Kept with the history's entry, so that a reload stays at its step and a link starts afresh.
    history.replaceState({ step: at }, "");
    write(find("#progress"), _("Step {number} of {total}", { number: at + 1, total: script.steps.length }));
    this.#ask(false);
    this.#table.hand.readTable();
  }

  #ask(animate = true) {
    clearTimeout(this.#timer);
    this.#table.say("asking", "", this.#step.text);
    this.#table.draw(this.#step, { takesMoves: true, animate });
    this.#table.tableau.markCards(this.#step.cards, "cited");
  }

  /** @param {string} move @param {Mark} mark @param {Changes} changes */
  #play(move, mark, changes) {
    const step = this.#step;
    const after = played(step, move, mark, changes);
    // A mark that the player chose can clash, even on the right pile.
    const clash = mark && plainestClash(after.view, after.marks);
    if (clash) this.#fail(after, clash.line);
    else if (step.right.includes(move)) this.#succeed(withAllMarks(after), holdsBack(step.view, step.marks, move) ? dueMoves : readyPlays);
    else this.#fail(after, step.wrong[move] ?? NO_FIT);
  }

  /** @param {Position} position @param {string} text */
  #fail(position, text) {
    this.#table.draw(position);
    this.#table.say("wrong", _("Not that one."), text, [{ label: _("Try again"), run: () => this.#ask(), primary: true }]);
  }

  /** @param {Position} position @param {typeof readyPlays} plays */
  #succeed(position, plays) {
    this.#playOut(position, plays);
    if (this.#at === script.steps.length - 1) this.#finish();
    this.#table.say("right", pgettext("correct", "Right."), this.#step.praise, [{ label: pgettext("step of a lesson", "Next"), run: () => this.begin(this.#at + 1), primary: true }]);
  }

  /** Parked cards go home by themselves, as in a game. @param {Position} position @param {typeof readyPlays} plays */
  #playOut(position, plays) {
    this.#table.draw(position);
    const [move] = plays(position.view, position.marks);
    if (move) this.#timer = setTimeout(() => this.#playOut(played(position, move, null), plays), PLAY_MS);
  }

  /** Sent at once, for those who then leave. Going on sends it again, and shows any failure. */
  #finish() {
    const options = { method: "POST", body: new FormData(finishForm), keepalive: true };
    this.#stored = fetchInTime(finishForm.action, { ...options, redirect: "manual" }, 3000).catch(() => {});
  }

  #end() {
    // It waits for the first, whose answer gives a new guest their cookie.
    const run = () => this.#stored.then(() => finishForm.requestSubmit());
    write(find("#progress"), pgettext("lesson or drill", "Done"));
    // Translators: in bold, before the rule that the lesson taught.
    this.#table.say("done", _("Remember."), script.rule, [{ label: finishForm.dataset.label ?? "", run, primary: true }]);
  }

  #plan() {
    const { tableau, hand } = this.#table;
    showPlanner(tableau, isOn("planner"), tableau.view && hand.chosenRank);
  }
}

new Lesson().begin(Math.min(history.state?.step ?? 0, script.steps.length - 1));
