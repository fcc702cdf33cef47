// The foundations' sequences, written out: all four in the planner, or one in a strip.

import { closest, element, find, noteWidth } from "../common/dom.js";
import { _, pgettext, withNodes } from "../common/gettext.js";
import { FOUNDATIONS, PILES, RANKS, SEQUENCES, placeSign, rankLabel } from "../engine/cards.js";

const STOCK_CARDS = SEQUENCES.map((sequence) => sequence.slice(1)).join("");

/**
 * The four sequences and the unseen cards, with one rank lit throughout. A marked card shows in its
 * cell by its pile's letter, so the open cells are the cards still to find.
 * @param {import("./tableau.js").Tableau} tableau
 * @param {boolean} shown
 * @param {string | null} lit
 */
export function showPlanner({ view, marks }, shown, lit) {
  const root = find("#planner");
  root.hidden = !shown;
  document.getElementById("planner-toggle")?.setAttribute("aria-pressed", String(shown));
  if (!shown || !view) return;
  const rows = FOUNDATIONS.map((step, index) => {
    const cells = sequenceCells("td", view, index);
    // Translators: read aloud after a card that is on its foundation already.
    for (const cell of cells) if (cell.matches(".played")) cell.append(unseenText(` ${pgettext("card in the planner", "played")}`));
    marks.forEach((row, pile) =>
      row.forEach((mark, depth) => {
        const cell = cells[SEQUENCES[index].indexOf(view.piles[pile][depth])];
        if (mark !== index + 1 || cell.matches(".played")) return;
        cell.classList.add(cell.matches(".claimed") ? "twice" : "claimed");
        // Translators: read aloud after a card that is parked.
        const where = withNodes(` ${pgettext("card in the planner", "on pile {pile}")}`, { pile: element("small", {}, placeSign(PILES[pile])) });
        cell.append(...where.filter(Boolean).map((part) => (typeof part === "string" ? unseenText(part) : part)));
      }),
    );
    const heading = element("th", { scope: "row" }, placeSign(step));
    return element("tr", { "data-step": step }, heading, ...cells);
  });
  const copies = (/** @type {string} */ cards, /** @type {string} */ rank) => cards.split(rank).length - 1;
  const ranks = Array.from(RANKS, (rank) => element("th", { scope: "col", "data-rank": rank }, rankLabel(rank)));
  const counts = Array.from(RANKS, (rank) => {
    const count = copies(STOCK_CARDS, rank) - copies(view.seen + (view.next ?? ""), rank);
    return element("td", { class: count ? "" : "none" }, String(count));
  });
  // Translators: heads the row that counts the unseen cards of each rank. Only 4 or 5 letters fit, so abbreviate.
  const left = element("span", { class: "fitted" }, pgettext("unseen cards", "Left"));
  noteWidth(left, left.textContent);
  root.replaceChildren(
    element("table", { "aria-label": _("The four sequences") }, ...rows),
    element(
      "table",
      { class: "unseen", "aria-label": _("Unseen cards by rank") },
      element("tr", {}, element("th", { scope: "row" }, unseenText(pgettext("of a card", "Rank"))), ...ranks),
      element("tr", {}, element("th", { scope: "row" }, left), ...counts),
    ),
  );
  for (const cell of root.querySelectorAll(`[data-rank="${lit}"]`)) cell.classList.add("lit");
}

/** @param {string} text */
function unseenText(text) {
  return element("span", { class: "visually-hidden" }, text);
}

/**
 * A foundation's thirteen ranks, the played ones struck out and the next one boxed.
 * @param {"span" | "td"} tag
 * @param {View} view
 * @param {number} index
 */
function sequenceCells(tag, view, index) {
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
