// One game on one tableau, with its review once there is one.

import { Tableau } from "../tableau/tableau.js";
import { describeTable } from "../tableau/speech.js";
import { STOCK } from "../cards.js";
import { element, find, prefersStillness } from "../dom.js";
import { linkTo } from "./address.js";
import { adviceCaption, positionCaption } from "./caption.js";
import { chanceChart } from "./chart.js";
import { MoveList } from "./move_list.js";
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
  #fork = /** @type {HTMLFormElement} */ (find("#fork"));
  #transport = new Transport({
    show: (at, animate) => this.#show(at, animate),
    read: () => describeTable(this.#line.views[this.#transport.at]),
    thinkingTime: (at) => this.#line.thinkingTime(at),
    shortcuts: { n: () => this.#nextError() },
  });

  /** @param {import("./line.js").Line} game @param {number} at */
  constructor(game, at) {
    this.#game = this.#line = game;
    this.#load(game, at);
  }

  /** @param {Review} review */
  takeReview(review) {
    const { playing, at } = this.#transport;
    this.#review = review;
    this.#load(this.#game, at);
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

  /** @param {{after: number, line: string[]}} point */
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
    find("#chart").replaceChildren(...(review ? [chanceChart(review)] : []));
    document.querySelector("#leave-line")?.toggleAttribute("hidden", line === this.#game);
    document.querySelector("#review-button")?.toggleAttribute("hidden", line !== this.#game);
    this.#field("line").value = line === this.#game ? "" : "rescue";
    this.#list.fill(line, review?.moves ?? []);
    this.#transport.load(line.moves.length, at);
  }

  /** @param {number} at @param {boolean} animate */
  #show(at, animate) {
    const [line, review, advice] = [this.#line, this.#shownReview, this.#advice];
    const judged = review?.moves[at - 1];
    this.#advice = null;
    this.#tableau.show(line.views[at], { animate });
    this.#tableau.mark("arrived", line.moves[at - 1]?.length === 2 && !advice ? [line.moves[at - 1][1]] : []);
    this.#tableau.markCards(review?.lock?.after === at ? review.lock.cards : []);
    this.#tableau.pointAt(advice?.best ?? (judged && review?.lock?.after !== at ? otherPlace(judged) : ""));
    this.#list.highlight(at);
    this.#field("move").value = String(at);
    find("button", this.#fork).toggleAttribute("disabled", !line.isOpenAt(at));
    find("#replay").dataset.move = String(at);
    linkTo("move", Math.min(at, line.branchesAfter ?? at));

    const { title, notes } = advice ? adviceCaption(advice, at + 1) : positionCaption(line, at, review);
    const words = element("div", {}, element("p", { class: "title" }, ...title), " ", element("p", {}, notes.join(" ")));
    find("#caption").replaceChildren(words, ...(judged?.better && !advice ? [this.#whyButton(at)] : []));
    return words.textContent ?? "";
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
    const errors = (this.#review?.moves ?? []).flatMap((judged, index) => (isError(judged) ? [index + 1] : []));
    if (errors.length) this.showMove(errors.find((number) => number > this.#transport.at) ?? errors[0]);
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (find(`[name=${name}]`, this.#fork));
  }
}

/** From where a stock card went to where it belonged, if that is all that was wrong. @param {ReviewedMove} judged */
function otherPlace(judged) {
  return isError(judged) && judged.move[0] === STOCK && judged.best[0] === STOCK ? judged.move[1] + judged.best[1] : "";
}
