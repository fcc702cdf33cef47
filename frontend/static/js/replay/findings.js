// The review's panel.

import { button, element, find } from "../common/dom.js";
import { _, ngettext } from "../common/gettext.js";
import { labelOf, losingMove, slips } from "./story.js";
import { moveInWords, verbatim, verdictTag } from "./words.js";

/** @typedef {import("./player.js").Player} Player */
/** @typedef {import("./line.js").Line} Line */

/** @type {[Label, (count: number) => string][]} */
const COUNTED = [
  // Translators: how many of a game's moves had this verdict.
  ["best", (count) => ngettext("{count} best", "{count} best", count)],
  // Translators: how many of a game's moves were good enough, though not the best.
  ["fine", (count) => ngettext("{count} fine", "{count} fine", count)],
  ["mistake", (count) => ngettext("{count} mistake", "{count} mistakes", count)],
  ["blunder", (count) => ngettext("{count} blunder", "{count} blunders", count)],
];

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
  find("#accuracy").textContent = review.accuracy === null ? "" : _("Accuracy {number}%", { number: review.accuracy });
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
    action(_("Watch the winning line"), () => player.watchRescue(point)),
    ...(losing && losing !== lock?.after && !review.moments.includes(losing) ? [action(_("Show the move"), () => player.showMove(losing))] : []),
    // Translators: go to the move after which the piles were locked.
    ...(lock ? [action(_("Show the lock"), () => player.showMove(lock.after))] : []),
  ];
  return [section(commentary.title, element("p", {}, commentary.story), element("div", { class: "row" }, ...buttons))];
}

/** @param {Review} review @param {Line} game @param {Player} player */
function moments(review, game, player) {
  const items = review.moments.map((number) => {
    const [judged, { seen, drop }] = [review.moves[number - 1], review.commentary.moves[number - 1]];
    return moment(
      () => player.showBetter(number),
      // Translators: a noun: the move with this number.
      [element("b", {}, _("Move {number}", { number })), " ", verdictTag(labelOf(review, number))],
      drop,
      verbatim(` ${judged.harm || moveInWords(game.views[number - 1], judged.move)} `),
      ...(seen ? [element("span", {}, seen, " ")] : []),
      element("small", {}, judged.theme ? find(`#habit [data-theme="${judged.theme}"] b`).textContent ?? "" : ""),
    );
  });
  return items.length ? [section(_("Key moves"), element("ol", { class: "moments" }, ...items))] : [];
}

/** The bonuses that a won game passed up. @param {Review} review @param {Player} player */
function pointsLeft({ points_left, commentary }, player) {
  const items = points_left.map((missed, index) => {
    const words = [verbatim(` ${missed.reason} `), element("small", {}, commentary.points_left[index].risk)];
    const title = element("b", {}, _("Move {number}", { number: missed.number }));
    return moment(() => player.showBonus(missed), [title], ngettext("{count} point", "{count} points", missed.points), ...words);
  });
  const aside = element("p", { class: "muted fine" }, _("Accuracy judges only your chance of winning, not your points."));
  // Translators: heads a list of bonuses that the player missed.
  return items.length ? [section(_("Points left behind"), element("ol", { class: "moments" }, ...items), aside)] : [];
}

/** @param {() => void} show @param {(Node | string)[]} title @param {string} cost @param {...Node} words */
function moment(show, title, cost, ...words) {
  const heading = element("span", { class: "row" }, ...title, " ", element("span", { class: "drop" }, cost));
  return element("li", {}, button(show, { class: "moment" }, heading, ...words));
}

/** @param {Review} review */
function counts(review) {
  const items = COUNTED.map(([label, counted]) => {
    const count = review.moves.filter((_, index) => labelOf(review, index + 1) === label).length;
    return element("li", { class: `verdict ${label}` }, counted(count));
  });
  return element("ul", { class: "row counts" }, ...items);
}

/** @param {Review} review */
function method({ advisor_version }) {
  const text = _(
    "Chances are those of our advisor (version {version}) playing on without seeing the stock. A mistake gives away 5 chances in 100, and a blunder 20. Accuracy judges each choice on the cards seen, so bad luck costs none. Nothing is blamed once the game is lost.",
    { version: advisor_version },
  );
  return element("p", { class: "muted fine" }, text);
}

/** @param {string} title @param {...Node} body */
function section(title, ...body) {
  return element("div", { class: "stack tight" }, element("h3", {}, title), ...body);
}
