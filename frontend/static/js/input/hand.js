// Turns taps, drops and keys into moves. Whoever owns the hand says which are legal.

import { closest } from "../common/dom.js";
import { _, listed } from "../common/gettext.js";
import { FOUNDATIONS, PILES, STOCK, cardAt, placeSign, rankName } from "../engine/cards.js";
import { dueMoves } from "../engine/marks.js";
import { whyNot } from "../engine/rules.js";
import { describeSequence, describeTable } from "../tableau/speech.js";
import { Chips } from "./chips.js";
import { enableDragging } from "./drag.js";
import { enableKeys } from "./keys.js";
import { Marker } from "./marker.js";
import { DOUBLE_TAP_MS, ignoreStrayTaps } from "./taps.js";

/**
 * @typedef {object} Player
 * @property {() => string[]} legal
 * @property {(move: string, mark: Mark, changes: Changes) => void} play the changes to other marks come first
 * @property {(card: Card, mark: Mark) => void} mark
 * @property {() => void} heldChanged
 * @property {import("../table/messages.js").Messages} messages
 * @property {() => void} [escape] Esc was pressed with no card in the hand
 * @property {Record<string, () => void>} [shortcuts] by key
 */

// Kept clear of cards at the foot of each pile, in pixels.
const FOOT = { chips: 74, grid: 88 };

export class Hand {
  /** The place whose card is picked up, or "". */
  held = "";
  dragging = false;
  /** @type {Element | null} */
  #heldCard = null;
  #run = { place: "", taps: 0, at: 0, putBack: false };
  /** Parks the turned card, unless the tap turns out to be the first of two. @type {{timer: number, park: () => void} | null} */
  #undecided = null;

  /** @param {import("../tableau/tableau.js").Tableau} tableau @param {Player} player */
  constructor(tableau, player) {
    this.tableau = tableau;
    this.player = player;
    this.chips = new Chips(this);
    this.marker = new Marker(this);
    tableau.root.dataset.marking ??= "chips";
    const justDragged = enableDragging(this);
    enableKeys(this);
    ignoreStrayTaps();
    tableau.root.addEventListener("click", (event) => {
      const place = closest(event, "[data-place]")?.dataset.place;
      const card = closest(event, ".pile .card");
      const depth = card ? [...(card.parentElement?.children ?? [])].indexOf(card) : undefined;
      if (place && !justDragged()) this.tap(place, event.timeStamp, depth);
    });
  }

  get view() {
    return /** @type {View} */ (this.tableau.view);
  }

  get marking() {
    return /** @type {Marking} */ (this.tableau.root.dataset.marking);
  }

  /** Whether the game takes input at all. */
  get active() {
    return this.player.legal().length > 0;
  }

  /** The rank to plan around: the held card's, else the turned card's. */
  get chosenRank() {
    return cardAt(this.view, this.held || STOCK) || null;
  }

  /** Call after each redraw: a card that has left its place is no longer held. */
  refresh() {
    const stillThere = this.held && this.active && this.tableau.topCard(this.held) === this.#heldCard;
    this.hold(stillThere ? this.held : "");
  }

