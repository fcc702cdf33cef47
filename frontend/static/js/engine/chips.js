// The table's book-keeping, as game/engine/chips.py has it, so that chips show with the card.

import { PILES, RANKS, SEQUENCES, STOCK, cardAt } from "./cards.js";
import { STEPS, clashes, dueMoves, isOpen, withChanges } from "./marks.js";

/** For a pile whose top card has no mark: further than any two places are. */
export const UNKNOWN_GAP = RANKS.length;

/**
 * For each pile, the fitting mark with the smallest gap; on a tie, the one needed latest.
 * If none fits but on the kings' pile, a chip may change one mark, or swap those of two cards.
 * @param {View} view @param {Marks} given @returns {(Chip | null)[]}
 */
export function chipsFor(view, given) {
  if (!view.turned) return view.piles.map(() => null);
  const marks = withChanges(given, clashes(view, given).map((card) => [card, null]));
  const chips = fitting(view, marks);
  if (homeFor(view, marks) || chips.some((chip) => chip && !isReserved(view, chip.pile))) return chips;
  for (const changes of possibleChanges(view, marks)) {
    const other = withChanges(marks, changes);
    const better = fitting(view, other).flatMap((chip, pile) => {
      const old = chips[pile];
      return chip && (!old || (old.changes.length && compare(view, chip, old) < 0)) ? [chip] : [];
    });
    if (better.length && !clashes(view, other).length) for (const chip of better) chips[chip.pile] = { ...chip, changes };
  }
  return chips;
}

/** The chip of a given mark. @param {View} view @param {Marks} marks @param {number} pile @param {number} mark @returns {Chip} */
export function chipOf(view, marks, pile, mark) {
  const [top, topMark] = [cardAt(view, PILES[pile]), marks[pile].at(-1)];
  const gap = topMark ? Math.abs(placeOf(top, topMark) - placeOf(cardAt(view, STOCK), mark)) : UNKNOWN_GAP;
  return { pile, mark, gap: top ? gap : null, changes: [] };
}

/** The last pile, until the last king is placed. @param {View} view */
export function kingsPile(view) {
  return view.turned === "K" || view.seen.split("K").length <= STEPS.length ? view.piles.length - 1 : null;
}

/** Whether the pile is kept for kings, and the turned card is not one. @param {View} view @param {number} pile */
export function isReserved(view, pile) {
  return view.turned !== "K" && pile === kingsPile(view);
}

/** The chip to star. Kings go to their pile, and other cards only if nothing else fits. @param {View} view @param {(Chip | null)[]} chips */
export function nearest(view, chips) {
  const isAmiss = (/** @type {Chip} */ chip) => Number((chip.pile === kingsPile(view)) !== (view.turned === "K"));
  return chips.flatMap((chip) => chip ?? []).sort((a, b) => isAmiss(a) - isAmiss(b) || compare(view, a, b)).at(0) ?? null;
}

/** The shortest foundation that takes a card without spoiling a mark. @param {View} view @param {Marks} marks @returns {Mark} */
export function homeFor(view, marks, rank = cardAt(view, STOCK)) {
  const height = (/** @type {number} */ step) => view.foundations[step - 1];
  const ready = rank ? openSteps(view, marks, rank).filter((step) => placeOf(rank, step) === height(step)) : [];
  return ready.sort((a, b) => height(a) - height(b)).at(0) ?? null;
}

/** Whether the move parks a card that could go home. It then leaves only by its mark. @param {View} view @param {Marks} marks @param {string} move */
export function holdsBack(view, marks, move) {
  return move[0] === STOCK && PILES.includes(move[1]) && homeFor(view, marks) !== null;
}

/**
 * The parked cards that can go home, in the order to send them: by their marks, and then to places that none is marked for.
 * @param {View} view @param {Marks} marks
 */
export function readyPlays(view, marks) {
  const early = view.piles.flatMap((_, pile) => {
    const step = homeFor(view, marks, cardAt(view, PILES[pile]));
    return step ? [{ move: PILES[pile] + step, height: view.foundations[step - 1] }] : [];
  });
  return [...dueMoves(view, marks), ...early.sort((a, b) => a.height - b.height).map(({ move }) => move)];
}

/** The foundations whose place for this rank is neither filled nor marked. @param {View} view @param {Marks} marks @param {string} rank */
export function openSteps(view, marks, rank) {
  const taken = marks.flatMap((row, pile) => row.filter((_, depth) => view.piles[pile][depth] === rank));
  return STEPS.filter((step) => !taken.includes(step) && isOpen(view, rank, step));
}

/** @param {string} rank @param {number} step */
export function placeOf(rank, step) {
  return SEQUENCES[step - 1].indexOf(rank);
}

/** @param {View} view @param {Chip} a @param {Chip} b */
function compare(view, a, b) {
  const rank = cardAt(view, STOCK);
  return (a.gap ?? -1) - (b.gap ?? -1) || placeOf(rank, b.mark) - placeOf(rank, a.mark);
}

/** @param {View} view @param {Marks} marks */
function fitting(view, marks) {
  const rank = cardAt(view, STOCK);
  const steps = openSteps(view, marks, rank);
  return view.piles.map((_, pile) => {
    const limits = firstWaiting(view, marks, pile);
    const chips = steps.filter((step) => placeOf(rank, step) < limits[step - 1]).map((step) => chipOf(view, marks, pile, step));
    return chips.sort((a, b) => compare(view, a, b)).at(0) ?? null;
  });
}

/**
 * On each foundation, the first place whose card would wait for one put on this pile.
 * @param {View} view @param {Marks} marks @param {number} covered
 */
function firstWaiting(view, marks, covered) {
  const limits = STEPS.map(() => RANKS.length);
  for (let before = ""; before !== String(limits); ) {
    before = String(limits);
    marks.forEach((row, pile) => {
      let waits = pile === covered;
      for (const [depth, mark] of [...row.entries()].reverse()) {
        if (!mark) continue;
        const place = placeOf(view.piles[pile][depth], mark);
        waits ||= place > limits[mark - 1];
        if (waits) limits[mark - 1] = Math.min(limits[mark - 1], place);
      }
    });
  }
  return limits;
}

/** @param {View} view @param {Marks} marks @returns {Generator<Changes>} */
function* possibleChanges(view, marks) {
  const cards = marks.flatMap((row, pile) =>
    row.flatMap((mark, depth) => (mark ? [{ card: /** @type {Card} */ ([pile, depth]), rank: view.piles[pile][depth], mark }] : [])),
  );
  for (const { card, rank } of cards) for (const step of openSteps(view, marks, rank)) yield [[card, step]];
  for (const [at, one] of cards.entries()) {
    for (const twin of cards.slice(at + 1)) if (twin.rank === one.rank) yield [[one.card, twin.mark], [twin.card, one.mark]];
  }
}
