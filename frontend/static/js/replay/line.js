import { clashes, marksAfter, withMark } from "../engine/marks.js";
import { viewsOf } from "../engine/rules.js";

/** A game, or a branch of one, with every position worked out. */
export class Line {
  /** @param {Replay} replay @param {number | null} [branchesAfter] how many of its moves are the game's own */
  constructor(replay, branchesAfter = null) {
    this.replay = replay;
    this.moves = replay.moves;
    this.branchesAfter = branchesAfter;
    this.views = viewsOf(replay);
    /** The numbers of the plays that were taken back. @type {Set<number>} */
    this.undone = new Set();
    /** @type {number[]} */
    const standing = [];
    this.moves.forEach((move, index) => {
      if (move === "undo") this.undone.add(Number(standing.pop()));
      else standing.push(index + 1);
    });
  }

  /** The same game, won from there on by the solver. @param {number} after @param {string[]} moves */
  branch(after, moves) {
    const hints = this.replay.hints.filter((at) => at < after);
    return new Line({ ...this.replay, moves: [...this.moves.slice(0, after), ...moves], hints, status: "won" }, after);
  }

  /** Along a branch: the marks as they stood where it began, less those that no longer fit. @param {number} at */
  marksAt(at) {
    const own = Math.min(at, this.branchesAfter ?? at);
    const marks = marksAfter(this.views[at], this.replay.marks, own);
    return own === at ? marks : clashes(this.views[at], marks).reduce((kept, card) => withMark(kept, card, null), marks);
  }

  /** @param {number} at */
  thinkingTime(at) {
    const { times, opening } = this.replay;
    if (at < opening || at >= (this.branchesAfter ?? times.length)) return undefined;
    return times[at] - (times[at - 1] ?? 0);
  }

  /** Whether a new game could go on from a position. @param {number} at */
  isOpenAt(at) {
    const ended = ["won", "lost"].includes(this.replay.status) && this.moves.at(-1) !== "resign";
    return at < this.moves.length || !ended;
  }
}
