import { rankLabel } from "../cards.js";
import { element } from "../dom.js";

/** Suits play no part in the game, so a card has none: its corner is for its mark. @param {string} rank */
export function cardFace(rank) {
  return element("div", { class: "card", "data-rank": rank }, element("span", { class: "rank" }, rankLabel(rank)));
}
