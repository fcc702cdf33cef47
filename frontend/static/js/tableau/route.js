// The way from one box to another along straight lines that touch nothing else.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {[number, number]} Point */

// A bend is as bad as this many pixels of detour.
const BEND = 45;
const DIRECTIONS = [[0, -1], [1, 0], [0, 1], [-1, 0]];

/**
 * The corners of the way, from the middle of a side of `from` to the middle of a side of `to`.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} others
 * @param {number} clearance
 * @returns {Point[] | null}
 */
export function route(from, to, others, clearance) {
  const walls = [from, to, ...others].map((box) => grown(box, clearance));
  const [exits, entries] = [walls[0], walls[1]].map(middlesOfSides);
  const lines = [0, 1].map((axis) => {
    const edges = walls.flatMap((wall) => (axis ? [wall.top, wall.bottom] : [wall.left, wall.right]));
    return [...new Set([...edges, ...[...exits, ...entries].map((point) => point[axis])])].sort((a, b) => a - b);
  });
  // Half the clearance, so that a gap of barely twice the clearance is still a way through.
  const solid = [from, to, ...others].map((box) => grown(box, clearance / 2));
  const isClear = (/** @type {Point} */ a, /** @type {Point} */ b) => !solid.some((box) => crosses(a, b, box));

  const open = exits.filter((exit) => isClear(exit, exit)).map((exit) => ({ cost: 0, way: [exit], heading: exits.indexOf(exit) }));
  const met = new Set();
  while (open.length) {
    const cheapest = open.reduce((best, each, index) => (each.cost < open[best].cost ? index : best), 0);
    const [{ cost, way, heading }] = open.splice(cheapest, 1);
    const here = way[0];
    if (heading < 0) return straightened([...way].reverse(), middlesOfSides(from)[exits.indexOf(way[way.length - 1])]);
    if (met.has(`${here} ${heading}`)) continue;
    met.add(`${here} ${heading}`);
    const side = entries.findIndex((entry) => String(entry) === String(here));
    if (side >= 0) open.push({ cost: cost + (heading === (side + 2) % 4 ? 0 : 2 * BEND), way: [middlesOfSides(to)[side], ...way], heading: -1 });
    DIRECTIONS.forEach((direction, turn) => {
      const next = /** @type {Point} */ (lines.map((line, axis) => line[line.indexOf(here[axis]) + direction[axis]]));
      if (next.some((value) => value === undefined) || !isClear(here, next)) return;
      const length = Math.abs(next[0] - here[0]) + Math.abs(next[1] - here[1]);
      open.push({ cost: cost + length + (turn === heading ? 0 : BEND), way: [next, ...way], heading: turn });
    });
  }
  return null;
}

/** Whether a level or upright line enters a box. @param {Point} a @param {Point} b @param {Box} box */
export function crosses([ax, ay], [bx, by], box) {
  return Math.max(ax, bx) > box.left && Math.min(ax, bx) < box.right && Math.max(ay, by) > box.top && Math.min(ay, by) < box.bottom;
}

/** @param {Box} box @param {number} by */
function grown({ left, top, right, bottom }, by) {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/** In the order of the directions. @param {Box} box @returns {Point[]} */
function middlesOfSides({ left, top, right, bottom }) {
  const [x, y] = [Math.round((left + right) / 2), Math.round((top + bottom) / 2)];
  return [[x, top], [right, y], [x, bottom], [left, y]];
}

/** @param {Point[]} way @param {Point} start */
function straightened(way, start) {
  const all = [start, ...way];
  return all.filter((_, at) => !all[at - 1] || !all[at + 1] || [0, 1].every((axis) => all[at - 1][axis] !== all[at + 1][axis]));
}
