// The review's panel.

import { STOCK } from "../cards.js";
import { element } from "../dom.js";
import { VERDICTS, drop, moveInWords, percent, points, verdictTag } from "./words.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./line.js").Line} Line */

/** @type {Verdict[]} */
const COUNTED = ["best", "fine", "mistake", "blunder"];

/** @param {Review} review @param {Line} game @param {Player} player */
export function findings(review, game, player) {
  return [summary(review), moments(review, game, player), ...noReturn(review, game, player), method(review)];
}

/** @param {Review} review */
function summary({ accuracy, skill, luck, too_late, moves, start_chance }) {
  const figure = (/** @type {string} */ name, /** @type {string} */ value) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, value));
  const counts = COUNTED.map((verdict) => {
    const count = moves.filter((move) => move.verdict === verdict).length;
    const name = VERDICTS[verdict].name.toLowerCase();
    const plural = count !== 1 && (verdict === "mistake" || verdict === "blunder");
    return element("li", { class: `verdict ${verdict}` }, `${count} ${name}${plural ? "s" : ""}`);
  });
  const late = too_late <= -0.005 ? ` Another ${points(too_late)} went in moves after the point of no return, which are not blamed.` : "";
  const accuracyText = accuracy === null ? "–" : `${accuracy}%`;
  return element(
    "div",
    { class: "stack tight" },
    element("dl", { class: "figures" }, figure("Accuracy", accuracyText), figure("Skill", points(skill)), figure("Luck", points(luck))),
    element("p", { class: "muted fine" }, `The chance of winning began at ${percent(start_chance)}. Skill is what the choices then cost and luck what the turned cards did, in percentage points. The best skill is 0.${late}`),
    element("ul", { class: "row counts" }, ...counts),
  );
}

/** @param {Review} review @param {Line} game @param {Player} player */
function moments(review, game, player) {
  const items = review.moments.map((number) => {
    const judged = review.moves[number - 1];
    const button = element(
      "button",
      { class: "moment" },
      element("span", { class: "row" }, element("b", {}, `Move ${number}`), " ", verdictTag(judged.verdict), " ", element("span", { class: "drop" }, drop(judged))),
      element("span", {}, ` ${moveInWords(game.views[number - 1], judged.move)} `),
      element("small", {}, element("b", {}, "Better: "), judged.reason),
    );
    button.addEventListener("click", () => player.showBetter(number));
    return element("li", {}, button);
  });
  const body = items.length ? element("ol", { class: "moments" }, ...items) : element("p", { class: "muted" }, "No choice gave much away.");
  return section("What mattered most", body);
}

/** @param {Review} review @param {Line} game @param {Player} player */
function noReturn({ no_return: point, lock }, game, player) {
  if (!point) return [];
  const buttons = [action("Watch the winning line", () => player.watchRescue(point))];
  if (lock) buttons.push(action("Show the lock", () => player.showMove(lock.after)));
  const where = point.after ? `after move ${point.after}` : "from the start";
  const how = point.line[0] === "undo" ? ", beginning with an undo" : "";
  const isLast = !game.moves.slice(point.after).some((move) => move[0] === STOCK);
  const next = point.proved ? `Move ${point.after + 1} left no way to win.` : "No win found after that, though the search did not prove that there is none.";
  const text = isLast
    ? "Never reached: the solver, knowing the stock, could still win when this game ended."
    : `The solver, knowing the stock, could still win ${where}${how}. ${next}`;
  const locked = lock ? [element("p", { class: "muted fine" }, `After move ${lock.after}. ${lock.reason}`)] : [];
  return [section("The point of no return", element("p", {}, text), ...locked, element("div", { class: "row" }, ...buttons))];
}

/** @param {Review} review */
function method({ advisor_version }) {
  const text = `Chances are those of our advisor (version ${advisor_version}) playing on from the same view, without the face-down cards. A move is fine up to 5 points given away, a mistake up to 20 and then a blunder. Nothing is blamed once the game was lost.`;
  return element("details", { class: "muted fine" }, element("summary", {}, "How moves are judged"), element("p", {}, text));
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
