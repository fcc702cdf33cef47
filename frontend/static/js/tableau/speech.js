// The table in words, for screen readers.

import { FOUNDATIONS, PILES, SEQUENCES, STOCK, aRank, cardAt, neededBy, pilesOf, placeName, rankName } from "../engine/cards.js";
import { dueMoves } from "../engine/marks.js";

/** @param {string} text */
function sentence(text) {
  return `${text[0].toUpperCase()}${text.slice(1)}.`;
}

/** @param {View} view @param {string} place @param {Marks} [marks] */
export function describePlace(view, place, marks = []) {
  if (place === STOCK) {
    if (!view.turned) return view.stock ? "Turning the next card." : "The stock is empty.";
    const next = view.next ? `, then ${rankName(view.next)}` : "";
    return `Turned card: ${rankName(view.turned)}${next}. ${view.stock} more in the stock.`;
  }
  if (PILES.includes(place)) {
    const pile = PILES.indexOf(place);
    const marked = (/** @type {number} */ depth) => (marks[pile]?.[depth] ? ` for +${marks[pile][depth]}` : "");
    const cards = Array.from(view.piles[pile], (rank, depth) => rankName(rank) + marked(depth)).reverse();
    return sentence(`${placeName(place)}${cards.length ? `, from the top: ${cards.join(", ")}` : " is empty"}`);
  }
  const needed = neededBy(view, place);
  return sentence(`${placeName(place)} ${needed ? `need ${aRank(needed)}` : "are complete"}`);
}

/** @param {View} view @param {string} foundation */
export function describeSequence(view, foundation) {
  const index = FOUNDATIONS.indexOf(foundation);
  const rest = Array.from(SEQUENCES[index].slice(view.foundations[index]), rankName);
  return sentence(`${placeName(foundation)} ${rest.length ? `still need ${rest.join(", ")}` : "are complete"}`);
}

/** What a player needs in order to choose. @param {View} view @param {Marks} [marks] */
export function describeTurn(view, marks) {
  const due = marks ? dueMoves(view, marks).map(([from, to]) => ` Ready: ${placeName(from)} to +${to}.`) : [];
  const needs = FOUNDATIONS.map((place) => rankName(neededBy(view, place)) || "nothing");
  return `${describePlace(view, STOCK)} Needed: ${needs.join(", ")}.${due.join("")}`;
}

/** @param {View} view @param {Marks} [marks] */
export function describeTable(view, marks) {
  return [STOCK, ...FOUNDATIONS, ...pilesOf(view)].map((place) => describePlace(view, place, marks)).join(" ");
}

/** @param {View} before @param {string} move */
export function describeMove(before, move) {
  if (move === "undo") return "Took back the last play.";
  if (move === "resign") return "Resigned.";
  const [from, to] = move;
  const origin = from === STOCK ? "" : ` from ${placeName(from)}`;
  return sentence(`${rankName(cardAt(before, from))}${origin} to ${placeName(to)}`);
}
