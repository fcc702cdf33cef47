import assert from "node:assert/strict";
import { test } from "node:test";

import { rankAlone } from "../../frontend/static/js/engine/cards.js";
import { moveInWords } from "../../frontend/static/js/replay/words.js";
import { describeMove, describePlace, percent } from "../../frontend/static/js/tableau/speech.js";
import { games, inPlay } from "./cases.js";

test("a pile is read from the top", () => {
  for (const { view } of inPlay.filter((each) => each.view.piles[1])) {
    const read = describePlace(view, "b").replace("Pile B, from the top: ", "").slice(0, -1).split(", ");
    assert.deepEqual(read.reverse(), Array.from(view.piles[1], rankAlone));
  }
});

test("the next card is read on Peek only", () => {
  for (const { view } of inPlay.filter((each) => each.view.stock)) {
    assert.equal(describePlace(view, "s").includes(", then "), view.level === "peek");
  }
});

test("a move names its card and both places", () => {
  const view = { ...games[0].positions[0].view, turned: "T", piles: ["", "KQ", "", ""] };
  assert.deepEqual([describeMove(view, "sc"), describeMove(view, "b3")], ["10 to pile C.", "queen from pile B to +3."]);
  assert.deepEqual([moveInWords(view, "sc"), moveInWords(view, "b3")], ["Parked the 10 on pile C.", "Sent the queen from pile B home to +3."]);
});

test("only a certainty reads as 0% or 100%", () => {
  assert.deepEqual([0, 0.001, 0.5, 0.999, 1].map(percent), ["0%", "<1%", "50%", ">99%", "100%"]);
});
