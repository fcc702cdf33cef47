import assert from "node:assert/strict";
import { test } from "node:test";

import { STEPS, clashIfMarked, clashes, plainestClash } from "../../frontend/static/js/engine/marks.js";
import { marked } from "./cases.js";

test("the page finds the engine's clashes", () => {
  for (const { view, marks, clashes: expected } of marked) assert.deepEqual(clashes(view, marks), expected);
  const clashing = marked.filter((each) => each.clashes.length).length;
  assert.ok(clashing > 50 && clashing < marked.length - 50);
});

test("a chip fits exactly when the engine would find no clash for its card", () => {
  for (const { view, marks, fits } of marked) {
    const found = view.piles.map((ranks, pile) => STEPS.map((mark) => !clashIfMarked(view, marks, [pile, ranks.length], mark)));
    assert.deepEqual(found, fits);
  }
});

test("the cards that are drawn clash by themselves, in a line of under 20 words", () => {
  const lines = [];
  for (const { view, marks } of marked.filter((each) => each.clashes.length)) {
    const { cards, line } = plainestClash(view, marks);
    const alone = marks.map((row, pile) => row.map((mark, depth) => (cards.map(String).includes(`${pile},${depth}`) ? mark : null)));
    assert.equal(clashes(view, alone).length, cards.length);
    assert.ok(line.split(" ").length < 20, line);
    lines.push(line);
  }
  for (const kind of [/already/, /too\./, /waits for/, /through pile/]) assert.ok(lines.some((line) => kind.test(line)), kind);
});

test("two cards of one rank on one pile are told apart", () => {
  const view = { foundations: [1, 1, 1, 1], piles: ["A9A", "979", "9", ""], turned: "A" };
  const lineFor = (first, second) => plainestClash(view, [first, second, [null], []]).line;
  const none = [null, null, null];
  assert.equal(lineFor([3, null, 3], none), "The second ace on pile A is marked +3 too. Only one can go there.");
  assert.equal(lineFor(none, [3, 3, null]), "The 7 on pile B waits for the first 9 under it.");
  assert.equal(clashIfMarked(view, [[3, null, null], none, [null], []], [0, 3], 3).line, "The first ace on pile A is marked +3 too. Only one can go there.");
});
