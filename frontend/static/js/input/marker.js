// Where marks are chosen: chips at the foot of each pile while the turned card is held, and one
// row of them for a card that is already parked.

import { button, closest, element, find } from "../common/dom.js";
import { PILES, cardAt, STOCK, placeName } from "../engine/cards.js";
import { STEPS, cardName, clashIfMarked, isOpen } from "../engine/marks.js";

// Without those of a pile that the level lacks.
const CHIPS = ":not([hidden]) > [data-step]";

export class Marker {
  /** The mark chosen by key for the turned card. @type {Mark} */
  pending = null;
  /** The parked card whose mark can be changed. @type {Card | null} */
  selected = null;
  /** The chip whose clash is on show, as its pile and mark. */
  #previewed = "";
  #parking = element("div", { class: "chips", role: "group", "aria-label": "Park with a mark", hidden: "" });
  #editor = element("div", { class: "mark-editor", role: "group", translate: "no", hidden: "" });

  /** @param {import("./hand.js").Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.tableau = hand.tableau;
    const chip = (/** @type {number} */ step, /** @type {Record<string, string>} */ more = {}) =>
      element("button", { class: "chip", "data-step": String(step), ...more }, element("span", {}, `+${step}`));
    const tool = (/** @type {string} */ sign, /** @type {string} */ label, /** @type {() => void} */ run) =>
      button(run, { class: "chip tool", "aria-label": label }, element("span", {}, sign));
    this.#parking.append(...PILES.map((pile) => element("div", { "data-under": pile }, ...STEPS.map((step) => chip(step, { "data-pile": pile })))));
    this.#editor.append(
      tool("↑", "Choose the card under it", () => this.step(-1)),
      tool("↓", "Choose the card on it", () => this.step(1)),
      ...STEPS.map((step) => chip(step)),
      tool("×", "Clear its mark", () => this.#change(null)),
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
    return !this.#parking.querySelector(`${CHIPS}.fits`);
  }

  /** Call whenever the hand or the table changes. */
  draw() {
    const { held, view } = this.hand;
    if (held !== STOCK) this.pending = null;
    for (const pile of PILES) find(`[data-under="${pile}"]`, this.#parking).hidden = this.tableau.place(pile).hidden;
    if (this.selected && PILES[this.selected[0]] !== held) this.selected = null;
    for (const [group, shown] of /** @type {const} */ ([[this.#parking, held === STOCK], [this.#editor, this.selected !== null]])) {
      if (!shown && group.contains(document.activeElement)) this.tableau.place(STOCK).focus({ preventScroll: true });
      group.hidden = !shown;
      if (shown) for (const chip of group.querySelectorAll(CHIPS)) this.#drawChip(/** @type {HTMLElement} */ (chip));
    }
    if (this.selected) this.#editor.ariaLabel = `Mark of ${cardName(view, this.selected)}`;
    this.tableau.markCards(this.selected ? [this.selected] : [], "selected");
    this.tableau.reserveFoot(held === STOCK ? this.#parking.offsetHeight : 0);
    if (!held) this.preview(null);
  }

  /** Ring the chip of an advised move. @param {string} move @param {Mark} mark */
  advise(move, mark) {
    for (const chip of this.#parking.querySelectorAll(".chip")) {
      chip.classList.toggle("advised", chip.matches(`[data-pile="${move[1]}"][data-step="${mark}"]`));
    }
  }

  /** The chip at a point of the screen. @param {number} x @param {number} y */
  chipAt(x, y) {
    const chip = document.elementsFromPoint(x, y).find((node) => node.matches(".chips .chip:enabled"));
    return chip instanceof HTMLElement ? chip : null;
  }

  /** Draw the clash that a chip would make. @param {HTMLElement | null} chip @param {boolean} [orKeep] */
  preview(chip, orKeep = false) {
    const clash = chip && !chip.matches(":disabled") ? this.#clashOf(chip) : null;
    const name = chip && clash ? `${chip.dataset.pile} ${chip.dataset.step}` : "";
    for (const each of this.#parking.querySelectorAll(".chip")) each.classList.toggle("under", each === chip);
    this.tableau.root.classList.toggle("over-chip", this.#parking.contains(chip));
    if (name === this.#previewed || (orKeep && !chip)) return;
    this.#previewed = name;
    this.tableau.markCards(clash?.cards ?? [], "threatened");
    this.hand.player.messages.flash(clash?.line ?? "");
  }

  /** Mark the selected card, or choose the turned card's mark. The same mark again clears it. @param {number} step */
  choose(step) {
    if (this.selected) return this.#change(this.tableau.marks[this.selected[0]][this.selected[1]] === step ? null : step);
    const mark = this.pending === step ? null : step;
    this.hand.hold(STOCK);
    if (!this.hand.held) return;
    this.pending = mark;
    this.draw();
    const fitting = [...this.#parking.querySelectorAll(`${CHIPS}[data-step="${mark}"].fits`)].map((chip) => placeName(String(chip.getAttribute("data-pile"))));
    this.hand.player.messages.announce(mark ? `Marking +${mark}. It fits on ${fitting.join(", ") || "no pile"}.` : "No mark.");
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
    const card = cardName(this.hand.view, [pile, depth]);
    this.hand.player.messages.announce(mark ? `Chose ${card}, marked +${mark}.` : `Chose ${card}, not marked.`);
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
    const chip = closest(event, ".chip");
    if (!chip || this.hand.held !== STOCK) return;
    // A finger cannot hover, so its first tap shows the clash and a second one insists.
    if (this.#clashOf(chip) && this.#previewed !== `${chip.dataset.pile} ${chip.dataset.step}`) return this.preview(chip);
    this.hand.dropOn(chip);
  }

  /** @param {HTMLElement} chip @returns {Card} */
  #cardOf(chip) {
    const pile = PILES.indexOf(chip.dataset.pile ?? "");
    return pile < 0 ? (this.selected ?? [0, 0]) : [pile, this.hand.view.piles[pile].length];
  }

  /** @param {HTMLElement} chip */
  #clashOf(chip) {
    return clashIfMarked(this.hand.view, this.tableau.marks, this.#cardOf(chip), Number(chip.dataset.step));
  }

  /** @param {HTMLElement} chip */
  #drawChip(chip) {
    const { view } = this.hand;
    const [[pile, depth], step] = [this.#cardOf(chip), Number(chip.dataset.step)];
    const current = this.tableau.marks[pile][depth] === step;
    const open = isOpen(view, view.piles[pile][depth] ?? cardAt(view, STOCK), step);
    const fits = open && !this.#clashOf(chip);
    chip.toggleAttribute("disabled", !open && !current);
    chip.classList.toggle("fits", fits);
    chip.classList.toggle("passed-over", this.pending !== null && this.pending !== step);
    chip.ariaLabel = `${chip.dataset.pile ? `Pile ${chip.dataset.pile.toUpperCase()}, ` : ""}+${step}: ${fits ? "fits" : "clashes"}`;
    if (!chip.dataset.pile) chip.ariaPressed = String(current);
  }
}
