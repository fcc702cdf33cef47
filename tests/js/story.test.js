import assert from "node:assert/strict";
import { test } from "node:test";

import { chances, labelOf, losingMove, slips, turningPoints, winnableBy } from "../../frontend/static/js/replay/story.js";

/** Four placements, each as [verdict, fate, chance]. */
function review(rows, no_return, lockAfter) {
  const moves = rows.map(([verdict, fate, chance], index) => ({ move: "sa", verdict, fate, chance, best_chance: rows[index - 1]?.[2] ?? 0.9 }));
  return { moves, moments: [], commentary: { key_move: null }, no_return: { line: ["sb"], ...no_return }, lock: lockAfter ? { after: lockAfter } : null };
}

const late = ["too_late", "locked", 0];

test("a fair move that lost to this stock is unlucky, and the first to try again", () => {
  const unlucky = review([["mistake", "winnable", 0.8], ["fine", "lost", 0.8], late, late], { after: 1, proved: true, lost_after: 2 }, 3);
  assert.equal(losingMove(unlucky), 2);
  assert.deepEqual([labelOf(unlucky, 2), turningPoints(unlucky), chances(unlucky)], ["unlucky", [2, 1], [0.9, 0.8, 0, 0, 0]]);
});

test("a losing move falls to nothing in the chart", () => {
  const lost = review([["blunder", "winnable", 0.6], ["mistake", "lost", 0.5], late], { after: 1, proved: true, lost_after: 2 });
  assert.equal(chances(lost)[2], 0);
});

test("a move that only the stock made lose is nothing to mend", () => {
  const unlucky = { ...review([["fine", "lost", 0.9], late], { after: 0, proved: true, lost_after: 1 }), moments: [1] };
  assert.deepEqual(slips(unlucky), []);
});

test("a second try starts where a win is known", () => {
  const gap = review([["best", "winnable", 0.9], ["fine", "unknown", 0.5], ["fine", "lost", 0.5], late], { after: 1, proved: false, lost_after: 3 });
  const views = [0, 1, 2, 3, 4].map((made) => ({ moves: Array(made) }));
  assert.deepEqual([0, 1, 2, 3, 4].map((made) => winnableBy(gap, views, made)), [0, 1, 1, 1, 1]);
  const byUndo = review([], { after: 3, line: ["undo", "undo", "sb"], proved: true, lost_after: 4 });
  assert.equal(winnableBy(byUndo, views, 4), 1);
});

test("after the loss, a second try starts at the blunder and not at a last faint chance", () => {
  const rows = [["best", "winnable", 0.9], ["blunder", "winnable", 0.01], ["fine", "lost", 0.01], late];
  const lost = { ...review(rows, { after: 2, proved: true, lost_after: 3 }), commentary: { key_move: 2 } };
  const views = [0, 1, 2, 3, 4].map((made) => ({ moves: Array(made) }));
  assert.deepEqual([0, 1, 2, 3, 4].map((made) => winnableBy(lost, views, made)), [0, 1, 2, 1, 1]);
});
