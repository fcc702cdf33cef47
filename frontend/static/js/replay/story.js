// What a review proves, for the chart, the captions and the panel alike. Reviews stored by
// release 0.1 have neither `fate` nor `lost_after`.

import { STOCK } from "../cards.js";
import { isError } from "./words.js";

/** The number of the move that provably threw the last win away. @param {Review} review */
export function losingMove({ no_return: point }) {
  return point?.proved ? point.after + 1 : null;
}

/** @param {ReviewedMove} judged */
export function isLost({ fate }) {
  return fate === "lost" || fate === "locked";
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

/** The number of the move that mattered most. @param {Review} review @returns {number | undefined} */
export function keyMove({ moments, moves }) {
  const cost = (/** @type {number} */ number) => moves[number - 1].best_chance - moves[number - 1].chance;
  return [...moments].sort((one, other) => cost(other) - cost(one))[0];
}

/** The chance of winning at the start and after each move. @param {Review} review */
export function chances({ moves, start_chance }) {
  return [moves[0]?.best_chance ?? start_chance, ...moves.map((judged) => (isLost(judged) ? 0 : judged.chance))];
}

/** The positions between which the game may have been lost, if that is not proved. @param {Review} review */
export function doubt({ no_return: point, lock, moves }) {
  if (!point || point.proved || !moves.slice(point.after).some(({ move }) => move[0] === STOCK)) return null;
  const lostBy = point.lost_after ?? lock?.after ?? null;
  return { from: point.after, to: lostBy ?? moves.length, isLost: lostBy !== null };
}

/** How a game that was not won came to that. @param {Review} review */
export function story(review) {
  const { no_return: point, lock } = review;
  if (!point) return null;
  const [losing, gap] = [losingMove(review), doubt(review)];
  const byUndo = point.line[0] === "undo" ? ["The winning line begins with an undo."] : [];
  const locked = lock ? [`After move ${lock.after} the piles were locked, whatever the stock held.`] : [];
  if (losing && lock?.after === losing) {
    return { title: `Lost at move ${losing}`, sentences: ["It locked the piles, whatever the stock held.", ...byUndo] };
  }
  if (losing) {
    const fair = labelOf(review, losing) === "unlucky" ? ["It was a fair choice on the cards seen."] : [];
    return { title: `Lost at move ${losing}`, sentences: ["It left no way to win with this stock.", ...fair, ...byUndo, ...locked] };
  }
  if (!gap) return { title: "A win was still there", sentences: ["Knowing the stock, the solver could still win when this game ended.", ...byUndo] };
  const known = `Knowing the stock, the solver could still win ${gap.from ? `after move ${gap.from}` : "from the start"}.`;
  if (!gap.isLost) return { title: "Perhaps not lost", sentences: [known, "It found no later win, and no proof that there is none."] };
  return { title: `Lost by move ${gap.to}`, sentences: [known, "Which move lost the game is not proved.", ...locked] };
}
