// Where a player chooses a mark: under each pile while the turned card is held, and in one row
// for a card that is already parked.

import { button, closest, element, find } from "../common/dom.js";
import { _, listed, ngettext } from "../common/gettext.js";
import { PILES, STOCK, cardAt, placeSign } from "../engine/cards.js";
import { STEPS, cardGaps, clashIfMarked, isOpen } from "../engine/marks.js";

// Without those of a pile that the level lacks.
const OPTIONS = ":not([hidden]) > [data-step]";

export class Marker {
  /** The mark chosen by key for the turned card. @type {Mark} */
  pending = null;
  /** The parked card whose mark can be changed. @type {Card | null} */
  selected = null;
  /** The option whose clash is on show, as its pile and mark. */
  #previewed = "";
  #parking = element("div", { class: "mark-grid", role: "group", "aria-label": _("Park with a mark"), hidden: "" });
  #editor = element("div", { class: "mark-editor", dir: "ltr", role: "group", hidden: "" });
  #clear;

  /** @param {import("./hand.js").Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.tableau = hand.tableau;
    const option = (/** @type {number} */ step, /** @type {Record<string, string>} */ more = {}) =>
      element("button", { class: "mark", "data-step": String(step), ...more }, element("span", { translate: "no" }, `+${step}`));
    const tool = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => void} */ run) =>
      button(run, { class: "mark tool", "aria-label": label }, element("span", { translate: "no" }, sign));
    this.#parking.append(...PILES.map((pile) => element("div", { "data-under": pile }, ...STEPS.map((step) => option(step, { "data-pile": pile })))));
    this.#editor.append(
      // Translators: "it" is the parked card whose mark is being changed.
      tool("↑", _("Choose the card under it"), () => this.step(-1)),
      tool("↓", _("Choose the card on it"), () => this.step(1)),
      // Translators: before the buttons +1 to +4, which mark a card. Two lines of about 6 letters fit.
      element("small", { "aria-hidden": "true" }, _("Mark for")),
      ...STEPS.map((step) => option(step)),
      (this.#clear = tool("×", _("Clear its mark"), () => this.#change(null))),
    );
    find(".piles", this.tableau.root).append(this.#parking);
    find("#message").append(this.#editor);

    this.#parking.addEventListener("click", (event) => this.#press(event));
    this.#editor.addEventListener("click", (event) => {
      const step = closest(event, "[data-step]")?.dataset.step;
      if (step) this.choose(Number(step));
    });
    for (const group of [this.#parking, this.#editor]) {
      group.addEventListener("pointerover", (event) => event.pointerType === "mouse" && this.preview(closest(event, "[data-step]")));
      group.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.preview(null));
      group.addEventListener("focusin", (event) => this.preview(closest(event, "[data-step]:focus-visible"), true));
    }
  }

  get nothingFits() {
    return !this.#parking.querySelector(`${OPTIONS}.fits`);
  }

  /** Call whenever the hand or the table changes. */
  draw() {
    const { held, view } = this.hand;
    const { marking, dragging } = this.hand;
    // A dragged card is dropped on a pile, and takes its chip.
    const isChoosing = held === STOCK && (marking === "hand" || (marking === "chips" && !dragging));
    this.tableau.root.classList.toggle("choosing", isChoosing);
    if (held !== STOCK) this.pending = null;
    for (const pile of PILES) find(`[data-under="${pile}"]`, this.#parking).hidden = this.tableau.place(pile).hidden;
    if (marking === "none" || (this.selected && PILES[this.selected[0]] !== held)) this.selected = null;
    for (const [group, shown] of /** @type {const} */ ([[this.#parking, isChoosing], [this.#editor, this.selected !== null]])) {
      if (!shown && group.contains(document.activeElement)) this.tableau.place(STOCK).focus({ preventScroll: true });
      group.hidden = !shown;
      if (shown) for (const option of group.querySelectorAll(OPTIONS)) this.#drawOption(/** @type {HTMLElement} */ (option));
    }
    if (this.selected) this.#editor.ariaLabel = _("Mark of the {rank} on pile {pile}", cardGaps(view, this.selected));
    this.#editor.classList.toggle("lone", this.selected !== null && view.piles[this.selected[0]].length === 1);
    this.tableau.markCards(this.selected ? [this.selected] : [], "selected");
    this.#clear.hidden = marking === "chips";
    if (!held) this.preview(null);
  }

  /** Ring the option of an advised move. @param {string} move @param {Mark} mark */
  advise(move, mark) {
    for (const option of this.#parking.querySelectorAll(".mark")) {
      option.classList.toggle("advised", option.matches(`[data-pile="${move[1]}"][data-step="${mark}"]`));
    }
  }

  /** The option at a point of the screen. @param {number} x @param {number} y */
  optionAt(x, y) {
    const option = document.elementsFromPoint(x, y).find((node) => node.matches(".mark-grid .mark:enabled"));
    return option instanceof HTMLElement ? option : null;
  }

  /** Draw the clash that an option would make. @param {HTMLElement | null} option @param {boolean} [orKeep] */
  preview(option, orKeep = false) {
    const clash = option && !option.matches(":disabled") ? this.#clashOf(option) : null;
    const name = option && clash ? `${option.dataset.pile} ${option.dataset.step}` : "";
    for (const each of this.#parking.querySelectorAll(".mark")) each.classList.toggle("under", each === option);
    this.tableau.root.classList.toggle("over-mark", this.#parking.contains(option));
    if (name === this.#previewed || (orKeep && !option)) return;
    this.#previewed = name;
    this.tableau.markCards(clash?.cards ?? [], "threatened");
    this.hand.player.messages.flash(clash?.line ?? "");
  }

  /** Mark the selected card, or choose the turned card's mark. The same mark again clears it. @param {number} step */
  choose(step) {
    if (this.hand.marking === "none") return;
    const clears = this.hand.marking === "hand" && this.selected && this.tableau.marks[this.selected[0]][this.selected[1]] === step;
    if (this.selected) return this.#change(clears ? null : step);
    const mark = this.pending === step ? null : step;
    this.hand.hold(STOCK);
    if (!this.hand.held) return;
    this.pending = mark;
    this.draw();
    const fitting = [...this.#parking.querySelectorAll(`${OPTIONS}[data-step="${mark}"].fits`)].map((option) => placeSign(String(option.getAttribute("data-pile"))));
    this.hand.player.messages.announce(mark ? describeMarking(mark, fitting) : _("No mark."));
  }

  /** @param {Card | null} card */
  select(card) {
    this.selected = card;
    this.draw();
  }

  /** Select a neighbour in the pile, going round at its ends. @param {number} by */
  step(by) {
    if (!this.selected) return;
    const [pile, from] = this.selected;
    const ranks = this.hand.view.piles[pile];
    const depth = (from + by + ranks.length) % ranks.length;
    this.select([pile, depth]);
    const mark = this.tableau.marks[pile][depth];
    const gaps = { ...cardGaps(this.hand.view, [pile, depth]), foundation: `+${mark}` };
    // Translators: read aloud when the player selects a parked card.
    const words = mark ? _("Chose the {rank} on pile {pile}, marked {foundation}.", gaps) : _("Chose the {rank} on pile {pile}, not marked.", gaps);
    this.hand.player.messages.announce(words);
  }

  /** @param {Mark} mark */
  #change(mark) {
    const card = this.selected;
    if (!card) return;
    this.hand.hold("");
    this.hand.player.mark(card, mark);
  }

  /** @param {MouseEvent} event */
  #press(event) {
    const option = closest(event, ".mark");
    if (!option || this.hand.held !== STOCK) return;
    // A finger cannot hover, so its first tap shows the clash and a second one insists.
    if (this.#clashOf(option) && this.#previewed !== `${option.dataset.pile} ${option.dataset.step}`) return this.preview(option);
    this.hand.dropOn(option);
  }

  /** @param {HTMLElement} option @returns {Card} */
  #cardOf(option) {
    const pile = PILES.indexOf(option.dataset.pile ?? "");
    return pile < 0 ? (this.selected ?? [0, 0]) : [pile, this.hand.view.piles[pile].length];
  }

  /** @param {HTMLElement} option */
  #clashOf(option) {
    return clashIfMarked(this.hand.view, this.tableau.marks, this.#cardOf(option), Number(option.dataset.step));
  }

  /** @param {HTMLElement} option */
  #drawOption(option) {
    const { view } = this.hand;
    const [[pile, depth], step] = [this.#cardOf(option), Number(option.dataset.step)];
    const current = this.tableau.marks[pile][depth] === step;
    const open = isOpen(view, view.piles[pile][depth] ?? cardAt(view, STOCK), step);
    const fits = open && !this.#clashOf(option);
    option.toggleAttribute("disabled", !open && !current);
    option.classList.toggle("fits", fits);
    option.classList.toggle("passed-over", this.pending !== null && this.pending !== step);
    option.ariaLabel = describeOption(option.dataset.pile, step, fits);
    if (!option.dataset.pile) option.ariaPressed = String(current);
  }
}

/** @param {number} mark @param {string[]} piles */
function describeMarking(mark, piles) {
  // Translators: read aloud when the player has chosen a mark for the turned card, and has yet to choose a pile.
  const marking = _("Marking {foundation}.", { foundation: placeSign(mark) });
  if (!piles.length) return `${marking} ${_("It fits on no pile.")}`;
  // Translators: "it" is the turned card. {piles} is "B" or "B and C".
  return `${marking} ${ngettext("It fits on pile {piles}.", "It fits on piles {piles}.", piles.length, { piles: listed(piles) })}`;
}

/** @param {string | undefined} pile @param {number} step @param {boolean} fits */
function describeOption(pile, step, fits) {
  const gaps = { pile: placeSign(pile ?? ""), foundation: placeSign(step) };
  // Translators: a mark's button, read aloud. The mark fits, or clashes with other marks.
  if (pile) return fits ? _("Pile {pile}, {foundation}: fits", gaps) : _("Pile {pile}, {foundation}: clashes", gaps);
  return fits ? _("{foundation}: fits", gaps) : _("{foundation}: clashes", gaps);
}
