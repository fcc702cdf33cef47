import { Board } from "../board/board.js";
import { describeMove } from "../board/speech.js";
import { find, pageData } from "../dom.js";
import { viewsOf } from "../positions.js";
import { Messages } from "../table/messages.js";

const { deal, level, moves } = pageData("replay");
const views = viewsOf(deal, level, moves);
const board = new Board(find("#board"));
const messages = new Messages();
let shown = 0;

/** @param {number} number */
function goTo(number) {
  shown = Math.max(0, Math.min(moves.length, number));
  board.show(views[shown]);
  const move = shown ? describeMove(views[shown - 1], moves[shown - 1]) : "";
  messages.tell(`Move ${shown} of ${moves.length}. ${move}`);
}

find("#undo").addEventListener("click", () => goTo(shown - 1));
find("#hint").addEventListener("click", () => goTo(shown + 1));
goTo(0);
