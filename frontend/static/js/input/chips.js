// One chip under each pile, and one beside the turned card when it can go home. A tap on one is a whole move.

import { element, find, noteWidth, write } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { PILES, STOCK, cardAt, neededBy, rankName } from "../engine/cards.js";
import { UNKNOWN_GAP, chipOf, chipsFor, homeFor, isReserved, kingsPile, nearest, openSteps } from "../engine/chips.js";
import { cardGaps, changesTo, clashIfMarked, withChanges } from "../engine/marks.js";
import { describeChip, describeHome } from "../tableau/speech.js";
import { DOUBLE_TAP_MS } from "./taps.js";

// Translators: on a pile's chip: no mark suits the turned card there. Two lines of about 9 letters fit.
const NO_FIT = pgettext("chip", "no fit");

export class Chips {
  /** By pile. @type {(Chip | null)[]} */
  all = [];
  /** @type {Chip | null} */
  star = null;
  /** Where the Home chip leads. @type {Mark} */
  home = null;
  /** Parked cards are on their way home, so the chips are about to change. */
  waiting = false;
  /** @type {{move: string, mark: Mark, plan: Marks}} */
  #advice = { move: "", mark: null, plan: [] };
  /** Working chips out can mean a search, so it is done once for a position. @type {{of: string, chips: (Chip | null)[]}} */
  #own = { of: "", chips: [] };
  /** The pile without a chip that has been tapped once. */
  #warned = "";
  /** @type {{chip: Element | null, at: number}} */
  #last = { chip: null, at: 0 };
  #row = element("div", { class: "chips", role: "group", "aria-label": _("Park the turned card") });
  #home = element("button", { class: "chip home" }, element("small"), " ", element("b"));

  /** @param {import("./hand.js").Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.tableau = hand.tableau;
    this.#row.append(...PILES.map((pile) => element("button", { class: "chip", "data-pile": pile }, element("b"), " ", element("small"))));
    find(".piles", this.tableau.root).append(this.#row);
    find(".stock", this.tableau.root).append(this.#home);
    for (const chip of [...this.#buttons, this.#home]) {
      chip.addEventListener("click", (event) => this.#press(chip, event.timeStamp));
      chip.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    }
  }

  /** The move whose chip is solid, or "". */
  get main() {
    return this.#advice.move || (this.home ? STOCK + this.home : this.star ? STOCK + PILES[this.star.pile] : "");
  }

  get mainMark() {
    return this.#advice.mark ?? this.broughtBy(this.main).mark;
  }

  /** An advised move's chip carries the advised mark and plan. @param {string} move @param {Mark} mark @param {Marks} plan */
  advise(move, mark, plan) {
    this.#advice = { move, mark, plan };
  }

  /** Whether the turned card is offered a move to this place that spoils no mark. @param {string} place */
  leadsTo(place) {
    if (this.waiting || !this.all.length) return false;
    const { view } = this.hand;
    if (PILES.includes(place)) return this.all[PILES.indexOf(place)] !== null;
    const rank = cardAt(view, STOCK);
    return Number(place) === this.home || (neededBy(view, place) === rank && openSteps(view, this.tableau.marks, rank).includes(Number(place)));
  }

