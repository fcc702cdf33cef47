// Moves, verdicts and chances as the replay pages put them.

import { element } from "../common/dom.js";
import { FOUNDATIONS, PILES, STOCK, aRank, cardAt, neededBy, placeName, rankLabel } from "../engine/cards.js";
import { afterMove } from "../engine/positions.js";
import { describeMove } from "../tableau/speech.js";

const MOST_PLAYS_NAMED = 6;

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

/** @param {View} before @param {string} move */
export function moveInWords(before, move) {
  const words = describeMove(before, move);
  // As the foundation is labelled, and as the advisor's reasons name it.
  return FOUNDATIONS.includes(move[1]) ? words.replace(placeName(move[1]), `+${move[1]}`) : words;
}

/** As "Q→B", or "B:Q→+3" from a pile. @param {View} before @param {string} move */
export function moveInShort(before, move) {
  if (move.length > 2) return move;
  const [from, to] = move;
  const origin = from === STOCK ? "" : `${from.toUpperCase()}:`;
  return `${origin}${rankLabel(cardAt(before, from))}→${PILES.includes(to) ? to.toUpperCase() : `+${to}`}`;
}

/** The plays from piles and the stock card, if any, that lead from one view to a later one. @param {View} before @param {View} after */
export function turnInWords(before, after) {
  const moves = after.moves.slice(before.moves.length);
  /** @type {{rank: string, to: string}[]} */
  const plays = [];
  let [view, placed] = [before, ""];
  for (const move of moves) {
    if (move[0] === STOCK) placed = moveInWords(view, move);
    else plays.push({ rank: rankLabel(cardAt(view, move[0])), to: move[1] });
    view = afterMove(view, move);
  }
  const names = plays.map(({ rank, to }) => (plays.some((other) => other.rank === rank && other.to !== to) ? `${rank} to +${to}` : rank));
  const named = plays.length > MOST_PLAYS_NAMED ? `${plays.length} cards` : names.join(", ");
  const sentences = [named && `From piles: ${named}.`, placed].filter(Boolean);
  return { sentences, placed: placed !== "", targets: moves.map((move) => move[1]) };
}

/** What sets two tables apart: a pile that the other lacks under any letter, or else a foundation. @param {View} view @param {View} other */
export function differenceInWords(view, other) {
  const copies = (/** @type {View} */ { piles }, /** @type {string} */ ranks) => piles.filter((each) => each === ranks).length;
  // Of two such piles, the one that was played on last is the one to look at.
  const own = view.piles.flatMap((ranks, pile) => (copies(view, ranks) > copies(other, ranks) ? [PILES[pile]] : []));
  const pile = own.find((name) => view.moves.at(-1)?.includes(name)) ?? own.at(0);
  if (pile) {
    const ranks = Array.from(view.piles[PILES.indexOf(pile)], rankLabel).join(" ");
    return ranks ? `Pile ${pile.toUpperCase()} holds ${ranks}.` : `Pile ${pile.toUpperCase()} is empty.`;
  }
  const foundation = FOUNDATIONS[view.foundations.findIndex((height, index) => height !== other.foundations[index])];
  const needed = neededBy(view, foundation);
  return needed ? `+${foundation} needs ${aRank(needed)}.` : `+${foundation} is complete.`;
}
