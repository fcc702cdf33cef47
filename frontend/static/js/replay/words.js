// Moves, verdicts and chances as the replay pages put them.

import { element } from "../common/dom.js";
import { PILES, STOCK, cardAt, placeName, rankName } from "../engine/cards.js";
import { describeMove } from "../tableau/speech.js";

/** @type {Record<Label, {name: string, sign: string}>} */
export const VERDICTS = {
  best: { name: "Best", sign: "✓" },
  fine: { name: "Fine", sign: "·" },
  mistake: { name: "Mistake", sign: "?" },
  blunder: { name: "Blunder", sign: "??" },
  unlucky: { name: "Unlucky", sign: "×" },
  solver: { name: "Solver's move", sign: "·" },
  undone: { name: "", sign: "" },
  inherited: { name: "", sign: "" },
  too_late: { name: "Already lost", sign: "" },
};

/** @type {Record<Replay["status"], string>} */
export const ENDINGS = { playing: "", won: "Won.", lost: "No card can move.", resigned: "", expired: "Then time ran out." };

/** @param {ReviewedMove} judged */
export function isError({ verdict }) {
  return verdict === "mistake" || verdict === "blunder";
}

/** The chance that a move really left, which is none once the game is proved lost. @param {ReviewedMove} judged */
export function chanceAfter(judged) {
  return judged.fate === "lost" || judged.fate === "locked" ? 0 : judged.chance;
}

/** @param {Label} label */
export function verdictTag(label) {
  return element("span", { class: `verdict ${label}` }, VERDICTS[label].name);
}

/** Cards and moves, which a browser must not translate. @param {string} text */
export function verbatim(text) {
  return element("span", { translate: "no" }, text);
}

/** A foundation is named as it is labelled. @param {View} before @param {string} move */
export function moveInWords(before, move) {
  if (move.length > 2) return describeMove(before, move);
  const [from, to] = move;
  const rank = rankName(cardAt(before, from));
  if (PILES.includes(to)) return `Parked the ${rank} on ${placeName(to)}.`;
  return from === STOCK ? `Sent the ${rank} home to +${to}.` : `Sent the ${rank} from ${placeName(from)} home to +${to}.`;
}

/** The plays from piles and the stock card, if any, that lead from one view to a later one. @param {View} before @param {View} after */
export function turnInWords(before, after) {
  const moves = after.moves.slice(before.moves.length);
  const plays = moves.filter((move) => move[0] !== STOCK);
  const placement = moves.find((move) => move[0] === STOCK);
  const sentences = [
    plays.length === 1 ? `Sent a parked ${rankName(cardAt(before, plays[0][0]))} home.` : plays.length ? `Sent ${plays.length} parked cards home.` : "",
    placement ? moveInWords(before, placement) : "",
  ];
  return { sentences: sentences.filter(Boolean), placed: Boolean(placement), targets: moves.map((move) => move[1]) };
}
