// Draws a view and its marks. It serves play, replays, spectating and lessons, and judges nothing.

import { element, fill, find, noteWidth, prefersStillness, write } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { loadLate, loadStylesheet } from "../common/late.js";
import { FOUNDATIONS, PILES, SEQUENCES, STOCK, pilesOf, placeSign, rankLabel } from "../engine/cards.js";
import { cardNumbers, clashes, dueMoves, isClaimed, onPiles, plainestClash } from "../engine/marks.js";
import { fitPile, measurePile } from "./fit.js";
import { SequenceStrip } from "./planner.js";
import { describePlace } from "./speech.js";

const RANKS_AHEAD = 3;
const REMARKED_MS = 1800;

export class Tableau {
  /** @type {View | null} */
  view = null;
  /** @type {Marks} */
  marks = [];
  /** The one that is drawn in full. @type {import("../engine/marks.js").Clash | null} */
  clash = null;
  /** Nodes outlive a redraw, which is what lets them be animated. @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {Map<string, HTMLElement>} */
  #places = new Map();
  #talon = element("div", { class: "talon", "aria-hidden": "true" });
  #peeked = element("div", { class: "peeked", hidden: "", "aria-hidden": "true" });
  /** @type {Map<HTMLElement, DOMRect>} */
  #takeOffs = new Map();
  #pointedAt = "";
  #foot = 0;
  /** Every pile has the same. @type {import("./fit.js").Room | null} */
  #room = null;
  /** @type {Element | null} */
  #arrow = null;
  /** @type {typeof import("./extras.js") | null} */
  #extras = null;

