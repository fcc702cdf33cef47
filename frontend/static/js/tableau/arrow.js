import { svgElement } from "../dom.js";

const HEAD = 13;
// It stops short of both centres, where the ranks are printed.
const CLEARANCE = 26;

/** @param {DOMRect} from @param {DOMRect} to @param {DOMRect} origin the box that it is placed in */
export function arrowBetween(from, to, origin) {
  const [start, end] = [from, to].map((box) => ({
    x: box.x + box.width / 2 - origin.x,
    y: box.y + box.height / 2 - origin.y,
  }));
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const tip = length - CLEARANCE;
  // Straight up a column it would hide that pile's ranks, so it moves over to the suits' side.
  const aside = Math.abs(end.x - start.x) < from.width / 2 ? -Math.sign(degrees) * from.width * 0.33 : 0;
  const path = svgElement("path", {
    d: `M${CLEARANCE} ${aside}H${tip}m${-HEAD} ${-HEAD}l${HEAD} ${HEAD}l${-HEAD} ${HEAD}`,
    transform: `translate(${start.x} ${start.y}) rotate(${degrees})`,
  });
  return svgElement("svg", { class: "arrow", "aria-hidden": "true" }, path);
}
