import { find, pageData } from "../common/dom.js";
import { _, ngettext, pgettext } from "../common/gettext.js";
import { STOCK, rankAlone } from "../engine/cards.js";
import { marksAfter } from "../engine/marks.js";
import { viewsOf } from "../engine/rules.js";
import { linkTo } from "../replay/address.js";
import { Transport } from "../replay/transport.js";
import { turnInWords } from "../replay/words.js";
import { describeTable } from "../tableau/speech.js";
import { Tableau, label } from "../tableau/tableau.js";

/** @type {Comparison} */
const { games, steps, parting } = pageData("comparison");
const last = steps.length - 1;
const halves = Array.from(document.querySelectorAll(".half"), (root, side) => {
  const game = games[side];
  const link = /** @type {HTMLAnchorElement} */ (find(".who", root));
  const told = document.querySelectorAll("#caption .did")[side];
  const tableau = new Tableau(find("[data-tableau]", root));
  label(tableau.place(STOCK), pgettext("card to come", "next"));
  // Translators: on the card after the next one. About 5 letters fit.
  label(find(".peeked", root), pgettext("card to come", "then"));
  return { side, game, link, told, tableau, views: viewsOf(game) };
});
/** @typedef {typeof halves[number]} Half */

const transport = new Transport({
  show,
  read: () => halves.map(({ game, tableau }) => `${game.player}: ${tableau.view && describeTable(tableau.view)}`).join(" "),
  shortcuts: { d: () => transport.goTo(parting.card) },
});
transport.load(last, Number(find("#compare").dataset.card));
transport.flag(parting.choices.length ? parting.card : null);

/** @param {number} step @param {boolean} animate */
function show(step, animate) {
  const title = titleOf(step);
  find("#caption .title").textContent = title;
  find("#compare").dataset.card = String(step);
  linkTo({ card: step }, step === parting.card);
  return [title, ...halves.map((half) => showHalf(half, step, animate))].join(" ").trim();
}

/** @param {number} step */
function titleOf(step) {
  if (step === parting.card) return parting.lead;
  if (step === 0) return _("The start.");
  if (step === last) return _("The end.");
  // Translators: {number} counts the cards as they are turned: "Card 12: queen."
  return _("Card {number}: {card}.", { number: step, card: rankAlone(games[0].deal[step - 1]) });
}

/** Returns its words for a screen reader, which cannot see whose side they are on. @param {Half} half @param {number} step @param {boolean} animate */
function showHalf({ side, game, link, told, tableau, views }, step, animate) {
  const made = steps[step][side];
  const view = views[made];
  const turn = turnInWords(views[steps[Math.max(0, step - 1)][side]], view);
  const home = view.foundations.reduce((sum, height) => sum + height);
  const ending = game.status === "won" ? _("Won.") : ngettext("Ended with {count} card home.", "Ended with {count} cards home.", home);
  const choice = step === parting.card ? parting.choices.at(side) : undefined;
  const words = choice?.words ?? [...turn.sentences, ...(step && !turn.placed ? [ending] : [])].join(" ");
  tableau.show(view, { animate, marks: marksAfter(view, game.marks, made) });
  tableau.markCards([], "plainest");
  tableau.mark("arrived", turn.targets);
  link.search = `move=${made}`;
  told.textContent = words;
  return choice || !words ? words : `${game.player}: ${words}`;
}
