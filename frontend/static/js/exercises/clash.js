// The server judges the move alone. A right move can still be made with a mark of the player's own that clashes.

import { _ } from "../common/gettext.js";
import { PILES, placeSign } from "../engine/cards.js";
import { STEPS, clashIfMarked, clashes, withMark } from "../engine/marks.js";
import { afterMove } from "../engine/rules.js";

/**
 * What to say of a clash that the puzzle did not come with, and the marks that would mend it.
 * @param {Puzzle} puzzle @param {PuzzleVerdict} verdict @param {Marks} marks as the right move left them
 */
export function newClash(puzzle, { better, remark }, marks) {
  const after = afterMove(puzzle.view, better.move);
  const given = clashes(puzzle.view, puzzle.marks).map(String);
  const added = (/** @type {Marks} */ plan) => clashes(after, plan).filter((card) => !given.includes(String(card)));
  const pile = PILES.indexOf(better.move[1]);
  /** @type {Card | null} */
  const parked = pile < 0 ? null : [pile, marks[pile].length - 1];
  const cards = added(marks);
  const card = cards.find((each) => String(each) === String(parked)) ?? cards.at(0);
  const clash = card && clashIfMarked(after, marks, card, Number(marks[card[0]][card[1]]));
  if (!clash) return null;

  const lead = parked ? _("Right pile, but a mark clashes.") : _("Right move, but a mark clashes.");
  const fit = parked && STEPS.find((step) => !added(withMark(marks, parked, step)).length);
  if (fit) {
    const fitting = _("The card you parked fits {foundation}.", { foundation: placeSign(fit) });
    return { lead, text: `${clash.line} ${fitting}`, plan: withMark(marks, parked, fit) };
  }
  if (remark) return { lead, text: `${clash.line} ${better.reason}`, plan: withMark(marks, remark.card, remark.mark) };
  return { lead, text: clash.line, plan: [] };
}
