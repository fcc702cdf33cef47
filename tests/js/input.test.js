import assert from "node:assert/strict";
import { test } from "node:test";

import { shortcutOf } from "../../frontend/static/js/input/keys.js";
import { crosses, route } from "../../frontend/static/js/tableau/route.js";

test("a shortcut is the same on every layout", () => {
  const cases = [
    ["A", "KeyA", true, "a"],
    ["ф", "KeyA", false, "a"],
    ["Ф", "KeyA", true, "a"],
    ["a", "KeyQ", false, "a"],
    ["é", "Digit2", false, "2"],
    ["2", "Digit2", true, "2"],
    ["@", "Digit2", true, "@"],
    [",", "Slash", true, "?"],
    [".", "KeyE", false, "."],
    ["Process", "KeyH", false, "h"],
    ["ArrowUp", "ArrowUp", false, "ArrowUp"],
  ];
  for (const [key, code, shiftKey, meant] of cases) assert.equal(shortcutOf({ key, code, shiftKey }), meant);
});

test("an arrow goes round what is in its way, or is not drawn", () => {
  const box = (left, top, right, bottom) => ({ left, top, right, bottom });
  const [from, to, wall] = [box(40, 200, 80, 240), box(40, 0, 80, 40), box(0, 100, 120, 140)];
  assert.deepEqual(route(from, to, [], 4), [[60, 200], [60, 40]]);
  const way = route(from, to, [wall], 4);
  assert.ok(way.length > 2 && way.slice(1).every((point, at) => !crosses(way[at], point, wall)));
  assert.equal(route(from, to, [box(20, -20, 100, 60)], 4), null);
});
