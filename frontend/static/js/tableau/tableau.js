// Draws a view. It serves play, replays, spectating and the tutorial, and judges nothing.

import { FOUNDATIONS, PILES, SEQUENCES, STOCK, neededBy, rankLabel } from "../cards.js";
import { element, fill, find, prefersStillness } from "../dom.js";
import { onPiles } from "../marks.js";
import { arrowBetween } from "./arrow.js";
import { cardFace } from "./faces.js";
import { fitPile } from "./fit.js";
import { SequenceStrip } from "./sequence.js";
import { describePlace } from "./speech.js";

const STARTERS = SEQUENCES.map((sequence) => sequence[0]).join("");
const PEEKED = "next";

export class Tableau {
  /** @type {View | null} */
  view = null;
  /** @type {Marks} */
  marks = [];
  /** Nodes outlive a redraw, which is what lets them be animated. @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #places = new Map();
  #talon = element("div", { class: "talon", "aria-hidden": "true" });
  #peeked = element("div", { class: "peeked", "aria-hidden": "true" });
  #pointedAt = "";
  /** @type {Element | null} */
  #arrow = null;

  /** @param {HTMLElement} root @param {{interactive?: boolean}} [options] */
  constructor(root, { interactive = false } = {}) {
    this.root = root;
    const place = (/** @type {string} */ name, /** @type {string} */ kind) => {
      const role = interactive ? "button" : "img";
      const slot = element("div", { class: "slot", "aria-hidden": "true" });
      const node = element("div", { class: `place ${kind}`, "data-place": name, role, tabindex: "0" }, slot);
      // A button is named by its content; a picture has only its label.
      if (interactive) node.append(element("span", { class: "visually-hidden" }));
      if (kind === "pile") node.dataset.letter = name.toUpperCase();
      if (kind === "foundation") node.append(element("div", { class: "needs", "aria-hidden": "true" }));
      this.#places.set(name, node);
      return node;
    };
    const foundations = element("div", { class: "foundations" }, ...FOUNDATIONS.map((name) => place(name, "foundation")));
    const piles = element("div", { class: "piles" }, ...PILES.map((name) => place(name, "pile")));
    const stock = element("div", { class: "stock" }, this.#talon, this.#peeked, place(STOCK, "turned"));
    root.classList.add("tableau");
    root.classList.toggle("interactive", interactive);
    root.replaceChildren(stock, foundations, piles);
    this.sequence = new SequenceStrip(foundations);
    new ResizeObserver(() => this.#fit()).observe(piles);
  }

  /** @param {string} name */
  place(name) {
    return /** @type {HTMLElement} */ (this.#places.get(name));
  }

  /** @param {string} name */
  topCard(name) {
    return /** @type {HTMLElement | null} */ (this.#slot(name).lastElementChild);
  }

  /**
   * The page shows the view at once; cards that changed place then glide there from where they were.
   * @param {View} view
   * @param {{animate?: boolean, marks?: Marks}} [options]
   */
  show(view, { animate = true, marks = onPiles(view, []) } = {}) {
    const moving = animate && this.view !== null && !prefersStillness();
    this.view = view;
    this.marks = marks;
    const ranks = STARTERS + view.seen + (view.next ?? "");
    const stacks = [...arrange(view)].map(([name, numbers]) => ({
      slot: name === PEEKED ? this.#peeked : this.#slot(name),
      cards: numbers.map((number) => this.#card(ranks, number)),
    }));
    const arrivals = stacks.flatMap(({ slot, cards }) =>
      cards
        .filter((card) => card.parentElement !== slot)
        .map((card) => ({ card, from: (card.isConnected ? card : this.#talon).getBoundingClientRect() })),
    );
    for (const { slot, cards } of stacks) fill(slot, cards);
    this.#label(view);
    this.#fit();
    for (const { card, from } of arrivals) this.settle(card, moving ? from : null);
  }

  /** Drop any drag or flight of a card, and glide it home. @param {HTMLElement} card @param {DOMRect | null} from */
  settle(card, from) {
    for (const animation of card.getAnimations()) animation.cancel();
    card.classList.remove("dragged", "flying");
    card.style.transform = "";
    if (!from || prefersStillness()) return;
    const to = card.getBoundingClientRect();
    const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
    const flight = card.animate(
      { transform: [`translate(${x}px, ${y}px) scale(${from.height / to.height})`, "none"] },
      { duration: 190, easing: "cubic-bezier(.2, .8, .3, 1)" },
    );
    card.classList.add("flying");
    flight.onfinish = () => card.classList.remove("flying");
  }

  /** Give a class to these places and no other. @param {string} mark @param {string[]} names */
  mark(mark, names) {
    for (const [name, place] of this.#places) place.classList.toggle(mark, names.includes(name));
  }

  /** Light a rank in every pile. @param {string | null} rank */
  lightRank(rank) {
    for (const card of this.#cards.values()) {
      card.classList.toggle("same-rank", card.dataset.rank === rank && card.closest(".pile") !== null);
    }
  }

  /** Outline cards given as [pile index, depth from the bottom]. @param {number[][]} cards */
  markCards(cards) {
    for (const card of this.#cards.values()) card.classList.remove("marked");
    for (const [pile, depth] of cards) this.#slot(PILES[pile]).children[depth]?.classList.add("marked");
  }

  /** Show a card move as an arrow, or none for "". @param {string} move */
  pointAt(move) {
    this.#pointedAt = move;
    this.mark("hint-from", [move[0]]);
    this.mark("hint-to", [move[1]]);
    this.#drawArrow();
  }

  #drawArrow() {
    this.#arrow?.remove();
    if (!this.#pointedAt) return;
    const [from, to] = Array.from(this.#pointedAt, (name) => this.restingBox(name));
    const host = find(".foundations", this.root);
    this.#arrow = host.appendChild(arrowBetween(from, to, host.getBoundingClientRect()));
  }

  /** Where a place's top card lies when it is not in flight. @param {string} name */
  restingBox(name) {
    const slot = this.#slot(name).getBoundingClientRect();
    const height = this.topCard(name)?.offsetHeight ?? slot.height;
    return new DOMRect(slot.x, slot.bottom - height, slot.width, height);
  }

  /** @param {string} name */
  #slot(name) {
    return find(".slot", this.place(name));
  }

  /** @param {string} ranks @param {number} number */
  #card(ranks, number) {
    const rank = ranks[number];
    const copy = ranks.slice(0, number).split(rank).length - 1;
    const card = this.#cards.get(rank + copy) ?? cardFace(rank, copy);
    this.#cards.set(rank + copy, card);
    return card;
  }

  /** @param {View} view */
  #label(view) {
    for (const [name, place] of this.#places) {
      const caption = place.querySelector(".visually-hidden");
      if (caption) caption.textContent = describePlace(view, name);
      else place.setAttribute("aria-label", describePlace(view, name));
    }
    for (const name of FOUNDATIONS) {
      const needed = neededBy(view, name);
      const next = needed ? ["next ", element("b", {}, rankLabel(needed))] : ["done"];
      const step = element("span", { class: "step" }, `+${name}`);
      find(".needs", this.place(name)).replaceChildren(step, element("span", {}, ...next));
      this.place(name).classList.toggle("complete", !needed);
    }
    const faceDown = view.stock - (view.next ? 1 : 0);
    this.#talon.textContent = String(faceDown);
    this.#talon.classList.toggle("spent", faceDown === 0);
    this.#peeked.hidden = view.level !== "peek";
    this.sequence.update(view);
  }

  #fit() {
    for (const name of PILES) fitPile(this.place(name), this.#slot(name));
    this.#drawArrow();
  }
}

/**
 * Which cards lie where, numbered as the four starters and then the stock in order.
 * @param {View} view
 */
function arrange(view) {
  /** @type {Map<string, number[]>} */
  const stacks = new Map([STOCK, PEEKED, ...PILES].map((name) => [name, []]));
  FOUNDATIONS.forEach((name, index) => stacks.set(name, [index]));
  let dealt = STARTERS.length;
  for (const [from, to] of view.moves) {
    stacks.get(to)?.push(from === STOCK ? dealt++ : Number(stacks.get(from)?.pop()));
  }
  if (view.turned) stacks.set(STOCK, [dealt]);
  if (view.next) stacks.set(PEEKED, [STARTERS.length + view.seen.length]);
  return stacks;
}
