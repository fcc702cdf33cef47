// The pips and figures on the cards. Suits play no part in the game.

import { element, svgElement } from "../common/dom.js";
import { RANKS, SEQUENCES } from "../engine/cards.js";

const ART = new URL("../../img/cards.svg", import.meta.url).href;
const SUITS = ["spades", "hearts", "clubs", "diamonds"];
/** How many pips lie in each row. @type {Record<string, string>} */
const ROWS = { 2: "11", 3: "111", 4: "22", 5: "212", 6: "33", 7: "232", 8: "323", 9: "333", T: "343" };

/**
 * The copies of a rank take the suits in turn as they show, so a suit follows from face-up cards alone.
 * @param {string} shown in the order of turning
 */
export function suitsOf(shown) {
  return Array.from(shown, (rank, at) => SUITS[(RANKS.indexOf(rank) + shown.slice(0, at).split(rank).length - 1) % 4]);
}

/** @param {View} view @param {(rank: string, number: number | "starter") => HTMLElement} cardOf */
export function drawFaces(view, cardOf) {
  const starters = SEQUENCES.map(([rank]) => rank).join("");
  const shown = starters + view.seen + (view.next ?? "");
  suitsOf(shown).forEach((suit, at) => {
    const card = cardOf(shown[at], at < starters.length ? "starter" : at - starters.length);
    if (card.dataset.suit === suit) return;
    card.dataset.suit = suit;
    for (const old of card.querySelectorAll(".face, .suit")) old.remove();
    card.prepend(face(shown[at], suit), svgElement("svg", { class: "suit" }, use(suit)));
  });
}

/** @param {string} rank @param {string} suit */
function face(rank, suit) {
  if (rank in ROWS) {
    const pip = () => svgElement("svg", {}, use(suit));
    const rows = Array.from(ROWS[rank], (pips) => element("span", {}, ...Array.from({ length: Number(pips) }, pip)));
    return element("span", { class: "face number" }, ...rows);
  }
  const isAce = rank === "A";
  const parts = isAce ? [use("wreath"), use(suit, 23, 22, 54)] : [use(rank), use(suit, 46.5, 86.5, 11)];
  const picture = svgElement("svg", { viewBox: "0 0 100 100", preserveAspectRatio: isAce ? "xMidYMid" : "xMaxYMax" }, ...parts);
  return element("span", { class: isAce ? "face ace" : "face court" }, picture);
}

/** A drawing, in a square that is given in percentages. @param {string} name */
function use(name, x = 0, y = 0, size = 100) {
  return svgElement("use", { href: `${ART}#${name}`, x: `${x}%`, y: `${y}%`, width: `${size}%`, height: `${size}%` });
}
