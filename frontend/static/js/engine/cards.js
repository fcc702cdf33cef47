// Ranks, places and their names, in the server's notation.

import { pgettext } from "../common/gettext.js";

export const RANKS = "A23456789TJQK";
export const STOCK = "s";
// Every pile that a move can name. `pilesOf` says which of them are on the table.
export const PILES = ["a", "b", "c", "d"];
export const FOUNDATIONS = ["1", "2", "3", "4"];
export const SEQUENCES = [1, 2, 3, 4].map((step) =>
  Array.from(RANKS, (_, index) => RANKS[(step * (index + 1) - 1) % 13]).join(""),
);

/** @type {Record<string, string>} */
const IN_A_SENTENCE = {
  A: pgettext("card in a sentence", "ace"),
  J: pgettext("card in a sentence", "jack"),
  Q: pgettext("card in a sentence", "queen"),
  K: pgettext("card in a sentence", "king"),
};
/** @type {Record<string, string>} */
const ALONE = {
  // Translators: give this and the other three as the spoken word. It fills {card} and {cards}, mostly for screen readers.
  A: pgettext("card alone", "ace"),
  J: pgettext("card alone", "jack"),
  Q: pgettext("card alone", "queen"),
  K: pgettext("card alone", "king"),
};

/** @param {View} view */
export function pilesOf(view) {
  return PILES.slice(0, view.piles.length);
}

/** As printed on a card. @param {string} rank */
export function rankLabel(rank) {
  return rank === "T" ? "10" : rank;
}

/** For `{rank}`. A language with cases or genders gives the card's letter. @param {string} rank */
export function rankName(rank) {
  return IN_A_SENTENCE[rank] ?? rankLabel(rank);
}

/** For `{card}`, which stands alone or in a list and so can be a word in any language. @param {string} rank */
export function rankAlone(rank) {
  return ALONE[rank] ?? rankLabel(rank);
}

/** A pile's letter or a foundation's step, as on the table: "B" or "+2". @param {string | number} place */
export function placeSign(place) {
  return FOUNDATIONS.includes(String(place)) ? `+${place}` : String(place).toUpperCase();
}

/** The gaps of a sentence about a card move. @param {View} view @param {string} move */
export function moveGaps(view, [from, to]) {
  const rank = cardAt(view, from);
  return { rank: rankName(rank), card: rankAlone(rank), pile: placeSign(from === STOCK ? to : from), foundation: placeSign(to) };
}

/** Each kind of card move has a whole sentence of its own. @param {string} move @param {{park: string, play: string, pilePlay: string}} sentences */
export function byMove([from, to], { park, play, pilePlay }) {
  return PILES.includes(to) ? park : from === STOCK ? play : pilePlay;
}

/** The card that could move from a place, or "". @param {View} view @param {string} place */
export function cardAt(view, place) {
  return place === STOCK ? (view.turned ?? "") : (view.piles[PILES.indexOf(place)]?.slice(-1) ?? "");
}

/** The rank that a foundation takes next, or "". @param {View} view @param {string} foundation */
export function neededBy(view, foundation) {
  const index = FOUNDATIONS.indexOf(foundation);
  return SEQUENCES[index][view.foundations[index]] ?? "";
}
