import assert from "node:assert/strict";
import { test } from "node:test";

import { chipsFor, homeFor, kingsPile, nearest, readyPlays } from "../../frontend/static/js/engine/chips.js";
import { STEPS, changesTo, clashes, withMark } from "../../frontend/static/js/engine/marks.js";
import { mended, needsMending } from "../../frontend/static/js/engine/mending.js";
import { chipped, marked } from "./cases.js";

test("the page keeps the books as the engine does, also where marks clash or are missing", () => {
  for (const { view, marks, chips, star, kingsPile: kings, home, play } of [...chipped, ...marked]) {
    const found = chipsFor(view, marks);
    assert.deepEqual(found, chips);
    const rest = [nearest(view, found)?.pile ?? null, kingsPile(view), homeFor(view, marks), readyPlays(view, marks)[0] ?? null];
    assert.deepEqual(rest, [star, kings, home, play]);
  }
  const changing = (count) => chipped.filter(({ chips }) => chips.some((chip) => chip?.changes.length === count));
  assert.ok(changing(1).length > 10 && changing(2).length > 10);
});

test("mending finds marks for piles that have lost theirs", () => {
  const tables = chipped.filter(({ marks }) => marks.flat().length);
  const failed = tables.filter(({ view, marks }) => {
    const plan = mended(view, marks.map((row) => row.map(() => null)));
    assert.ok(!plan || !needsMending(view, plan));
    return !plan;
  });
  assert.ok(failed.length < tables.length / 200, `${failed.length} of ${tables.length}`);
});

test("mending a wrong mark changes one card, and never a fixed one", () => {
  let spared = 0;
  for (const { view, marks } of chipped.filter((each, at) => each.marks[0].length && at % 5 === 0)) {
    const spoiled = STEPS.map((step) => withMark(marks, [0, 0], step)).find((each) => clashes(view, each).length);
    if (!spoiled) continue;
    assert.equal(changesTo(spoiled, mended(view, spoiled)).length, 1);
    const plan = mended(view, spoiled, [[0, 0]]);
    if (!plan) continue;
    assert.deepEqual([plan[0][0], needsMending(view, plan)], [spoiled[0][0], false]);
    spared += 1;
  }
  assert.ok(spared > 20);
});

test("locked piles cannot be mended", () => {
  const view = { foundations: [1, 1, 1, 1], piles: ["5KKKK", "", "", ""] };
  assert.equal(mended(view, [[1, null, null, null, null], [], [], []]), null);
});
