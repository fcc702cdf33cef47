// One game on one tableau, with its review once there is one.

import { button, element, find, prefersStillness } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { PILES, STOCK } from "../engine/cards.js";
import { describeTable } from "../tableau/speech.js";
import { Tableau } from "../tableau/tableau.js";
import { linkTo } from "./address.js";
import { adviceCaption, bonusCaption, positionCaption } from "./caption.js";
import { drawChart } from "./chart.js";
import { drawChoices, partingCaption } from "./parting.js";
import { aimRetry } from "./retry.js";
import { turningPoints } from "./story.js";
import { Transport } from "./transport.js";
import { isError } from "./words.js";

export class Player {
  /** @type {Review | null} */
  #review = null;
  /** The move to explain in the next position shown. @type {{number: number, leads: boolean} | null} */
  #explaining = null;
  /** The one that is explained now. @type {{number: number, leads: boolean} | null} */
  #explained = null;
  /** The bonus to point out in the next position shown. @type {MissedBonus | null} */
  #missed = null;
  /** Whether the next position shown was asked for from the review, which then speaks of it. */
  #fromReview = false;
  #parting;
  #game;
  #line;
  #tableau = new Tableau(find("#board"));
  #transport = new Transport({
    show: (at, animate) => this.#show(at, animate),
    read: () => describeTable(this.#line.views[this.#transport.at]),
    thinkingTime: (at) => this.#line.thinkingTime(at),
    shortcuts: { n: () => this.#nextError(), d: () => this.#parting && this.#visit(this.#game, this.#parting.move) },
  });

  /**
   * @param {import("./line.js").Line} game @param {number} at
   * @param {Rescue | null} rescue the line to open on, if not the game
   * @param {Parting | null} parting from the viewer's own game
   */
  constructor(game, at, rescue, parting) {
    this.#parting = parting;
    this.#game = this.#line = game;
    this.#load(rescue ? game.branch(rescue.after, rescue.line) : game, at);
    new ResizeObserver(() => drawChart(this.#shownReview)).observe(find("#chart"));
  }

  /** @param {Review} review */
  takeReview(review) {
    const { playing, at } = this.#transport;
    const led = this.#explained?.leads;
    this.#review = review;
    this.#load(this.#line, at);
    if (led) this.lead();
    else if (playing) this.#transport.play();
  }

  /** Open on the move that mattered most. False if there is none. */
  lead() {
    const number = this.#review?.commentary.key_move;
    if (number) this.showBetter(number, true);
    return Boolean(number);
  }

  /** @param {number} number */
  showMove(number) {
    this.#fromReview = this.#review !== null;
    this.#visit(this.#game, number);
  }

  /** What a move broke, with an arrow for the better one. @param {number} number */
  showBetter(number, leads = false) {
    const judged = this.#review?.moves[number - 1];
    if (!judged) return;
    this.#explaining = { number, leads };
    // A card on the wrong pile is shown lying there. Any other better move starts from the table before.
    const isMisplaced = judged.best[0] === STOCK && judged.move.length === 2 && PILES.includes(judged.move[1]);
    this.#visit(this.#game, isMisplaced || !judged.better ? number : number - 1);
  }

  /** The table from which a card could have gone straight home. @param {MissedBonus} missed */
  showBonus(missed) {
    this.#missed = missed;
    this.#visit(this.#game, missed.number - 1);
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
    drawChart(this.#shownReview);
    this.#transport.load(line.moves.length, at);
    this.#transport.flag(line === this.#game && this.#parting?.choices.length ? this.#parting.move : null);
  }

  /** @param {number} at @param {boolean} animate */
  #show(at, animate) {
    const [line, review, explained] = [this.#line, this.#shownReview, this.#explaining];
    const [judged, missed] = [review?.moves[at - 1], this.#missed];
    const opensHere = line === this.#game && at === (this.#parting?.move ?? 0);
    const parting = opensHere && !explained && !missed && !this.#fromReview ? this.#parting : null;
    [this.#explained, this.#explaining, this.#missed, this.#fromReview] = [explained, null, null, false];
    const modes = { leading: explained?.leads, explaining: explained ?? missed, branching: line !== this.#game, parting };
    for (const [name, isOn] of Object.entries(modes)) find("#replay").classList.toggle(name, Boolean(isOn));
    this.#tableau.show(line.views[at], { animate: animate && !explained && !missed, marks: line.marksAt(at) });
    this.#tableau.mark("arrived", line.moves[at - 1]?.length === 2 && !explained && !missed && !parting ? [line.moves[at - 1][1]] : []);
    // Red is for the cards that the review blames. Marks that clash are still struck through.
    this.#tableau.markCards([], "plainest");
    this.#tableau.markCards(explained?.number === at + 1 ? cardMoved(line.views[at], line.moves[at]) : [], "cited");
    const isLock = review?.lock?.after === at;
    if (review && explained) {
      const { cards = [], move, best, better } = review.moves[explained.number - 1];
      this.#tableau.markCards(cards);
      this.#tableau.pointAt(!better ? "" : explained.number === at ? move[1] + best[1] : cardMove(best));
      if (!better) this.#tableau.mark("arrived", [move[1]]);
      aimRetry(line, review, at, explained.number === at);
    } else if (missed) {
      this.#tableau.markCards([]);
      this.#tableau.pointAt(missed.line[0]);
      aimRetry(line, review, at, false);
    } else {
      this.#tableau.markCards(isLock ? (review?.lock?.cards ?? []) : []);
      this.#tableau.pointAt(judged && !isLock && !parting ? otherPlace(judged) : "");
      aimRetry(line, review, at, review !== null && (turningPoints(review).includes(at) || isLock));
    }
    drawChoices(this.#tableau, parting?.choices ?? []);
    find("#replay").dataset.move = String(at);
    if (explained?.leads) linkTo({ review: 1 });
    else linkTo({ line: line === this.#game ? "" : "rescue", move: at }, opensHere);

    const advice = review && explained ? adviceCaption(line.views[explained.number - 1], review, explained.number) : review && missed && bonusCaption(review, missed);
    const { title, notes } = advice ?? (parting ? partingCaption(parting) : positionCaption(line, at, review));
    const words = element("div", {}, element("p", { class: "title" }, ...title), " ", element("p", {}, ...notes));
    find("#caption").replaceChildren(words, ...(judged?.better && !advice && !parting ? [this.#whyButton(at)] : []));
    return words.textContent?.trim() ?? "";
  }

  /** @param {number} number */
  #whyButton(number) {
    const explain = () => {
      this.showBetter(number);
      find("#caption").focus();
    };
    // Translators: read aloud for the button "Why?", so begin with the same word.
    return button(explain, { class: "button", "aria-label": _("Why? Show the better move") }, _("Why?"));
  }

  #nextError() {
    const errors = this.#review ? turningPoints(this.#review).sort((one, other) => one - other) : [];
    if (errors.length) this.showMove(errors.find((number) => number > this.#transport.at) ?? errors[0]);
  }
}

/** The pile card that a move plays, if any. @param {View} view @param {string} move */
function cardMoved(view, move) {
  const pile = PILES.indexOf(move[0]);
  return pile < 0 ? [] : [[pile, view.piles[pile].length - 1]];
}

/** An undo has no arrow. @param {string} move */
function cardMove(move) {
  return move.length === 2 ? move : "";
}

/** From where a stock card went to where it belonged, if that is all that was wrong. @param {ReviewedMove} judged */
function otherPlace(judged) {
  return isError(judged) && judged.move[0] === STOCK && judged.best[0] === STOCK ? judged.move[1] + judged.best[1] : "";
}
