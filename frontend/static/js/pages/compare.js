import { element, find, pageData } from "../common/dom.js";
import { rankName } from "../engine/cards.js";
import { marksAfter } from "../engine/marks.js";
import { viewsOf } from "../engine/positions.js";
import { linkTo } from "../replay/address.js";
import { Transport } from "../replay/transport.js";
import { differenceInWords, turnInWords, verbatim } from "../replay/words.js";
import { describeTable } from "../tableau/speech.js";
import { Tableau } from "../tableau/tableau.js";

/** @type {Comparison} */
const { games, steps, first_difference: difference } = pageData("comparison");
const last = steps.length - 1;
const halves = Array.from(document.querySelectorAll(".half"), (root, side) => {
  const game = games[side];
  const link = /** @type {HTMLAnchorElement} */ (find(".who", root));
  return { root, side, game, link, tableau: new Tableau(find("[data-tableau]", root)), views: viewsOf(game) };
});
/** @typedef {typeof halves[number]} Half */

const transport = new Transport({
  show,
  read: () => halves.map(({ game, tableau }) => `${game.player}: ${tableau.view && describeTable(tableau.view)}`).join(" "),
  shortcuts: { d: goToDifference },
});
transport.load(last, Number(find("#compare").dataset.card));
document.querySelector("#difference")?.addEventListener("click", goToDifference);
if (difference !== null) {
  const flag = find("#chart").appendChild(element("span", { class: "flag", "data-at": String(difference) }));
  flag.style.left = `${(100 * difference) / last}%`;
}

function goToDifference() {
  if (difference !== null) transport.goTo(difference);
}

/** @param {number} step @param {boolean} animate */
function show(step, animate) {
  const card = step === 0 ? "The start" : step === last ? "The end" : `Card ${step}: ${rankName(games[0].deal[step - 1])}`;
  const note = standing(step);
  find("#caption").replaceChildren(element("b", {}, verbatim(card)), " ", element("small", {}, note));
  find("#compare").dataset.card = String(step);
  linkTo({ card: step });
  return [`${card}. ${note}`, ...halves.map((half) => `${half.game.player}: ${showHalf(half, step, animate)}`)].join(" ");
}

/** @param {number} step */
function standing(step) {
  if (difference === null) return "These games differ at most in the naming of piles.";
  if (step < difference) return "The same so far.";
  return step === difference ? "Here they first differ." : "";
}

/** @param {Half} half @param {number} step @param {boolean} animate */
function showHalf({ root, side, game, link, tableau, views }, step, animate) {
  const made = steps[step][side];
  const view = views[made];
  const turn = turnInWords(views[steps[Math.max(0, step - 1)][side]], view);
  const ending = step && !turn.placed ? `${game.status === "won" ? "Won" : "Ended"}.` : "";
  // The same move on both tables may be the very one that parts them, if their piles had other letters.
  const other = halves[1 - side].views[steps[step][1 - side]];
  const state = step === difference ? differenceInWords(view, other) : `${view.foundations.reduce((sum, height) => sum + height)} home.`;
  const words = [...turn.sentences, `${ending} ${state}`.trim()].join("\n");
  tableau.show(view, { animate, marks: marksAfter(view, game.marks, made) });
  tableau.markCards([], "plainest");
  tableau.mark("arrived", turn.targets);
  link.search = `move=${made}`;
  find(".played", root).textContent = words;
  return words;
}
