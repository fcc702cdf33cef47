// What a review proves, for the chart, the captions and the panel alike.

import { chanceAfter, isError } from "./words.js";

// The least cost of a move that is set again as a drill.
const WORTH_A_DRILL = 0.03;

/** The number of the move that provably threw the last win away. @param {Review} review */
export function losingMove({ no_return: point }) {
  return point?.proved ? point.after + 1 : null;
}

/** A move's verdict as it is shown. @param {Review} review @param {number} number @returns {Label} */
export function labelOf(review, number) {
  const { verdict, by_solver, fate } = review.moves[number - 1];
  if (by_solver) return "solver";
  return verdict === "fine" && fate === "lost" && number === losingMove(review) ? "unlucky" : verdict;
}

/** The moves worth another try, the most telling first. @param {Review} review */
export function turningPoints(review) {
  const weight = (/** @type {number} */ number) => {
    const { best_chance, chance } = review.moves[number - 1];
    return number === losingMove(review) ? Infinity : best_chance - chance;
  };
  const numbers = review.moves.flatMap((judged, index) => (isError(judged) || labelOf(review, index + 1) === "unlucky" ? [index + 1] : []));
  return numbers.sort((one, other) => weight(other) - weight(one));
}

/** The key moves at which the cards seen were enough to do better. @param {Review} review */
export function slips({ moments, moves }) {
  return moments.map((number) => moves[number - 1]).filter((judged) => isError(judged) || judged.best_chance - judged.chance >= WORTH_A_DRILL);
}

/**
 * Where a second try starts. In a game that was lost, that is no later than a win is known without an undo.
 * The last such win may need the solver's eyes, so from further on it is before the move that mattered most.
 * @param {Review} review @param {View[]} views @param {number} made
 */
export function winnableBy(review, views, made) {
  const { no_return: point } = review;
  if (!point?.lost_after || made < point.after) return made;
  const standing = views[point.after].moves.length - point.line.filter((move) => move === "undo").length;
  const lastWin = views.findLastIndex((view, at) => at <= point.after && view.moves.length === standing);
  return made > point.after ? Math.min(lastWin, (review.commentary.key_move ?? Infinity) - 1) : lastWin;
}

/** The chance of winning at the start and after each move. @param {Review} review */
export function chances({ moves, start_chance }) {
  return [moves[0]?.best_chance ?? start_chance, ...moves.map(chanceAfter)];
}
