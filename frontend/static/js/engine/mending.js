// New marks for piles that have an unmarked card or a clash, as after a move against the chips.

import { RANKS } from "./cards.js";
import { placeOf } from "./chips.js";
import { STEPS, clashes, isOpen } from "./marks.js";

// Tables looked at. It keeps a hopeless search under a few frames.
const MOST_STEPS = 10_000;

/** @param {View} view @param {Marks} marks */
export function needsMending(view, marks) {
  return !marks.flat().every(Boolean) || clashes(view, marks).length > 0;
}

/**
 * A mark for every card without a clash, changing as few as the search has time for. Null if it finds none.
 * @param {View} view @param {Marks} marks @param {Card[]} [fixed] keep their marks
 * @returns {Marks | null}
 */
export function mended(view, marks, fixed = []) {
  const rows = view.piles.map((ranks, pile) =>
    Array.from(ranks, (rank, depth) => {
      const old = marks[pile][depth];
      const steps = old && fixed.map(String).includes(`${pile},${depth}`) ? [old] : STEPS;
      const ways = steps.filter((step) => isOpen(view, rank, step));
      return { rank, ways: ways.map((step) => ({ pile, step, place: placeOf(rank, step), cost: Number(!!old && step !== old) })) };
    }),
  );
  // Cards are taken from the bottom up, which is the reverse of going home, so each foundation's places only fall.
  const ceilings = STEPS.map(() => RANKS.length);
  /** @type {Marks} */
  const plan = rows.map(() => []);
  /** @type {Map<string, number>} */
  const cheapest = new Map();
  /** @type {Marks | null} */
  let best = null;
  let [bestCost, steps] = [Infinity, 0];
  const isLeft = (/** @type {{step: number, place: number}} */ { step, place }) => place < ceilings[step - 1];

  /** The fewest changes that the cards without a place still need. */
  function leastCost() {
    /** @type {Record<string, number>} */
    const copies = {};
    let cost = 0;
    for (const { rank, ways } of rows.flatMap((row, pile) => row.slice(plan[pile].length))) {
      copies[rank] = (copies[rank] ?? 0) + 1;
      const left = ways.filter(isLeft);
      if (!left.length || (ways.length > 1 && left.length < copies[rank])) return Infinity;
      cost += Number(left.every((way) => way.cost));
    }
    return cost;
  }

  /** @param {number} cost */
  function search(cost) {
    const key = `${ceilings} ${plan.map((row) => row.length)}`;
    if (cost >= (cheapest.get(key) ?? Infinity) || ++steps > MOST_STEPS) return;
    cheapest.set(key, cost);
    if (cost + leastCost() >= bestCost) return;
    const ways = rows.flatMap((row, pile) => row[plan[pile].length]?.ways.filter(isLeft) ?? []);
    if (!ways.length) [best, bestCost] = [plan.map((row) => [...row]), cost];
    // Late places first: they leave the most room for the cards that lie above, and for those to come.
    for (const way of ways.sort((a, b) => a.cost - b.cost || b.place - a.place)) {
      const ceiling = ceilings[way.step - 1];
      ceilings[way.step - 1] = way.place;
      plan[way.pile].push(way.step);
      search(cost + way.cost);
      plan[way.pile].pop();
      ceilings[way.step - 1] = ceiling;
    }
  }

  search(0);
  return best;
}
