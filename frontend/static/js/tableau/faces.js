import { RANKS, rankLabel } from "../cards.js";
import { element, svgElement } from "../dom.js";

// Spade, heart, club and diamond, so that colours alternate.
const SUITS = [
  "M10 1C7 5 2 8 2 12a4 4 0 007 2.4C8.8 16.5 8 18 6.5 19h7c-1.5-1-2.3-2.5-2.5-4.6A4 4 0 0018 12c0-4-5-7-8-11z",
  "M10 18.5C7 14 1.5 11 1.5 6.3A4.4 4.4 0 0110 4.8a4.4 4.4 0 018.5 1.5C18.5 11 13 14 10 18.5z",
  "M6.7 7.8a4.1 4.1 0 116.6 0A4.1 4.1 0 1111 14c.2 2.3 1 4 2.5 5h-7C8 18 8.8 16.3 9 14a4.1 4.1 0 11-2.3-6.2z",
  "M10 .5l7.5 9.5-7.5 9.5L2.5 10z",
];

/**
 * Suits are decoration: the copies of a rank take them in the order in which they appear.
 * @param {string} rank
 * @param {number} copy
 */
export function cardFace(rank, copy) {
  const suit = (RANKS.indexOf(rank) + copy) % SUITS.length;
  return element(
    "div",
    { class: suit % 2 ? "card red" : "card", "data-rank": rank },
    element("span", { class: "rank" }, rankLabel(rank)),
    svgElement("svg", { viewBox: "0 0 20 20" }, svgElement("path", { d: SUITS[suit] })),
  );
}
