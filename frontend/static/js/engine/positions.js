// Drawing moves on a view. The server alone judges them.

import { FOUNDATIONS, PILES, SEQUENCES, STOCK, cardAt } from "./cards.js";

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
