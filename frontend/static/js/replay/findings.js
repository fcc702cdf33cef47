// The review's panel.

import { button, element, find } from "../common/dom.js";
import { labelOf, losingMove, slips } from "./story.js";
import { VERDICTS, moveInWords, verbatim, verdictTag } from "./words.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./line.js").Line} Line */

/** @type {Label[]} */
const COUNTED = ["best", "fine", "mistake", "blunder"];

/** One thing to do and one habit to mend; the rest is folded away. @param {Review} review @param {Line} game @param {Player} player */
export function showFindings(review, game, player) {
  const toMend = slips(review);
  const isClean = toMend.length === 0;
  const verdict = find("#no-mistakes");
  verdict.hidden = !isClean;
  verdict.textContent = review.commentary.if_clean;
  // Only a move with a named cause is set again.
  document.querySelector("#learn")?.toggleAttribute("hidden", !toMend.some(({ harm }) => harm));
  const wonCleanly = isClean && !review.no_return;
  for (const link of find("#habit").children) {
    link.toggleAttribute("hidden", link.getAttribute("data-theme") !== (review.habit ?? (wonCleanly ? "points" : "")));
  }
  find("#accuracy").textContent = review.accuracy === null ? "" : `Accuracy ${review.accuracy}%`;
  // Points come second to winning, so they are folded away while there is a mistake to mend.
  const points = pointsLeft(review, player);
  find("#points-left").replaceChildren(...(wonCleanly ? points : []));
  // With no mistake to mend, the winning line is all that a lost game has to teach.
  const ending = outcome(review, player);
  find("#outcome").replaceChildren(...(isClean ? ending : []));
  find("#in-full").replaceChildren(...moments(review, game, player), ...(wonCleanly ? [] : points), ...(isClean ? [] : ending), counts(review), method(review));
  find("#findings").hidden = false;
}

/** @param {Review} review @param {Player} player */
function outcome(review, player) {
  const { commentary, no_return: point, lock } = review;
  if (!point) return [];
  const losing = losingMove(review);
  const action = (/** @type {string} */ label, /** @type {() => void} */ act) => button(act, { class: "button" }, label);
  const buttons = [
    action("Watch the winning line", () => player.watchRescue(point)),
    ...(losing && losing !== lock?.after && !review.moments.includes(losing) ? [action("Show the move", () => player.showMove(losing))] : []),
    ...(lock ? [action("Show the lock", () => player.showMove(lock.after))] : []),
  ];
  return [section(commentary.title, element("p", {}, commentary.story), element("div", { class: "row" }, ...buttons))];
}

/** @param {Review} review @param {Line} game @param {Player} player */
function moments(review, game, player) {
  const items = review.moments.map((number) => {
    const [judged, { seen, drop }] = [review.moves[number - 1], review.commentary.moves[number - 1]];
    return moment(
      () => player.showBetter(number),
      [element("b", {}, `Move ${number}`), " ", verdictTag(labelOf(review, number))],
      drop,
      verbatim(` ${judged.harm || moveInWords(game.views[number - 1], judged.move)} `),
      ...(seen ? [element("span", {}, seen, " ")] : []),
      element("small", {}, judged.theme ? find(`#habit [data-theme="${judged.theme}"] b`).textContent ?? "" : ""),
    );
  });
  return items.length ? [section("Key moves", element("ol", { class: "moments" }, ...items))] : [];
}

/** The bonuses that a won game passed up. @param {Review} review @param {Player} player */
function pointsLeft({ points_left, commentary }, player) {
  const items = points_left.map((missed, index) => {
    const words = [verbatim(` ${missed.reason} `), element("small", {}, commentary.points_left[index].risk)];
    return moment(() => player.showBonus(missed), [element("b", {}, `Move ${missed.number}`)], `${missed.points} points`, ...words);
  });
  const aside = element("p", { class: "muted fine" }, "Accuracy judges only your chance of winning, not your points.");
  return items.length ? [section("Points left behind", element("ol", { class: "moments" }, ...items), aside)] : [];
}

/** @param {() => void} show @param {(Node | string)[]} title @param {string} cost @param {...Node} words */
function moment(show, title, cost, ...words) {
  const heading = element("span", { class: "row" }, ...title, " ", element("span", { class: "drop" }, cost));
  return element("li", {}, button(show, { class: "moment" }, heading, ...words));
}

/** @param {Review} review */
function counts(review) {
  const items = COUNTED.map((label) => {
    const count = review.moves.filter((_, index) => labelOf(review, index + 1) === label).length;
    const plural = count !== 1 && (label === "mistake" || label === "blunder");
    return element("li", { class: `verdict ${label}` }, `${count} ${VERDICTS[label].name.toLowerCase()}${plural ? "s" : ""}`);
  });
  return element("ul", { class: "row counts" }, ...items);
}

/** @param {Review} review */
function method({ advisor_version }) {
  const text = `Chances are those of our advisor (version ${advisor_version}) playing on without seeing the stock. A mistake gives away 5 chances in 100, and a blunder 20. Accuracy judges each choice on the cards seen, so bad luck costs none. Nothing is blamed once the game is lost.`;
  return element("p", { class: "muted fine" }, text);
}

/** @param {string} title @param {...Node} body */
function section(title, ...body) {
  return element("div", { class: "stack tight" }, element("h3", {}, title), ...body);
}
