// Moves, verdicts and chances as the replay pages put them.

import { element } from "../common/dom.js";
import { _, ngettext, pgettext } from "../common/gettext.js";
import { STOCK, byMove, moveGaps } from "../engine/cards.js";
import { describeMove } from "../tableau/speech.js";

/** @type {Record<Label, {name: string, sign: string}>} */
export const VERDICTS = {
  best: { name: pgettext("verdict on a move", "Best"), sign: "✓" },
  fine: { name: pgettext("verdict on a move", "Fine"), sign: "·" },
  mistake: { name: pgettext("verdict on a move", "Mistake"), sign: "?" },
  blunder: { name: pgettext("verdict on a move", "Blunder"), sign: "??" },
  unlucky: { name: pgettext("verdict on a move", "Unlucky"), sign: "×" },
  solver: { name: pgettext("verdict on a move", "Solver's move"), sign: "·" },
  undone: { name: "", sign: "" },
  inherited: { name: "", sign: "" },
  too_late: { name: pgettext("verdict on a move", "Already lost"), sign: "" },
};

/** @type {Record<Replay["status"], string>} */
export const ENDINGS = {
  playing: "",
  // Translators: the game was won.
  won: _("Won."),
  lost: _("No card can move."),
  resigned: "",
  expired: _("Then time ran out."),
};

/** @param {ReviewedMove} judged */
export function isError({ verdict }) {
  return verdict === "mistake" || verdict === "blunder";
}

/** The chance that a move really left, which is none once the game is proved lost. @param {ReviewedMove} judged */
export function chanceAfter(judged) {
  return judged.fate === "lost" || judged.fate === "locked" ? 0 : judged.chance;
}

/** @param {Label} label */
export function verdictTag(label) {
  return element("span", { class: `verdict ${label}` }, VERDICTS[label].name);
}

/** Cards and moves, which a browser must not translate. @param {string} text */
export function verbatim(text) {
  return element("span", { translate: "no" }, text);
}

/** @param {View} before @param {string} move */
export function moveInWords(before, move) {
  if (move.length > 2) return describeMove(before, move);
  const gaps = moveGaps(before, move);
  return byMove(move, {
    // Translators: a move in a replay, which may be the reader's or anyone's. Use a form that needs no person or gender.
    park: _("Parked the {rank} on pile {pile}.", gaps),
    play: _("Sent the {rank} home to {foundation}.", gaps),
    pilePlay: _("Sent the {rank} from pile {pile} home to {foundation}.", gaps),
  });
}

/** The plays from piles and the stock card, if any, that lead from one view to a later one. @param {View} before @param {View} after */
export function turnInWords(before, after) {
  const moves = after.moves.slice(before.moves.length);
  const plays = moves.filter((move) => move[0] !== STOCK);
  const placement = moves.find((move) => move[0] === STOCK);
  const sent =
    plays.length === 1
      ? _("Sent a parked {rank} home.", moveGaps(before, plays[0]))
      : ngettext("Sent {count} parked card home.", "Sent {count} parked cards home.", plays.length);
  const sentences = [plays.length ? sent : "", placement ? moveInWords(before, placement) : ""];
  return { sentences: sentences.filter(Boolean), placed: Boolean(placement), targets: moves.map((move) => move[1]) };
}
