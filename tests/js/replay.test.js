// What replays, comparisons and puzzles work out in the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { viewsOf } from "../../frontend/static/js/engine/rules.js";
import { newClash } from "../../frontend/static/js/exercises/clash.js";
import { alternatives } from "../../frontend/static/js/exercises/words.js";
import { Line } from "../../frontend/static/js/replay/line.js";
import { turnInWords } from "../../frontend/static/js/replay/words.js";

const ORDERED = "23456789TJQK468TQA3579JK69Q258JA47TK8Q37J26TA59K";
const replay = (moves, more = {}) => ({ deal: ORDERED, level: "classic", piles: 4, moves: moves.split(" "), hints: [], marks: [], ...more });
const after = (moves, more) => viewsOf(replay(moves, more)).at(-1);

test("along a winning line a mark stays until its place is taken", () => {
  // The 4 is parked for +1, and marked anew only after the line has left the game.
  const game = new Line(replay("s1 s1 sa sa", { marks: [[3, 2, 1], [4, 2, 2]] }));
  const line = game.branch(3, [...Array(9).fill("sb"), "s1"]);
  assert.deepEqual([3, 4, 12, 13].map((at) => line.marksAt(at)[0]), [[1], [1], [1], [null]]);
});

test("a turn is told in whole sentences, with the plays from piles first", () => {
  const told = (from, to) => turnInWords(after(from), after(to)).sentences;
  assert.deepEqual(told("sa", "sa a1 s1"), ["Sent a parked 2 home.", "Sent the 3 home to +1."]);
  assert.deepEqual(told("sa sb", "sa sb a1 b1 undo b1 sc"), ["Sent 2 parked cards home.", "Parked the 4 on pile C."]);
});

const TWO_FOURS = { deal: "23444567" + ORDERED.slice(8) };

test("two cards of one rank are told apart", () => {
  const before = after("s1 s1 sa sb", TWO_FOURS);
  const said = alternatives(before, { better: { move: "a1" }, accepted: ["a1", "b1", "s1"] });
  assert.equal(said, " Just as good: the 4 from pile B to +1, the turned 4 to +1.");
});

test("a right pile with a clashing mark is told so, with a mark that fits", () => {
  const puzzle = { view: after("s1 s1 sa", TWO_FOURS), marks: [[1], [], [], []] };
  const verdict = { better: { move: "sb" }, remark: null };
  const clash = newClash(puzzle, verdict, [[1], [1], [], []]);
  assert.deepEqual([clash.lead, clash.plan], ["Right pile, but a mark clashes.", [[1], [2], [], []]]);
  assert.match(clash.text, /The card you parked fits \+2\.$/);
  for (const mark of [2, null]) assert.equal(newClash(puzzle, verdict, [[1], [mark], [], []]), null);
});

test("a clash that a drill came with is not laid at the answer's door", () => {
  const drill = { view: after("s1 s1 sa sb", TWO_FOURS), marks: [[1], [1], [], []] };
  assert.equal(newClash(drill, { better: { move: "sc" }, remark: null }, [[1], [1], [2], []]), null);
});
