import { svgElement } from "../common/dom.js";
import { route } from "./route.js";

const CLEARANCE = 4;
const CORNER = 12;
const HEAD = 8.5;

/**
 * An arrow that goes round every card and label, or none if there is no way.
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {DOMRect[]} others
 * @param {DOMRect} origin the box that it is placed in
 */
export function arrowBetween(from, to, others, origin) {
  const way = route(from, to, others, CLEARANCE)?.map(([x, y]) => [x - origin.x, y - origin.y]);
  if (!way) return null;
  const towards = (/** @type {number[]} */ a, /** @type {number[]} */ b) =>
    a.map((value, axis) => value + Math.sign(b[axis] - value) * Math.min(CORNER, Math.abs(b[axis] - value) / 2));
  const bends = way.slice(1, -1).map((corner, at) => `L${towards(corner, way[at])}Q${corner} ${towards(corner, way[at + 2])}`);
  const [before, tip] = way.slice(-2);
  const [x, y] = tip.map((value, axis) => Math.sign(value - before[axis]) * HEAD);
  const line = svgElement("path", { d: `M${way[0]}${bends.join("")}L${tip}` });
  const head = svgElement("path", { class: "head", d: `M${tip}m${x * 0.7} ${y * 0.7}l${-1.5 * x - y} ${-1.5 * y - x}l${2 * y} ${2 * x}z` });
  return svgElement("svg", { class: "arrow", "aria-hidden": "true" }, line, head);
}
