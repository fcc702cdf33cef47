// Moves, verdicts and chances as the replay pages put them.

import { describeMove } from "../tableau/speech.js";
import { PILES, STOCK, cardAt, rankLabel } from "../cards.js";
import { element } from "../dom.js";

/** @type {Record<Verdict, {name: string, sign: string}>} */
export const VERDICTS = {
  best: { name: "Best", sign: "✓" },
  fine: { name: "Fine", sign: "·" },
  mistake: { name: "Mistake", sign: "?" },
  blunder: { name: "Blunder", sign: "??" },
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

/** @param {Verdict} verdict */
export function verdictTag(verdict) {
  return element("span", { class: `verdict ${verdict}` }, VERDICTS[verdict].name);
}

/** Only a certainty reads as 0% or 100%. @param {number} chance */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  if (chance > 0 && rounded === 0) return "<1%";
  return chance < 1 && rounded === 100 ? ">99%" : `${rounded}%`;
}

/** @param {ReviewedMove} judged */
export function drop({ best_chance, chance }) {
  return `${percent(best_chance)} → ${percent(chance)}`;
}

/** A change of chance in percentage points. @param {number} change */
export function points(change) {
  const rounded = Math.round(change * 100);
  return rounded ? `${rounded > 0 ? "+" : "−"}${Math.abs(rounded)}` : "0";
}

/** @param {View} before @param {string} move */
export function moveInWords(before, move) {
  return move === "resign" ? "Resigned." : describeMove(before, move);
}

/** As "Q→B", or "B:Q→3s" from a pile. @param {View} before @param {string} move */
export function moveInShort(before, move) {
  if (move.length > 2) return move;
  const [from, to] = move;
  const origin = from === STOCK ? "" : `${from.toUpperCase()}:`;
  return `${origin}${rankLabel(cardAt(before, from))}→${PILES.includes(to) ? to.toUpperCase() : `${to}s`}`;
}
