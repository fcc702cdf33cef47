// The chance of winning, drawn behind the scrubber.

import { svgElement } from "../dom.js";
import { VERDICTS, isError } from "./words.js";

/** @param {Review} review */
export function chanceChart({ moves, start_chance, no_return }) {
  const x = (/** @type {number} */ at) => (100 * at) / (moves.length || 1);
  // With a margin, so that the line is whole at 0% and at 100%.
  const y = (/** @type {number} */ chance) => 96 - 90 * chance;
  const first = moves[0]?.best_chance ?? start_chance;
  const curve = [first, ...moves.map((move) => move.chance)].map((chance, at) => `${x(at)},${y(chance)}`).join(" ");
  const plot = svgElement(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svgElement("polygon", { points: `0,100 ${curve} 100,100` }),
    svgElement("path", { class: "even", d: `M0 ${y(0.5)}H100` }),
    svgElement("polyline", { points: curve }),
  );
  if (no_return && no_return.after < moves.length - 1) {
    plot.append(svgElement("path", { class: "no-return", d: `M${x(no_return.after)} 0V100` }));
  }
  const marks = moves.flatMap((move, index) => {
    if (!isError(move)) return [];
    const centre = { x: `${x(index + 1)}%`, y: `${Math.max(16, Math.min(84, y(move.chance)))}%` };
    return svgElement(
      "g",
      { class: move.verdict, "data-at": String(index + 1) },
      svgElement("circle", { cx: centre.x, cy: centre.y, r: "8" }),
      svgElement("text", centre, VERDICTS[move.verdict].sign),
    );
  });
  const label = svgElement("text", { class: "axis", x: "6", y: "90%" }, "Chance of winning");
  return svgElement("svg", { "aria-hidden": "true" }, plot, label, ...marks);
}
