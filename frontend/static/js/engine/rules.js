// Just enough of the rules to answer at once while the server's word is on its way. It alone judges a move.

import { _ } from "../common/gettext.js";
import { FOUNDATIONS, PILES, SEQUENCES, STOCK, cardAt, moveGaps, neededBy, pilesOf, placeSign, rankName } from "./cards.js";

/** @param {View} view */
export function cardMoves(view) {
  const home = [STOCK, ...pilesOf(view)].flatMap((from) =>
    FOUNDATIONS.filter((to) => cardAt(view, from) && cardAt(view, from) === neededBy(view, to)).map((to) => from + to),
  );
  return view.turned ? [...home, ...pilesOf(view).map((pile) => STOCK + pile)] : home;
}

/** Why undo is closed, or "" if it is open. @param {View} view */
export function whyNoUndo(view) {
  const last = view.moves.at(-1);
  if (!last) return _("There is nothing to undo yet.");
  if (last[0] !== STOCK) return "";
  return _("Undo is for cards that left a pile. A turned card stays, since you have seen the next one.");
}

/** For a pile that this level lacks, or else "". @param {View} view @param {string} place */
export function whyNoPile(view, place) {
  const piles = pilesOf(view);
  if (!PILES.includes(place) || piles.includes(place)) return "";
  return _("There is no pile {pile}: this level has A to {last_pile}.", { pile: placeSign(place), last_pile: placeSign(piles[piles.length - 1]) });
}

/** Why a card cannot go to a place. @param {View} view @param {string} from @param {string} to */
export function whyNot(view, from, to) {
  if (to === STOCK) return _("No card goes back to the stock.");
  if (from === STOCK && whyNoPile(view, to)) return whyNoPile(view, to);
  if (PILES.includes(to)) return _("A pile's card can go only to a foundation, never to another pile.");
  const needed = neededBy(view, to);
  const gaps = { ...moveGaps(view, from + to), needed_rank: rankName(needed) };
  return needed ? _("{foundation} needs the {needed_rank} next, not the {rank}.", gaps) : _("{foundation} is complete.", gaps);
}

/**
 * With the stock empty, moves that bring every card home, or null if there are none.
 * @param {View} view
 * @param {Set<string>} [tried]
 * @returns {string[] | null}
 */
export function finishingLine(view, tried = new Set()) {
  if (view.turned || view.stock) return null;
  if (view.piles.every((pile) => !pile)) return [];
  const key = `${view.foundations} ${view.piles.map((pile) => pile.length)}`;
  if (tried.has(key)) return null;
  tried.add(key);
  for (const move of cardMoves(view)) {
    const rest = finishingLine(afterMove(view, move), tried);
    if (rest) return [move, ...rest];
  }
  return null;
}

/**
 * With the stock empty, the fewest undos after which every card can go home, or null if none will do.
 * @param {View} view
 */
export function undosToWin(view) {
  const tried = new Set();
  for (let undos = 0; ; undos++, view = afterMove(view, "undo")) {
    if (finishingLine(view, tried)) return undos;
    if (whyNoUndo(view)) return null;
  }
}

/**
 * The view after a move. After a stock card no card is turned: only the deal can tell which.
 * @param {View} view
 * @param {string} move
 * @returns {View}
 */
export function afterMove(view, move) {
  if (move === "resign") return view;
  const piles = [...view.piles];
  const foundations = [...view.foundations];
  if (move === "undo") {
    const [from, to] = view.moves[view.moves.length - 1];
    const index = FOUNDATIONS.indexOf(to);
    foundations[index] -= 1;
    piles[PILES.indexOf(from)] += SEQUENCES[index][foundations[index]];
    return { ...view, piles, foundations, moves: view.moves.slice(0, -1) };
  }
  const [from, to] = move;
  if (from !== STOCK) piles[PILES.indexOf(from)] = piles[PILES.indexOf(from)].slice(0, -1);
  if (PILES.includes(to)) piles[PILES.indexOf(to)] += cardAt(view, from);
  else foundations[FOUNDATIONS.indexOf(to)] += 1;
  const turned = from === STOCK ? null : view.turned;
  return { ...view, piles, foundations, turned, moves: [...view.moves, move] };
}

/**
 * Every view of a game whose deal is known: the first, then one after each move.
 * @param {Pick<Replay, "deal" | "level" | "piles" | "peeks" | "moves">} game
 */
export function viewsOf({ deal, level, piles, peeks, moves }) {
  const blank = { turned: null, next: null, stock: 0, seen: "", moves: [] };
  const views = [turnFrom(deal, peeks, { ...blank, level, foundations: [1, 1, 1, 1], piles: Array(piles).fill("") })];
  for (const move of moves) views.push(turnFrom(deal, peeks, afterMove(views[views.length - 1], move)));
  return views;
}

/** @param {string} deal @param {boolean | undefined} peeks @param {View} view @returns {View} */
function turnFrom(deal, peeks, view) {
  const placed = view.moves.filter((move) => move[0] === STOCK).length;
  return {
    ...view,
    turned: deal[placed] ?? null,
    next: peeks ? (deal[placed + 1] ?? null) : null,
    stock: Math.max(0, 47 - placed),
    seen: deal.slice(0, placed + 1),
  };
}
