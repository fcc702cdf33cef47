import assert from "node:assert/strict";
import { test } from "node:test";
import { RANKS } from "../../frontend/static/js/engine/cards.js";
import { suitsOf } from "../../frontend/static/js/tableau/faces.js";

const PACK = Array.from(RANKS, (rank) => rank.repeat(4)).join("");

test("a pack has each card once", () => {
  assert.equal(new Set(suitsOf(PACK).map((suit, at) => PACK[at] + suit)).size, 52);
});

test("a card keeps its suit whatever is turned after it", () => {
  for (let shown = 0; shown < PACK.length; shown++) assert.deepEqual(suitsOf(PACK.slice(0, shown)), suitsOf(PACK).slice(0, shown));
});
