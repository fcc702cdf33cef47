// What is said beside the tableau about one position.

import { element } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { labelOf } from "./story.js";
import { ENDINGS, VERDICTS, moveInWords, verbatim, verdictTag } from "./words.js";

/** @typedef {{title: (Node | string)[], notes: (Node | string)[]}} Caption */

/** @param {import("./line.js").Line} line @param {number} at @param {Review | null} review @returns {Caption} */
export function positionCaption(line, at, review) {
  const label = review && at ? labelOf(review, at) : "undone";
  const count = element("small", {}, at ? _("Move {number} of {total}", { number: at, total: line.moves.length }) : "");
  const what = at ? verbatim(moveInWords(line.views[at - 1], line.moves[at - 1])) : _("The start.");
  const tag = VERDICTS[label].name ? [" ", verdictTag(label)] : [];
  const notes = [
    line.branchesAfter !== null && at >= line.branchesAfter && _("The solver's line, knowing the stock."),
    // Translators: said of a move that a second try inherited from the first game.
    at > 0 && at <= line.replay.opening && _("From the game that this one set out from."),
    // Translators: said of a move that was undone.
    line.undone.has(at) && _("Taken back later."),
    ...(review ? reviewNotes(review, at) : []),
    // Translators: said of the player whose game is replayed, who may be the reader.
    line.replay.hints.includes(at) && _("Took a hint here."),
    at === line.moves.length && ENDINGS[line.replay.status],
  ];
  return { title: [count, " ", what, ...tag], notes: notes.flatMap((note) => (note ? [note, " "] : [])) };
}

/** For a move that could have been better, or that lost the game. @param {View} before @param {Review} review @param {number} number @returns {Caption} */
export function adviceCaption(before, review, number) {
  const judged = review.moves[number - 1];
  const { role, cost, seen, caveat } = review.commentary.moves[number - 1];
  const played = judged.move === "resign" ? "" : moveInWords(before, judged.move);
  // Translators: a label before a whole sentence that gives the better move.
  const advice = judged.better ? [element("b", {}, _("Instead:")), " ", verbatim(judged.reason), " "] : [];
  return {
    title: [element("small", {}, role), " ", verbatim(judged.harm || `${played} ${cost}`.trim())],
    notes: [seen, " ", ...advice, caveat],
  };
}

/** For a bonus that a won game passed up. @param {Review} review @param {MissedBonus} missed @returns {Caption} */
export function bonusCaption({ points_left, commentary }, missed) {
  const { gain, risk } = commentary.points_left[points_left.indexOf(missed)];
  return {
    // Translators: a noun: the move with this number.
    title: [element("small", {}, _("Move {number}.", { number: missed.number })), " ", verbatim(missed.reason)],
    notes: [element("b", {}, `${gain} `), risk],
  };
}

/** @param {Review} review @param {number} at */
function reviewNotes({ commentary }, at) {
  if (!at) return [commentary.start];
  const [lead, cards, rest] = commentary.moves[at - 1].notes;
  return [lead, cards && verbatim(cards), rest];
}
