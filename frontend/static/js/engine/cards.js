// Ranks, places and their names, in the server's notation.

export const RANKS = "A23456789TJQK";
export const STOCK = "s";
// Every pile that a move can name. `pilesOf` says which of them are on the table.
export const PILES = ["a", "b", "c", "d"];
export const FOUNDATIONS = ["1", "2", "3", "4"];
export const FOUNDATION_NAMES = ["ones", "twos", "threes", "fours"];
export const SEQUENCES = [1, 2, 3, 4].map((step) =>
  Array.from(RANKS, (_, index) => RANKS[(step * (index + 1) - 1) % 13]).join(""),
);

/** @type {Record<string, string>} */
const WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/** @param {View} view */
export function pilesOf(view) {
  return PILES.slice(0, view.piles.length);
}

/** As printed on a card. @param {string} rank */
export function rankLabel(rank) {
  return rank === "T" ? "10" : rank;
}

/** As said in a sentence. @param {string} rank */
export function rankName(rank) {
  return WORDS[rank] ?? rank;
}

/** @param {string} rank */
export function aRank(rank) {
  return `${"A8".includes(rank) ? "an" : "a"} ${rankName(rank)}`;
}

/** @param {string} place */
export function placeName(place) {
  if (place === STOCK) return "the stock";
  if (PILES.includes(place)) return `pile ${place.toUpperCase()}`;
  return `the ${FOUNDATION_NAMES[FOUNDATIONS.indexOf(place)]}`;
}

/** A foundation goes by its step. @param {string} place */
export function shortName(place) {
  return FOUNDATIONS.includes(place) ? `+${place}` : placeName(place);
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
