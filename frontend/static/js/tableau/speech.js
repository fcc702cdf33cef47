// The table in words, for screen readers and messages.

import { FOUNDATIONS, PILES, SEQUENCES, STOCK, aRank, cardAt, neededBy, pilesOf, placeName, rankName } from "../engine/cards.js";
import { UNKNOWN_GAP, isReserved } from "../engine/chips.js";
import { cardName, dueMoves } from "../engine/marks.js";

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

/** @param {View} view @param {number} pile @param {Chip | null} chip @param {boolean} isNearest */
export function describeChip(view, pile, chip, isNearest) {
  const name = placeName(PILES[pile]);
  const gap = chip?.gap === null ? "empty" : `gap ${chip?.gap === UNKNOWN_GAP ? "unknown" : chip?.gap}`;
  return [
    sentence(chip ? `${name}: +${chip.mark}, ${gap}` : `${name}: no fit`),
    ...(isReserved(view, pile) ? ["Kept for kings."] : []),
    ...(isNearest ? ["Starred."] : []),
    ...(chip?.changes.length ? [describeChanges(view, chip.changes)] : []),
  ].join(" ");
}

/** @param {View} view @param {number} step */
export function describeHome(view, step) {
  return `Home: +${step} takes the ${rankName(cardAt(view, STOCK))}.`;
}

/** It suits a change that is on offer and one just made. @param {View} view @param {Changes} changes */
export function describeChanges(view, changes) {
  const ranks = changes.map(([[pile, depth]]) => view.piles[pile][depth]);
  if (changes.length === 1) return sentence(`${cardName(view, changes[0][0])} changes to +${changes[0][1]}`);
  if (changes.length === 2 && ranks[0] === ranks[1]) return `Two ${rankName(ranks[0])}s change their marks.`;
  return `${changes.length} cards change their marks.`;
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

/** Only a certainty reads as 0% or 100%. @param {number} chance */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (chance > 0 && rounded === 0) return "<1%";
  return chance < 1 && rounded === 100 ? ">99%" : `${rounded}%`;
}
