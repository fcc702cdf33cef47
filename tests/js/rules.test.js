import assert from "node:assert/strict";
import { test } from "node:test";

import { SEQUENCES } from "../../frontend/static/js/engine/cards.js";
import { afterMove, cardMoves, finishingLine, undosToWin, viewsOf, whyNoUndo, whyNot } from "../../frontend/static/js/engine/rules.js";
import { Line } from "../../frontend/static/js/replay/line.js";
import { games, inPlay, sequences } from "./cases.js";

test("the cases hold wins, losses, undos and both answers to Finish", () => {
  assert.deepEqual(new Set(games.map((game) => game.status)), new Set(["won", "lost"]));
  assert.ok(games.some((game) => game.moves.includes("undo")));
  const stockOut = inPlay.filter(({ view }) => !view.turned);
  assert.deepEqual(new Set(stockOut.map((each) => each.canFinish)), new Set([true, false]));
});

test("the foundations take the engine's sequences", () => assert.deepEqual(SEQUENCES, sequences));

test("a replay draws the engine's view after every move", () => {
  for (const game of games) {
    assert.deepEqual(viewsOf(game), game.positions.map(({ view }) => view));
  }
});

test("a stock card in flight turns no card", () => {
  for (const { view } of inPlay.filter((each) => each.view.turned)) {
    const after = afterMove(view, "sa");
    assert.deepEqual([after.turned, after.seen], [null, view.seen]);
  }
});

test("the page offers the engine's moves, in its order", () => {
  for (const each of inPlay) {
    assert.deepEqual(cardMoves(each.view), each.cardMoves);
    assert.equal(whyNoUndo(each.view) === "", each.canUndo);
  }
});

test("a wrong drop gets the engine's reason", () => {
  for (const { view, refusals } of inPlay) {
    for (const [[from, to], reason] of Object.entries(refusals)) assert.equal(whyNot(view, from, to), reason);
  }
});

test("Finish is offered exactly when the piles can be cleared, and clears them", () => {
  for (const { view, canFinish } of inPlay) {
    const line = finishingLine(view);
    assert.equal(line !== null, canFinish);
    if (line) assert.deepEqual(line.reduce(afterMove, view).foundations, [13, 13, 13, 13]);
  }
});

test("the way back to a win is as many undos as it takes, and no more", () => {
  const piles = ["QJ9A", "T7759367J", "KKJK488A", "5AK9TT"];
  const won = { level: "classic", turned: null, next: null, stock: 0, foundations: [6, 6, 6, 7], piles, seen: "", moves: ["sd"] };
  assert.equal(undosToWin(won), 0);
  assert.equal(undosToWin(afterMove(won, "a2")), 1);
  assert.equal(undosToWin({ ...afterMove(won, "a2"), moves: ["sd"] }), null);

  const canFinish = new Map();
  for (const game of games) {
    for (const { view, canFinish: can } of game.positions.filter((each) => each.playing)) {
      canFinish.set(String(view.moves), can);
      const sinceStock = view.moves.length - 1 - view.moves.findLastIndex((move) => move[0] === "s");
      const back = Array.from({ length: sinceStock + 1 }, (_, undos) => canFinish.get(String(view.moves.slice(0, view.moves.length - undos))));
      assert.equal(undosToWin(view) ?? -1, back.indexOf(true));
    }
  }
});

test("a replay strikes out the plays that were taken back", () => {
  for (const game of games) {
    const { undone } = new Line({ ...game, hints: [], times: [], opening: 0 });
    const cardsMoved = game.moves.flatMap((move, index) => (move.length === 2 ? [index + 1] : []));
    assert.deepEqual(cardsMoved.filter((number) => !undone.has(number)), game.standing);
  }
});