  /** @param {string} place "" puts the card back */
  hold(place) {
    if (place !== STOCK) this.#forgetUndecided();
    this.held = place && cardAt(this.view, place) ? place : "";
    this.#heldCard = this.held ? this.tableau.topCard(this.held) : null;
    this.tableau.root.classList.toggle("holding", this.held !== "");
    this.tableau.root.classList.toggle("turned-held", this.held === STOCK);
    this.tableau.mark("held", [this.held]);
    this.tableau.mark("target", this.#targets());
    for (const name of [STOCK, ...PILES]) this.tableau.place(name).setAttribute("aria-pressed", String(name === this.held));
    this.#drawChips();
    this.marker.draw();
    this.tableau.reserveFoot(this.tableau.root.matches(".choosing") ? FOOT.grid : this.marking === "chips" ? FOOT.chips : 0);
    this.player.heldChanged();
  }

  /** Ring an advised move's chip, which then brings this mark and plan. "" ends it. @param {string} move @param {Mark} [mark] @param {Marks} [plan] */
  advise(move, mark = null, plan = []) {
    this.chips.advise(move, mark, plan);
    this.#drawChips();
  }

  /** Hold a card and say where it can go. @param {string} place @param {number} [depth] of the card to mark */
  pickUp(place, depth) {
    this.hold(place);
    if (!this.held) return;
    const pile = PILES.indexOf(place);
    if (pile >= 0) this.marker.select([pile, depth ?? this.view.piles[pile].length - 1]);
    // Translators: read aloud when the player picks a card up.
    const holding = _("Holding the {rank}.", { rank: rankName(cardAt(this.view, place)) });
    this.player.messages.announce(`${holding} ${whereItCanGo(this.#homes(), place === STOCK)}`);
  }

  /** @param {string} place @param {number} time @param {number} [depth] of the pile card that was hit */
  tap(place, time, depth) {
    const continues = place === this.#run.place && time - this.#run.at < DOUBLE_TAP_MS;
    // The first half of a double tap on a card that was already held has put it back.
    const retaken = continues && this.#run.putBack;
    this.#run = { place, taps: continues ? this.#run.taps + 1 : 1, at: time, putBack: false };
    // However long a run of taps on the stock goes on, it touches one card only.
    if (!this.active || (place === STOCK && this.#run.taps > 2)) return;

    if (retaken || (this.#undecided && continues)) this.hold(place);
    else this.decide();

    if (place === this.held) {
      if (continues) this.#sendHome();
      else if (depth !== undefined && depth !== this.marker.selected?.[1]) this.pickUp(place, depth);
      else {
        this.hold("");
        this.#run.putBack = true;
      }
    } else if (FOUNDATIONS.includes(place)) {
      if (this.held) this.moveTo(place);
      else if (!continues && this.chips.leadsTo(place)) this.place(place);
      else this.player.messages.announce(describeSequence(this.view, place));
    } else if (this.held === STOCK && this.#homes(place).length) {
      // A stock card's move is final, and this may be a double tap that sends the pile's top home.
      const park = () => this.moveTo(place);
      this.#undecided = { park, timer: setTimeout(park, DOUBLE_TAP_MS) };
      this.tableau.mark("under", [place]);
    } else if (this.held === STOCK || (this.held && place !== STOCK && !cardAt(this.view, place))) {
      this.moveTo(place);
    } else if (!this.held && !continues && !cardAt(this.view, place) && this.chips.leadsTo(place)) {
      this.place(place);
    } else {
      this.pickUp(place, depth);
    }
  }

  /** Tell a screen reader the whole table, with its chips. */
  readTable() {
    this.player.messages.announce(`${describeTable(this.view, this.tableau.marks)} ${this.chips.describe()}`.trim());
  }

  /** Any other input shows that a tap on a pile was a single one. */
  decide() {
    this.#undecided?.park();
  }

  /** Move the turned card in one go. @param {string} place */
  place(place) {
    this.#forgetUndecided();
    this.held = STOCK;
    this.moveTo(place);
  }

  /** Park the turned card under a mark of the player's choice. @param {HTMLElement} option */
  dropOn(option) {
    this.#run.place = "";
    this.moveTo(option.dataset.pile ?? "", Number(option.dataset.step));
  }

  /** Play the held card, or say why it cannot go there. @param {string} place @param {Mark} [chosen] in place of the chip's */
  moveTo(place, chosen = this.marker.pending) {
    const from = this.held;
    const chip = this.chips.broughtBy(from + place);
    const { mark, changes } = chosen && chosen !== chip.mark && PILES.includes(place) ? { mark: chosen, changes: [] } : chip;
    this.tableau.noteTakeOff(from);
    this.hold("");
    this.tableau.sequence.open("");
    if (this.player.legal().includes(from + place)) this.player.play(from + place, mark, changes);
    else this.player.messages.complain(whyNot(this.view, from, place));
  }

  #drawChips() {
    this.chips.draw();
    this.marker.advise(this.chips.main, this.chips.mainMark);
  }

  #sendHome() {
    const own = dueMoves(this.view, this.tableau.marks).find((move) => move[0] === this.held);
    const shown = this.held === STOCK && this.chips.home;
    const homes = own ? [own[1]] : shown ? [String(shown)] : this.#homes();
    const rank = rankName(cardAt(this.view, this.held));
    this.marker.select(null);
    if (homes.length === 1) this.moveTo(homes[0]);
    else if (homes.length) {
      // Translators: {foundations} is a list, such as "+1 and +2".
      this.player.messages.tell(_("Choose one: {foundations} need this {rank}.", { foundations: listed(homes.map(placeSign)), rank }));
    } else {
      // Left in the hand, a stock card would be buried by the next tap on a pile.
      this.hold("");
      this.player.messages.complain(_("No foundation needs this {rank} yet.", { rank }));
    }
  }

  #forgetUndecided() {
    clearTimeout(this.#undecided?.timer);
    this.#undecided = null;
    this.tableau.mark("under", []);
  }

  #targets(from = this.held) {
    const moves = this.player.legal().filter((move) => move.length === 2 && move[0] === from);
    return moves.map((move) => move[1]);
  }

  #homes(from = this.held) {
    return this.#targets(from).filter((place) => FOUNDATIONS.includes(place));
  }
}

/** @param {string[]} homes @param {boolean} mayPark */
function whereItCanGo(homes, mayPark) {
  // Translators: "it" is the card that the player holds.
  if (!homes.length) return mayPark ? _("It can go to any pile.") : _("No foundation needs it yet.");
  const foundations = listed(homes.map(placeSign), "disjunction");
  // Translators: "it" is the card that the player holds. {foundations} is "+2" or a list, such as "+1 or +2".
  return mayPark ? _("It can go to {foundations} or any pile.", { foundations }) : _("It can go to {foundations}.", { foundations });
}