  /** The mark and the changes that come with a move. @param {string} move @returns {{mark: Mark, changes: Changes}} */
  broughtBy(move) {
    const chip = move[0] === STOCK ? this.all[PILES.indexOf(move[1])] : null;
    const isAdvised = move === this.#advice.move && this.hand.marking === "chips";
    return chip ?? { mark: null, changes: isAdvised ? changesTo(this.tableau.marks, this.#advice.plan) : [] };
  }

  /** Call whenever the hand or the table changes. */
  draw() {
    const { view, marks } = this.tableau;
    const isOn = this.hand.marking === "chips" && view !== null;
    this.#row.hidden = this.#home.hidden = !isOn;
    this.#warn("");
    [this.all, this.star, this.home] = [[], null, null];
    if (isOn && view.turned && this.hand.active) this.#workOut(view, marks);
    const atRest = !this.waiting;
    const kings = isOn ? kingsPile(view) : null;
    const main = this.all[PILES.indexOf(this.main[1])];
    this.tableau.keepForKings(kings === null ? "" : PILES[kings]);
    this.tableau.mark("wanted", this.home && atRest ? [String(this.home)] : []);
    this.tableau.markCards(atRest && main && !this.#advice.mark ? main.changes.map(([card]) => card) : [], "changing");
    if (!isOn) return;
    this.#buttons.forEach((chip, pile) => {
      chip.hidden = pile >= view.piles.length;
      this.#drawPile(chip, view, pile, atRest && pile < this.all.length);
    });
    const step = atRest ? this.home : null;
    // Translators: on the chip that sends the turned card to its foundation. About 7 letters fit.
    this.#drawChip(this.#home, step ? STOCK + step : "", step, pgettext("chip", "Home"), step ? describeHome(view, step) : "");
  }

  /** What the chips show, for a screen reader. */
  describe() {
    const { view } = this.hand;
    const piles = this.all.map((chip, pile) => describeChip(view, pile, chip, this.#isStarred(pile)));
    return [...(this.home ? [describeHome(view, this.home)] : []), ...piles].join(" ");
  }

  get #buttons() {
    return /** @type {HTMLElement[]} */ ([...this.#row.children]);
  }

  /** With a way home, a star would be a second answer. @param {number} pile */
  #isStarred(pile) {
    return !this.home && pile === this.star?.pile;
  }

  /** @param {View} view @param {Marks} marks */
  #workOut(view, marks) {
    const of = JSON.stringify([view.foundations, view.piles, view.seen, marks]);
    if (of !== this.#own.of) this.#own = { of, chips: chipsFor(view, marks) };
    this.all = [...this.#own.chips];
    this.star = nearest(view, this.all);
    this.home = homeFor(view, marks);
    const { move, mark, plan } = this.#advice;
    const pile = PILES.indexOf(move[1]);
    if (move[0] !== STOCK) return;
    if (pile < 0) this.home = Number(move[1]);
    else if (mark) {
      const changes = changesTo(marks, plan);
      this.all[pile] = { ...chipOf(view, withChanges(marks, changes), pile, mark), changes };
    }
  }

  /** @param {HTMLElement} button @param {View} view @param {number} pile @param {boolean} shown */
  #drawPile(button, view, pile, shown) {
    const chip = shown ? this.all[pile] : null;
    const isStar = shown && this.#isStarred(pile);
    this.#drawChip(button, shown ? STOCK + PILES[pile] : "", chip?.mark ?? null, captionOf(chip), shown ? describeChip(view, pile, chip, isStar) : "");
    button.classList.toggle("star", isStar);
    button.classList.toggle("reserved", shown && isReserved(view, pile));
    button.classList.toggle("changes", Boolean(chip?.changes.length));
  }

  /** @param {HTMLElement} button @param {string} move "" leaves it blank @param {Mark} mark @param {string} caption @param {string} label */
  #drawChip(button, move, mark, caption, label) {
    button.dataset.move = move;
    button.dataset.step = String(mark ?? "");
    write(find("b", button), mark ? `+${mark}` : "");
    writeCaption(button, move ? caption : "");
    // Translators: read aloud for a chip that is blank at the moment.
    button.ariaLabel = label || _("No move");
    // Not `disabled`, which would take the focus away between two cards.
    button.ariaDisabled = String(!move);
    button.classList.toggle("main", move !== "" && move === this.main);
    button.classList.toggle("advised", move !== "" && move === this.#advice.move);
  }

  /** @param {HTMLElement} chip @param {number} at */
  #press(chip, at) {
    const { move = "", step } = chip.dataset;
    // The second half of a double tap would place a card that nobody has looked at.
    const bounced = chip === this.#last.chip && at - this.#last.at < DOUBLE_TAP_MS;
    if (!move || bounced) return;
    this.#last = { chip, at };
    if (!step && this.star && this.#warned !== move[1] && move !== this.#advice.move) return this.#warn(move[1]);
    this.hand.place(move[1]);
  }

  /** Show why nothing fits on a pile, or stop for "". @param {string} name */
  #warn(name) {
    if (name === this.#warned) return;
    const { view } = this.hand;
    const { marks } = this.tableau;
    const pile = PILES.indexOf(name);
    const steps = name ? openSteps(view, marks, cardAt(view, STOCK)) : [];
    const found = steps.flatMap((step) => clashIfMarked(view, marks, [pile, marks[pile].length], step) ?? []);
    const clash = found.sort((a, b) => a.cards.length - b.cards.length).at(0);
    if (this.#warned) writeCaption(this.#buttons[PILES.indexOf(this.#warned)], NO_FIT);
    this.#warned = name;
    this.tableau.markCards(clash?.cards ?? [], "threatened");
    const trapped = clash?.cards.find(([at, depth]) => at === pile && depth < marks[pile].length);
    const gaps = trapped && { ...cardGaps(view, trapped), turned_rank: rankName(cardAt(view, STOCK)) };
    this.hand.player.messages.flash(gaps ? _("This {turned_rank} would trap the {rank} on pile {pile}.", gaps) : (clash?.line ?? ""));
    if (!name) return;
    // Translators: on a chip, after a warning. Two lines of about 9 letters fit.
    writeCaption(this.#buttons[pile], pgettext("chip", "tap again"));
    this.hand.player.messages.announce(_("Press again to park it there anyway."));
  }
}

/** @param {Chip | null} chip */
function captionOf(chip) {
  if (!chip) return NO_FIT;
  // Translators: on the chip of an empty pile. About 10 letters fit.
  if (chip.gap === null) return pgettext("chip", "empty");
  // Translators: on a chip: how far apart the turned card and the pile's top card go home. About 10 letters fit in all.
  return pgettext("chip", "gap {gap}", { gap: chip.gap === UNKNOWN_GAP ? "?" : chip.gap });
}

/** @param {HTMLElement} button @param {string} text */
function writeCaption(button, text) {
  write(find("small", button), text);
  noteWidth(button, text);
}
