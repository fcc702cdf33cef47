// The chance of winning, drawn behind the scrubber.

import { find, svgElement } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { chances, labelOf, losingMove, turningPoints } from "./story.js";
import { VERDICTS } from "./words.js";

const MARK_RADIUS = 8;

// With a margin, so that the line is whole at 0% and at 100%.
const y = (/** @type {number} */ chance) => 96 - 90 * chance;

/** As wide as `#chart` is now, or not at all without a review. @param {Review | null} review */
export function drawChart(review) {
  const root = find("#chart");
  if (!review) return root.replaceChildren();
  const label = svgElement("text", { class: "axis", x: "6", y: "90%" }, _("Chance of winning"));
  root.replaceChildren(svgElement("svg", { "aria-hidden": "true" }, plot(review), label, ...marks(review, root.clientWidth)));
}

/** In per cent of the width. @param {Review} review @param {number} at */
function x(review, at) {
  return (100 * at) / (review.moves.length || 1);
}

/** @param {Review} review */
function plot(review) {
  const curve = chances(review).map((chance, at) => `${x(review, at)},${y(chance)}`).join(" ");
  const [losing, gap] = [losingMove(review), review.commentary.doubt];
  return svgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    ...(gap?.lost ? [svgElement("rect", { class: "doubt", x: `${x(review, gap.from)}`, width: `${x(review, gap.to - gap.from)}`, height: "100" })] : []),
    svgElement("polygon", { points: `0,100 ${curve} 100,100` }),
    svgElement("path", { class: "even", d: `M0 ${y(0.5)}H100` }),
    svgElement("polyline", { points: curve }),
    ...(losing ? [svgElement("path", { class: "no-return", d: `M${x(review, losing)} 0V100` })] : []),
  );
}

/** As many as fit side by side. @param {Review} review @param {number} width */
function marks(review, width) {
  const nearest = ((2 * MARK_RADIUS + 2) * review.moves.length) / width;
  /** @type {number[]} */
  const numbers = [];
  for (const number of turningPoints(review)) if (numbers.every((other) => Math.abs(other - number) >= nearest)) numbers.push(number);
  const curve = chances(review);
  return numbers.map((number) => {
    const centre = { x: `${x(review, number)}%`, y: `${Math.max(16, Math.min(84, y(curve[number])))}%` };
    const label = labelOf(review, number);
    return svgElement(
      "g",
      { class: label, "data-at": String(number) },
      svgElement("circle", { cx: centre.x, cy: centre.y, r: String(MARK_RADIUS) }),
      svgElement("text", centre, VERDICTS[label].sign),
    );
  });
}
