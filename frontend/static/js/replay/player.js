// One game on one tableau, with its review once there is one.

import { Tableau } from "../tableau/tableau.js";
import { describeTable } from "../tableau/speech.js";
import { STOCK } from "../cards.js";
import { element, find, prefersStillness } from "../dom.js";
import { linkTo } from "./address.js";
import { adviceCaption, positionCaption } from "./caption.js";
import { Chart } from "./chart.js";
import { keepingFocus } from "./focus.js";
import { MoveList } from "./move_list.js";
import { Retry } from "./retry.js";
import { turningPoints } from "./story.js";
import { Transport } from "./transport.js";
import { isError } from "./words.js";

export class Player {
  /** @type {Review | null} */
  #review = null;
  /** The better move to point at in the next position shown. @type {ReviewedMove | null} */
  #advice = null;
  #game;
  #line;
  #tableau = new Tableau(find("#board"));
  #list = new MoveList((number) => this.#visit(this.#line, number));
  #chart = new Chart();
  #retry = new Retry();
  #transport = new Transport({
    show: (at, animate) => this.#show(at, animate),
    read: () => describeTable(this.#line.views[this.#transport.at]),
    thinkingTime: (at) => this.#line.thinkingTime(at),
    shortcuts: { n: () => this.#nextError() },
  });

  /** @param {import("./line.js").Line} game @param {number} at @param {Rescue | null} rescue the line to open on, if not the game */
  constructor(game, at, rescue) {
    this.#game = this.#line = game;
    this.#load(rescue ? game.branch(rescue.after, rescue.line) : game, at);
  }

  /** @param {Review} review */
  takeReview(review) {
    const { playing, at } = this.#transport;
    this.#review = review;
    this.#load(this.#line, at);
    if (playing) this.#transport.play();
  }

  /** @param {number} number */
  showMove(number) {
    this.#visit(this.#game, number);
  }

  /** The position before a move, with an arrow for the better one. @param {number} number */
  showBetter(number) {
    this.#advice = this.#review?.moves[number - 1] ?? null;
    this.#visit(this.#game, number - 1);
  }

  /** @param {Rescue} point */
  watchRescue({ after, line }) {
    this.#visit(this.#game.branch(after, line), after);
    this.#transport.play();
  }

  leaveRescue() {
    this.showMove(Math.min(this.#transport.at, this.#line.branchesAfter ?? Infinity));
  }

  /** The review speaks of the game, not of a branch. */
  get #shownReview() {
    return this.#line === this.#game ? this.#review : null;
  }

  /** Go there from the panels, which on a phone lie below the tableau. @param {import("./line.js").Line} line @param {number} at */
  #visit(line, at) {
    if (line === this.#line) this.#transport.goTo(at);
    else this.#load(line, at);
    if (find("#stage").getBoundingClientRect().top < 0) scrollTo({ top: 0, behavior: prefersStillness() ? "auto" : "smooth" });
  }

  /** @param {import("./line.js").Line} line @param {number} at */
  #load(line, at) {
    this.#line = line;
    const review = this.#shownReview;
    keepingFocus(() => {
      this.#chart.show(review);
      document.querySelector("#leave-line")?.toggleAttribute("hidden", line === this.#game);
      document.querySelector("#review-button")?.toggleAttribute("hidden", line !== this.#game);
      this.#list.fill(line, review);
    });
    this.#transport.load(line.moves.length, at);
  }

  /** @param {number} at @param {boolean} animate */
  #show(at, animate) {
    const [line, review, advice] = [this.#line, this.#shownReview, this.#advice];
    const judged = review?.moves[at - 1];
    this.#advice = null;
    this.#tableau.show(line.views[at], { animate, marks: line.marksAt(at) });
    this.#tableau.mark("arrived", line.moves[at - 1]?.length === 2 && !advice ? [line.moves[at - 1][1]] : []);
    // Red is for a lock's cards here. Marks that clash are still struck through.
    this.#tableau.markCards([], "plainest");
    this.#tableau.markCards(review?.lock?.after === at ? review.lock.cards : []);
    this.#tableau.markCards(advice?.cards ?? [], "cited");
    this.#tableau.pointAt(advice ? cardMove(advice.best) : judged && review?.lock?.after !== at ? otherPlace(judged) : "");
    this.#list.highlight(at);
    this.#retry.aim(line, at, !advice && review !== null && (turningPoints(review).includes(at) || review.lock?.after === at));
    find("#replay").dataset.move = String(at);
    linkTo({ line: line === this.#game ? "" : "rescue", move: at });

    const { title, notes } = advice ? adviceCaption(advice, at + 1) : positionCaption(line, at, review);
    const words = element("div", {}, element("p", { class: "title" }, ...title), " ", element("p", {}, ...notes));
    find("#caption").replaceChildren(words, ...(judged?.better && !advice ? [this.#whyButton(at)] : []));
    return words.textContent?.trim() ?? "";
  }

  /** @param {number} number */
  #whyButton(number) {
    const button = element("button", { class: "button", "aria-label": "Why? Show the better move" }, "Why?");
    button.addEventListener("click", () => {
      this.showBetter(number);
      find("#caption").focus();
    });
    return button;
  }

  #nextError() {
    const errors = this.#review ? turningPoints(this.#review).sort((one, other) => one - other) : [];
    if (errors.length) this.showMove(errors.find((number) => number > this.#transport.at) ?? errors[0]);
  }
}

/** An undo has no arrow. @param {string} move */
function cardMove(move) {
  return move.length === 2 ? move : "";
}

/** From where a stock card went to where it belonged, if that is all that was wrong. @param {ReviewedMove} judged */
function otherPlace(judged) {
  return isError(judged) && judged.move[0] === STOCK && judged.best[0] === STOCK ? judged.move[1] + judged.best[1] : "";
}
