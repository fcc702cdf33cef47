import { closest, element } from "../common/dom.js";
import { FOUNDATIONS, SEQUENCES, rankLabel } from "../engine/cards.js";

/**
 * A foundation's thirteen ranks, the played ones struck out and the next one boxed.
 * @param {"span" | "td"} tag
 * @param {View} view
 * @param {number} index
 */
export function sequenceCells(tag, view, index) {
  const height = view.foundations[index];
  return Array.from(SEQUENCES[index], (rank, position) => {
    const state = position < height ? "played" : position === height ? "wanted" : "";
    return element(tag, { class: state, "data-rank": rank }, rankLabel(rank));
  });
}

/** The whole sequence of the foundation that is hovered, focused or tapped. */
export class SequenceStrip {
  #strip = element("div", { class: "sequence", "aria-hidden": "true", hidden: "" });
  /** @type {View | null} */
  #view = null;

  /** @param {HTMLElement} foundations */
  constructor(foundations) {
    foundations.append(this.#strip);
    const placeOf = (/** @type {Event} */ event) => closest(event, ".foundation")?.dataset.place ?? "";
    foundations.addEventListener("pointerover", (event) => event.pointerType === "mouse" && this.open(placeOf(event)));
    foundations.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && this.open(""));
    foundations.addEventListener("focusin", (event) => this.open(placeOf(event)));
    foundations.addEventListener("click", (event) => this.open(placeOf(event)));
    foundations.addEventListener("focusout", () => this.open(""));
    document.addEventListener("pointerdown", (event) => placeOf(event) || this.open(""));
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.open(""));
  }

  /** @param {string} foundation "" closes it */
  open(foundation) {
    this.#strip.dataset.step = foundation;
    this.#strip.hidden = !foundation;
    if (foundation && this.#view) {
      this.#strip.replaceChildren(...sequenceCells("span", this.#view, FOUNDATIONS.indexOf(foundation)));
    }
  }

  /** @param {View} view */
  update(view) {
    this.#view = view;
    this.open(this.#strip.dataset.step ?? "");
  }
}
