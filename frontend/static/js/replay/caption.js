// What is said beside the tableau about one position.

import { element } from "../dom.js";
import { isLost, keyMove, labelOf } from "./story.js";
import { ENDINGS, VERDICTS, drop, harmInWords, moveInWords, percent, verbatim, verdictTag } from "./words.js";

const NOTABLE_LUCK = 0.05;

/** @typedef {{title: (Node | string)[], notes: (Node | string)[]}} Caption */

/** @param {import("./line.js").Line} line @param {number} at @param {Review | null} review @returns {Caption} */
export function positionCaption(line, at, review) {
  const label = review && at ? labelOf(review, at) : "undone";
  const count = element("small", {}, `${at}/${line.moves.length}`);
  const what = at ? verbatim(moveInWords(line.views[at - 1], line.moves[at - 1])) : "The start.";
  const tag = VERDICTS[label].name ? [" ", verdictTag(label)] : [];
  const notes = [
    line.branchesAfter !== null && at >= line.branchesAfter && "The solver's line, knowing the stock.",
    at > 0 && at <= line.replay.opening && "From the game that this one set out from.",
    line.undone.has(at) && "Taken back later.",
    ...(review ? reviewNotes(review, at) : []),
    line.hintedAt(at) && "Took a hint here.",
    at === line.moves.length && ENDINGS[line.replay.status],
  ];
  return { title: [count, " ", what, ...tag], notes: notes.flatMap((note) => (note ? [note, " "] : [])) };
}

/** For a move that could have been better. @param {View} before @param {Review} review @param {number} number @returns {Caption} */
export function adviceCaption(before, review, number) {
  const judged = review.moves[number - 1];
  // Sentences that an older method stored may be as true of the move played.
  const instead = judged.harm === undefined ? `${judged.better}.` : judged.reason;
  return {
    title: [element("small", {}, `Move ${number}${number === keyMove(review) ? " mattered most" : ""}.`), " ", verbatim(harmInWords(before, judged))],
    notes: [element("b", {}, "Instead, "), verbatim(instead[0].toLowerCase() + instead.slice(1))],
  };
}

/** @param {Review} review @param {number} at */
function reviewNotes({ moves, lock, no_return }, at) {
  const judged = moves[at - 1];
  if (!judged) return moves.length ? [`Chance of winning: ${percent(moves[0].best_chance)}.`] : [];
  const fall = drop(judged) && `${drop(judged)}.`;
  const better = judged.better ? [fall, element("span", {}, "Better: ", verbatim(judged.better), ".")] : [];
  if (lock?.after === at) return [fall, "Locked.", verbatim(lock.reason)];
  if (isLost(judged)) return [...better, judged.fate === "locked" ? "The piles are locked." : "With this stock, no win is left."];
  const card = judged.luck > 0 ? "A lucky card next" : "An unlucky card next";
  return [
    ...better,
    judged.by_solver && "Safe with this stock, though a risk unseen.",
    !judged.better && judged.verdict !== "too_late" && `Chance of winning: ${percent(judged.chance)}.`,
    Math.abs(judged.luck) >= NOTABLE_LUCK && `${card}: now ${percent(Math.max(0, judged.chance + judged.luck))}.`,
    no_return?.after === at && `The solver could still win from here${no_return.line[0] === "undo" ? ", with an undo" : ""}.`,
  ];
}