  /** @param {HTMLElement} root @param {{interactive?: boolean}} [options] */
  constructor(root, { interactive = false } = {}) {
    this.root = root;
    const place = (/** @type {string} */ name, /** @type {string} */ kind) => {
      const role = interactive ? "button" : "img";
      const slot = element("div", { class: "slot", "aria-hidden": "true" });
      const node = element("div", { class: `place ${kind}`, "data-place": name, role, tabindex: "0" }, slot);
      // A button is named by its content; a picture has only its label.
      if (interactive) node.append(element("span", { class: "visually-hidden" }));
      if (name !== STOCK) node.prepend(element("div", { class: "sign", "data-name": name.toUpperCase(), "aria-hidden": "true" }));
      if (kind === "foundation") {
        node.dataset.step = name;
        node.append(element("div", { class: "needs", "aria-hidden": "true" }));
      }
      this.#places.set(name, node);
      return node;
    };
    const foundations = element("div", { class: "foundations" }, ...FOUNDATIONS.map((name) => place(name, "foundation")));
    const piles = element("div", { class: "piles" }, ...PILES.map((name) => place(name, "pile")));
    const stock = element("div", { class: "stock" }, this.#talon, this.#peeked, place(STOCK, "turned"));
    root.classList.add("tableau");
    root.classList.toggle("interactive", interactive);
    root.translate = false;
    root.replaceChildren(stock, foundations, piles);
    // Translators: under the number of cards in the stock, as in "31 left". About 6 letters fit.
    label(this.#talon, pgettext("cards in the stock", "left"));
    // Translators: on the card that will be turned next. About 7 letters fit.
    label(this.#peeked, pgettext("card to come", "next"));
    this.keepForKings("");
    this.sequence = new SequenceStrip(foundations);
    new ResizeObserver(() => {
      this.#room = null;
      this.#fit();
    }).observe(piles);
    const message = document.querySelector("#message-text");
    if (message) new MutationObserver(() => this.#drawArrow()).observe(message, { childList: true });
    loadLate(async () => {
      [this.#extras] = await Promise.all([import("./extras.js"), loadStylesheet("cards")]);
      this.#drawFaces();
      this.#drawArrow();
    });
  }

  /** The names of the places that are on the table. */
  get places() {
    return [STOCK, ...FOUNDATIONS, ...PILES].filter((name) => !this.place(name).hidden);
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
    const before = new Map([...this.#cards.values()].map((card) => [card, card.dataset.mark]));
    const moving = animate && this.view !== null;
    this.view = view;
    this.marks = marks;
    for (const name of PILES) this.place(name).hidden = !pilesOf(view).includes(name);
    const stacks = this.#arrange(view);
    const arrivals = stacks.flatMap(({ slot, cards }) =>
      cards
        .filter((card) => card.parentElement !== slot)
        .map((card) => ({ card, faceDown: !card.isConnected, from: moving ? this.#takeOff(card) : null })),
    );
    for (const { slot, cards } of stacks) fill(slot, cards);
    this.#drawFaces();
    this.#drawMarks(view);
    this.#describe(view);
    find(".piles", this.root).style.setProperty("--longest", String(Math.max(...view.piles.map((pile) => pile.length))));
    this.#fit();
    for (const { card, from, faceDown } of arrivals) this.settle(card, from, faceDown);
    if (moving && this.root.matches(".interactive")) this.#extras?.soundArrivals(arrivals.map(({ card }) => card));
    for (const [card, mark] of before) if (animate && mark && card.dataset.mark && card.dataset.mark !== mark) showRemarked(card);
  }

  /** Where a card lies that is about to be played. Once the page has changed, asking costs a layout. @param {string} name */
  noteTakeOff(name) {
    const card = name ? this.topCard(name) : null;
    if (card) this.#takeOffs.set(card, card.getBoundingClientRect());
    queueMicrotask(() => this.#takeOffs.clear());
  }

  /** @param {HTMLElement} card */
  #takeOff(card) {
    return this.#takeOffs.get(card) ?? (card.isConnected ? card : this.#talon).getBoundingClientRect();
  }

  /** Drop any drag or flight of a card, and glide it home. @param {HTMLElement} card @param {DOMRect | null} from */
  settle(card, from, faceDown = false) {
    for (const animation of card.getAnimations()) animation.cancel();
    card.classList.remove("dragged", "flying");
    card.style.transform = "";
    if (from && !prefersStillness()) this.#extras?.fly(card, from, faceDown);
  }

  /** @param {"lock" | "win"} name */
  sound(name, delay = 0) {
    this.#extras?.sound(name, delay);
  }

  /** Give a class to these places and no other. @param {string} name @param {string[]} places */
  mark(name, places) {
    for (const [each, place] of this.#places) place.classList.toggle(name, places.includes(each));
  }

  /** Label one pile as the kings', or none for "". @param {string} kept */
  keepForKings(kept) {
    this.mark("kings", [kept]);
    for (const name of PILES) {
      const gaps = { pile: placeSign(name) };
      // Translators: the heading of the pile that is kept for kings. About 11 letters fit in all.
      if (name === kept) label(find(".sign", this.place(name)), _("{pile} · kings", gaps));
      // Translators: a pile's heading. About 11 letters fit in all.
      else label(find(".sign", this.place(name)), pgettext("heading", "pile {pile}", gaps));
    }
  }

  /** Give a class to these pile cards and no other. One above a pile's top is the turned card. @param {number[][]} cards */
  markCards(cards, name = "blamed") {
    const chosen = cards.map(([pile, depth]) => this.#slot(PILES[pile]).children[depth] ?? this.topCard(STOCK));
    for (const card of this.#cards.values()) card.classList.toggle(name, chosen.includes(card));
  }

  /** Light a rank in every pile. @param {string | null} rank */
  lightRank(rank) {
    for (const card of this.#cards.values()) {
      card.classList.toggle("same-rank", card.dataset.rank === rank && card.closest(".pile") !== null);
    }
  }

  /** Faint marks, where a hint's plan differs from the player's. @param {Marks} plan @param {Mark} [turned] */
  showPlan(plan, turned = null) {
    const others = plan.map((row, pile) => row.map((mark, depth) => (mark === this.marks[pile][depth] ? null : mark)));
    this.#write("plan", others);
    if (turned) this.topCard(STOCK)?.setAttribute("data-plan", String(turned));
  }

  /** Write on each of these places how good it is. @param {Map<string, string>} chances */
  showChances(chances) {
    for (const [name, place] of this.#places) {
      place.querySelector(".chance")?.remove();
      if (chances.has(name)) place.append(element("span", { class: "chance" }, chances.get(name) ?? ""));
    }
    this.mark("rated", [...chances.keys()]);
  }

  /** Keep cards out of the bottom of the piles. @param {number} pixels */
  reserveFoot(pixels) {
    if (pixels === this.#foot) return this.#drawArrow();
    this.#foot = pixels;
    this.#fit();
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
    // While a card is in the hand, the places that light up say more. So does a ringed chip.
    const hasChip = this.#pointedAt[0] === STOCK && this.root.matches("[data-marking=chips]");
    if (!this.#extras || !this.#pointedAt || hasChip || this.root.matches(".turned-held")) return;
    const ends = Array.from(this.#pointedAt, (name) => this.restingBox(name));
    const around = [this.#talon, this.#peeked, ...document.querySelectorAll("[data-in-the-way]:not(:has(> p:empty))")].map((node) => node.getBoundingClientRect());
    for (const name of this.places) {
      const { x, y, width } = this.place(name).getBoundingClientRect();
      const { top, bottom } = this.restingBox(name);
      around.push(new DOMRect(x, y, width, (this.#pointedAt.includes(name) ? top : bottom) - y));
    }
    // On a phone the message lies between the stock and all else, and the arrow sets out from there.
    const message = document.querySelector("#message:has(p:not(:empty))")?.getBoundingClientRect();
    const [from, to] = ends;
    const isBetween = message && message.top > to.top && message.bottom <= from.top && message.left < from.left && message.right > from.right;
    if (message && isBetween) ends[0] = new DOMRect(from.x, message.top, from.width, from.bottom - message.top);
    const host = find(".foundations", this.root);
    this.#arrow = this.#extras.arrowBetween(ends[0], to, around.filter((box) => box.width && box.height), host.getBoundingClientRect());
    if (this.#arrow) host.append(this.#arrow);
  }

  /** Where a place's top card lies when it is not in flight. @param {string} name */
  restingBox(name) {
    if (FOUNDATIONS.includes(name)) return this.place(name).getBoundingClientRect();
    const slot = this.#slot(name).getBoundingClientRect();
    const height = this.topCard(name)?.offsetHeight ?? slot.height;
    return new DOMRect(slot.x, slot.bottom - height, slot.width, height);
  }

  /** @param {string} name */
  #slot(name) {
    return find(".slot", this.place(name));
  }

  /** Which cards lie in which slot. @param {View} view */
  #arrange(view) {
    const dealt = (/** @type {number} */ number) => this.#card(view.seen[number], number);
    const starter = (/** @type {number} */ index) => this.#card(SEQUENCES[index][0], "starter");
    const [homes, piles] = [cardNumbers(view, FOUNDATIONS), cardNumbers(view, PILES)];
    return [
      { slot: this.#slot(STOCK), cards: view.turned ? [dealt(view.seen.length - 1)] : [] },
      { slot: this.#peeked, cards: view.next ? [this.#card(view.next, view.seen.length)] : [] },
      ...PILES.map((name, index) => ({ slot: this.#slot(name), cards: piles[index].map(dealt) })),
      ...FOUNDATIONS.map((name, index) => ({ slot: this.#slot(name), cards: [starter(index), ...homes[index].map(dealt)] })),
    ];
  }

  /** @param {string} rank @param {number | "starter"} number by the order of turning */
  #card(rank, number) {
    const key = rank + number;
    const card = this.#cards.get(key) ?? element("div", { class: "card", "data-rank": rank }, element("span", { class: "rank" }, rankLabel(rank)));
    this.#cards.set(key, card);
    return card;
  }

  #drawFaces() {
    if (this.view) this.#extras?.drawFaces(this.view, (rank, number) => this.#card(rank, number));
  }

  /** @param {View} view */
  #drawMarks(view) {
    this.#write("mark", this.marks);
    this.clash = plainestClash(view, this.marks);
    this.markCards(clashes(view, this.marks), "clashing");
    this.markCards(this.clash?.cards ?? [], "plainest");
    const due = dueMoves(view, this.marks);
    this.mark("due", due.flatMap((move) => [...move]));
    this.mark("claimed", FOUNDATIONS.filter((name) => isClaimed(view, this.marks, name)));
  }

  /** @param {"mark" | "plan"} name @param {Marks} marks */
  #write(name, marks) {
    for (const card of this.#cards.values()) delete card.dataset[name];
    marks.forEach((row, pile) =>
      row.forEach((mark, depth) => mark && this.#slot(PILES[pile]).children[depth].setAttribute(`data-${name}`, String(mark))),
    );
  }

  /** @param {View} view */
  #describe(view) {
    for (const name of this.places) {
      const place = this.place(name);
      const caption = place.querySelector(".visually-hidden");
      if (caption) write(caption, describePlace(view, name, this.marks));
      else place.setAttribute("aria-label", describePlace(view, name, this.marks));
    }
    FOUNDATIONS.forEach((name, index) => {
      const height = view.foundations[index];
      if (this.place(name).style.getPropertyValue("--height") === String(height)) return;
      const [needed, ...later] = Array.from(SEQUENCES[index].slice(height, height + 1 + RANKS_AHEAD), rankLabel);
      // Translators: on a foundation that has all its cards. About 6 letters fit.
      const parts = needed ? [element("b", {}, needed), ...later.map((rank) => element("i", {}, rank))] : [pgettext("foundation", "Done")];
      find(".needs", this.place(name)).replaceChildren(...parts);
      this.place(name).classList.toggle("complete", !needed);
      this.place(name).style.setProperty("--height", String(height));
    });
    const faceDown = view.stock - (view.next ? 1 : 0);
    write(this.#talon, String(faceDown));
    this.#talon.classList.toggle("spent", faceDown === 0);
    // Its place stays when the stock runs out, so that nothing shifts.
    if (view.stock) this.#peeked.hidden = !view.next;
    this.sequence.update(view);
  }

  #fit() {
    this.#room ??= measurePile(this.place(PILES[0]));
    for (const name of PILES) fitPile(this.place(name), this.#slot(name), this.#foot, this.#room);
    this.#drawArrow();
  }
}

/** A word that the stylesheet draws on a part of the table, where it has room. @param {HTMLElement} node @param {string} text */
export function label(node, text) {
  if (node.dataset.label === text) return;
  node.dataset.label = text;
  noteWidth(node, text);
}

/** @param {HTMLElement} card */
function showRemarked(card) {
  card.classList.add("remarked");
  setTimeout(() => card.classList.remove("remarked"), REMARKED_MS);
}
