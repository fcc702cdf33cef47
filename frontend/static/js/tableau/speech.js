// The table in words, for screen readers and messages.

import { _, ngettext, pgettext } from "../common/gettext.js";
import { FOUNDATIONS, PILES, SEQUENCES, STOCK, byMove, moveGaps, neededBy, pilesOf, placeSign, rankAlone, rankName } from "../engine/cards.js";
import { UNKNOWN_GAP, isReserved } from "../engine/chips.js";
import { cardGaps, dueMoves } from "../engine/marks.js";

/** @param {View} view @param {string} place @param {Marks} [marks] */
export function describePlace(view, place, marks = []) {
  if (place === STOCK) return describeStock(view);
  if (PILES.includes(place)) return describePile(view, PILES.indexOf(place), marks);
  const gaps = { foundation: placeSign(place), card: rankAlone(neededBy(view, place)) };
  return gaps.card ? _("{foundation} needs: {card}.", gaps) : _("{foundation} is complete.", gaps);
}

/** @param {View} view */
function describeStock({ turned, next, stock }) {
  if (!turned) return stock ? _("Turning the next card.") : _("The stock is empty.");
  const gaps = { card: rankAlone(turned), next_card: rankAlone(next ?? "") };
  const shown = next ? _("Turned card: {card}, then {next_card}.", gaps) : _("Turned card: {card}.", gaps);
  // Translators: it counts cards.
  return `${shown} ${ngettext("{count} more in the stock.", "{count} more in the stock.", stock)}`;
}

/** @param {View} view @param {number} index @param {Marks} marks */
function describePile(view, index, marks) {
  const pile = placeSign(PILES[index]);
  const cards = Array.from(view.piles[index], rankAlone).map((card, depth) => {
    const mark = marks[index]?.[depth];
    // Translators: a parked card and its mark, in a list that is read aloud: "queen for +2".
    return mark ? _("{card} for {foundation}", { card, foundation: placeSign(mark) }) : card;
  });
  return cards.length ? _("Pile {pile}, from the top: {cards}.", { pile, cards: cards.reverse().join(", ") }) : _("Pile {pile} is empty.", { pile });
}

/** @param {View} view @param {string} foundation */
export function describeSequence(view, foundation) {
  const index = FOUNDATIONS.indexOf(foundation);
  const cards = Array.from(SEQUENCES[index].slice(view.foundations[index]), rankAlone).join(", ");
  return cards ? _("{foundation} still needs: {cards}.", { foundation: placeSign(foundation), cards }) : describePlace(view, foundation);
}

/** What a player needs in order to choose. @param {View} view @param {Marks} [marks] */
export function describeTurn(view, marks) {
  // Translators: the pile's top card can go home now.
  const due = marks ? dueMoves(view, marks).map((move) => _("Ready: pile {pile} to {foundation}.", moveGaps(view, move))) : [];
  const needs = FOUNDATIONS.map((place) => rankAlone(neededBy(view, place)) || pgettext("what a complete foundation needs", "nothing"));
  // Translators: the card that each of the four foundations takes next.
  return [describeStock(view), _("Needed: {cards}.", { cards: needs.join(", ") }), ...due].join(" ");
}

/** @param {View} view @param {number} pile @param {Chip | null} chip @param {boolean} isNearest */
export function describeChip(view, pile, chip, isNearest) {
  return [
    describeFit(placeSign(PILES[pile]), chip),
    // Translators: said of a pile.
    ...(isReserved(view, pile) ? [_("Kept for kings.")] : []),
    // Translators: said of the chip that has the star.
    ...(isNearest ? [_("Starred.")] : []),
    ...(chip?.changes.length ? [describeChanges(view, chip.changes)] : []),
  ].join(" ");
}

/** @param {string} pile @param {Chip | null} chip */
function describeFit(pile, chip) {
  if (!chip) return _("Pile {pile}: no fit.", { pile });
  const gaps = { pile, foundation: placeSign(chip.mark) };
  // Translators: a chip, read aloud. The card would be marked for {foundation}, and it is the pile that is empty.
  if (chip.gap === null) return _("Pile {pile}: {foundation}, empty.", gaps);
  if (chip.gap === UNKNOWN_GAP) return _("Pile {pile}: {foundation}, gap unknown.", gaps);
  return _("Pile {pile}: {foundation}, gap {gap}.", { ...gaps, gap: chip.gap });
}

/** @param {View} view @param {number} step */
export function describeHome(view, step) {
  // Translators: "Home" is the label of the chip that sends the turned card to a foundation.
  return _("Home: {foundation} takes the {rank}.", moveGaps(view, STOCK + step));
}

/** It suits a change that is on offer and one just made. @param {View} view @param {Changes} changes */
export function describeChanges(view, changes) {
  const ranks = changes.map(([[pile, depth]]) => view.piles[pile][depth]);
  const [[card, mark]] = changes;
  // Translators: it is the card's mark that changes.
  if (changes.length === 1) return _("The {rank} on pile {pile} changes to {foundation}.", { ...cardGaps(view, card), foundation: `+${mark}` });
  // Translators: two cards of one rank. {rank} is in the singular, such as 9 or Q.
  if (changes.length === 2 && ranks[0] === ranks[1]) return _("Two {rank}s change their marks.", { rank: rankName(ranks[0]) });
  return ngettext("{count} card changes its mark.", "{count} cards change their marks.", changes.length);
}

/** @param {View} view @param {Marks} [marks] */
export function describeTable(view, marks) {
  return [STOCK, ...FOUNDATIONS, ...pilesOf(view)].map((place) => describePlace(view, place, marks)).join(" ");
}

/** @param {View} before @param {string} move */
export function describeMove(before, move) {
  if (move === "undo") return _("Took back the last play.");
  // Translators: the player gave the game up.
  if (move === "resign") return _("Resigned.");
  const gaps = moveGaps(before, move);
  return byMove(move, {
    // Translators: a move just made, read aloud as briefly as in chess: "queen to pile B."
    park: _("{card} to pile {pile}.", gaps),
    play: _("{card} to {foundation}.", gaps),
    pilePlay: _("{card} from pile {pile} to {foundation}.", gaps),
  });
}

/** Only a certainty reads as 0% or 100%. @param {number} chance */
export function percent(chance) {
  const rounded = Math.round(chance * 100);
  const number = chance > 0 && rounded === 0 ? "<1" : chance < 1 && rounded === 100 ? ">99" : rounded;
  return _("{number}%", { number });
}
