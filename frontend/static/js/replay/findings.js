// The review's panel.

import { element } from "../dom.js";
import { labelOf, losingMove, story } from "./story.js";
import { VERDICTS, drop, moveInWords, percent, points, verbatim, verdictTag } from "./words.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./line.js").Line} Line */

/** @type {Label[]} */
const COUNTED = ["best", "fine", "mistake", "blunder"];

/** @param {Review} review @param {Line} game @param {Player} player */
export function findings(review, game, player) {
  return [...outcome(review, player), moments(review, game, player), summary(review), method(review)];
}

/** @param {Review} review @param {Player} player */
function outcome(review, player) {
  const [told, point, losing] = [story(review), review.no_return, losingMove(review)];
  if (!told || !point) return [];
  const { lock } = review;
  const buttons = [
    action("Watch the winning line", () => player.watchRescue(point)),
    ...(losing && losing !== lock?.after ? [action("Show the move", () => player.showMove(losing))] : []),
    ...(lock ? [action("Show the lock", () => player.showMove(lock.after))] : []),
  ];
  return [section(told.title, element("p", {}, told.sentences.join(" ")), element("div", { class: "row" }, ...buttons))];
}

/** @param {Review} review @param {Line} game @param {Player} player */
function moments(review, game, player) {
  const items = review.moments.map((number) => {
    const judged = review.moves[number - 1];
    const button = element(
      "button",
      { class: "moment" },
      element("span", { class: "row" }, element("b", {}, `Move ${number}`), " ", verdictTag(labelOf(review, number)), " ", element("span", { class: "drop" }, drop(judged))),
      verbatim(` ${moveInWords(game.views[number - 1], judged.move)} `),
      element("small", {}, element("b", {}, "Better: "), verbatim(judged.better), "."),
    );
    button.addEventListener("click", () => player.showBetter(number));
    return element("li", {}, button);
  });
  const body = items.length ? element("ol", { class: "moments" }, ...items) : element("p", { class: "muted" }, "No choice gave much away on the cards seen.");
  return section("What mattered most", body);
}

/** @param {Review} review */
function summary(review) {
  const { accuracy, skill, luck, moves } = review;
  const figure = (/** @type {string} */ name, /** @type {string} */ value) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value));
  const counts = COUNTED.map((label) => {
    const count = moves.filter((_, index) => labelOf(review, index + 1) === label).length;
    const plural = count !== 1 && (label === "mistake" || label === "blunder");
    return element("li", { class: `verdict ${label}` }, `${count} ${VERDICTS[label].name.toLowerCase()}${plural ? "s" : ""}`);
  });
  const accuracyText = accuracy === null ? "–" : `${accuracy}%`;
  return element(
    "div",
    { class: "stack tight" },
    element("dl", { class: "figures" }, figure("Accuracy", accuracyText), figure("Skill", points(skill)), figure("Luck", points(luck))),
    element("ul", { class: "row counts" }, ...counts),
  );
}

/** @param {Review} review */
function method({ advisor_version, start_chance, too_late }) {
  const excused = too_late <= -0.005 ? ` Another ${points(too_late)} went in moves that are not blamed.` : "";
  const paragraphs = [
    `The chance of winning began at ${percent(start_chance)}. Skill is what the choices then cost and luck what the stock did, in percentage points. The best skill is 0.${excused}`,
    `Chances are those of our advisor (version ${advisor_version}) playing on without seeing the stock, until the game is proved lost. A move is fine up to 5 points given away, a mistake up to 20 and then a blunder. Nothing is blamed once the game is lost.`,
  ];
  return element("details", { class: "muted fine" }, element("summary", {}, "How moves are judged"), ...paragraphs.map((text) => element("p", {}, text)));
}

/** @param {string} title @param {...Node} body */
function section(title, ...body) {
  return element("div", { class: "stack tight" }, element("h3", {}, title), ...body);
}

/** @param {string} label @param {() => void} act */
function action(label, act) {
  const button = element("button", { class: "button" }, label);
  button.addEventListener("click", act);
  return button;
}
