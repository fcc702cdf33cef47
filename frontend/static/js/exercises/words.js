import { _, isolated, ngettext, pgettext } from "../common/gettext.js";
import { PILES, byMove, moveGaps, placeSign, rankAlone } from "../engine/cards.js";
import { chipsFor } from "../engine/chips.js";
import { percent } from "../tableau/speech.js";

/** What a puzzle asks. @param {Puzzle} puzzle */
export function question({ view, marks, played, change_marks: changeMarks, plays_added: added }) {
  const hasArrows = chipsFor(view, marks).some((chip) => chip?.changes.length);
  const hint = changeMarks && !hasArrows ? _("Look past the chips: a mark is in the way.") : "";
  if (played) {
    const ahead = added ? ngettext("We have sent {count} card home for you.", "We have sent {count} cards home for you.", added) : "";
    return [reminderOf(view, played), ahead, _("Find a better move."), hint].filter(Boolean).join(" ");
  }
  const task = _("Turned card: {card}.", { card: rankAlone(view.turned ?? "") });
  const warning = hasArrows ? _("A chip with ⇄ changes another card's mark.") : _("The chips can mislead.");
  return [task, _("Find the best move."), hint || warning].join(" ");
}

/** @param {View} view @param {string} move */
function reminderOf(view, move) {
  const gaps = moveGaps(view, move);
  return byMove(move, {
    park: _("In your game you put the {rank} on pile {pile}.", gaps),
    play: _("In your game you put the {rank} on {foundation}.", gaps),
    pilePlay: _("In your game you put the {rank} from pile {pile} on {foundation}.", gaps),
  });
}

/** The other right moves. @param {View} view @param {PuzzleVerdict} verdict */
export function alternatives(view, { accepted, better }) {
  const others = accepted.filter((move) => move !== better.move);
  // After a move of another card, a bare place would be read as that card's.
  const isOneCard = others.every(([from]) => from === better.move[0]);
  const moves = others.map((move) => (isOneCard ? placeAlone(move[1]) : moveAlone(view, move))).join(", ");
  // Translators: {moves} is a list of places or of moves, such as "pile B, +2".
  return moves ? ` ${_("Just as good: {moves}.", { moves })}` : "";
}

/** @param {string} place */
function placeAlone(place) {
  return PILES.includes(place) ? pgettext("in a list", "pile {pile}", { pile: placeSign(place) }) : isolated(placeSign(place));
}

/** @param {View} view @param {string} move */
function moveAlone(view, move) {
  const gaps = moveGaps(view, move);
  return byMove(move, {
    // Translators: a move in the list after "Just as good:".
    park: pgettext("in a list", "the turned {rank} to pile {pile}", gaps),
    play: pgettext("in a list", "the turned {rank} to {foundation}", gaps),
    pilePlay: pgettext("in a list", "the {rank} from pile {pile} to {foundation}", gaps),
  });
}

/** @param {View} view @param {string} move */
export function whyNot(view, move) {
  const gaps = moveGaps(view, move);
  return byMove(move, {
    // Translators: a small button that explains a worse move.
    park: _("Why not pile {pile}?", gaps),
    play: _("Why not {foundation}?", gaps),
    // Translators: a small button. {pile} is the letter of the pile that the card would leave.
    pilePlay: _("Why not {pile} to {foundation}?", gaps),
  });
}

/** With no cause to draw, the reason is about the better move, so the odds go before it. @param {PuzzleVerdict} verdict */
export function flaw({ worse, better }) {
  const gaps = { best_chance: percent(better.chance), chance: percent(worse.chance) };
  const fall = worse.chance ? _("The chance of winning falls from {best_chance} to {chance}.", gaps) : odds(worse);
  return worse.cards.length ? `${worse.reason} ${fall}` : `${fall} ${worse.reason}`;
}

/** @param {ExplainedMove} explained */
export function odds({ chance }) {
  // Translators: {chance} is a share of games, such as "62%".
  return chance ? _("Strong play wins {chance} from here.", { chance: percent(chance) }) : _("No play wins from here.");
}
