// Pencil marks and their clashes, worked out in the page so that they show before a card is dropped.

import { _, listed, ngettext, pgettext } from "../common/gettext.js";
import { FOUNDATIONS, PILES, SEQUENCES, STOCK, cardAt, neededBy, pilesOf, placeSign, rankName } from "./cards.js";

export const STEPS = [1, 2, 3, 4];

/** @typedef {{card: Card, rank: string, mark: number, place: number}} Claim */
/** @typedef {{cards: Card[], line: string}} Clash */

/** Which stock cards lie on each of these places, by the order of turning. @param {View} view */
export function cardNumbers(view, places = pilesOf(view)) {
  /** @type {Record<string, number[]>} */
  const stacks = Object.fromEntries([...FOUNDATIONS, ...PILES].map((place) => [place, []]));
  let turned = 0;
  for (const [from, to] of view.moves) stacks[to].push(from === STOCK ? turned++ : Number(stacks[from].pop()));
  return places.map((place) => stacks[place]);
}

/** @param {View} view @param {Mark[]} byCard by the order of turning @returns {Marks} */
export function onPiles(view, byCard) {
  return cardNumbers(view).map((pile) => pile.map((number) => byCard[number] ?? null));
}

/** The marks of a replay once so many moves are made. @param {View} view @param {MarkChange[]} log @param {number} made */
export function marksAfter(view, log, made) {
  /** @type {Mark[]} */
  const byCard = [];
  for (const [after, card, mark] of log) if (after <= made) byCard[card] = mark;
  return onPiles(view, byCard);
}

/** @param {Marks} marks @param {Card} card @param {Mark} mark */
export function withMark(marks, [pile, depth], mark) {
  const changed = marks.map((row) => [...row]);
  changed[pile][depth] = mark;
  return changed;
}

/** @param {Marks} marks @param {Changes} changes */
export function withChanges(marks, changes) {
  return changes.reduce((so, [card, mark]) => withMark(so, card, mark), marks);
}

/** Where a plan has other marks. @param {Marks} marks @param {Marks} plan @returns {Changes} */
export function changesTo(marks, plan) {
  return marks.flatMap((row, pile) =>
    row.flatMap((mark, depth) => (plan[pile]?.[depth] && plan[pile][depth] !== mark ? [/** @type {[Card, Mark]} */ ([[pile, depth], plan[pile][depth]])] : [])),
  );
}

/** Whether a foundation has yet to get this rank. @param {View} view @param {string} rank @param {number} mark */
export function isOpen(view, rank, mark) {
  return SEQUENCES[mark - 1].indexOf(rank) >= view.foundations[mark - 1];
}

/** Whether a parked card is marked for the place that a foundation needs next. @param {View} view @param {Marks} marks @param {string} foundation */
export function isClaimed(view, marks, foundation) {
  return view.piles.some((ranks, pile) => marks[pile].some((mark, depth) => mark === Number(foundation) && ranks[depth] === neededBy(view, foundation)));
}

/** The plays of marked cards whose turn has come. @param {View} view @param {Marks} marks */
export function dueMoves(view, marks) {
  return pilesOf(view).flatMap((pile, index) => {
    const mark = marks[index].at(-1);
    return mark && cardAt(view, pile) === neededBy(view, String(mark)) ? [pile + mark] : [];
  });
}

/** Every card in a clash, as the engine lists them. @param {View} view @param {Marks} marks */
export function clashes(view, marks) {
  const claims = claimsOf(view, marks);
  return claims.filter((claim) => clashAt(view, claims, claim)).map(({ card }) => card);
}

/** The clash with the fewest cards, which is the easiest to see. @param {View} view @param {Marks} marks */
export function plainestClash(view, marks) {
  const claims = claimsOf(view, marks);
  const found = claims.flatMap((claim) => clashAt(view, claims, claim) ?? []);
  return found.sort((first, second) => first.cards.length - second.cards.length).at(0) ?? null;
}

/**
 * The clash that a card would be in with this mark. One above a pile's top is the turned card, parked there.
 * @param {View} view @param {Marks} marks @param {Card} card @param {number} mark
 */
export function clashIfMarked(view, marks, card, mark) {
  const piles = view.piles.map((ranks, pile) => (pile === card[0] && ranks.length === card[1] ? ranks + view.turned : ranks));
  const parked = { ...view, piles };
  const claims = claimsOf(parked, withMark(marks, card, mark));
  return clashAt(parked, claims, claims.filter((claim) => String(claim.card) === String(card))[0]);
}

/** @param {View} view @param {Marks} marks @returns {Claim[]} */
function claimsOf(view, marks) {
  return marks.flatMap((row, pile) =>
    row.flatMap((mark, depth) => {
      const rank = view.piles[pile][depth];
      return mark ? [{ card: /** @type {Card} */ ([pile, depth]), rank, mark, place: SEQUENCES[mark - 1].indexOf(rank) }] : [];
    }),
  );
}

/** @param {View} view @param {Claim[]} claims @param {Claim} claim @returns {Clash | null} */
function clashAt(view, claims, claim) {
  const { card, rank, mark } = claim;
  const foundation = placeSign(mark);
  if (!isOpen(view, rank, mark)) {
    const gaps = { ...cardGaps(view, card), foundation, same_rank: rankName(rank) };
    return { cards: [card], line: _("The {rank} on pile {pile} is marked {foundation}, which has its {same_rank} already.", gaps) };
  }
  const rival = claims.find((other) => other !== claim && other.mark === mark && other.rank === rank);
  if (rival) {
    const gaps = { ...cardGaps(view, rival.card), foundation };
    return { cards: [card, rival.card], line: _("The {rank} on pile {pile} is marked {foundation} too. Only one can go there.", gaps) };
  }
  const ring = shortestRing(claims.filter((other) => isOpen(view, other.rank, other.mark)), claim);
  if (!ring) return null;
  return {
    cards: ring.map((each) => each.card),
    // Most rings are only counted, and a list needs `Intl`.
    get line() {
      return ringInWords(view, ring);
    },
  };
}

/** @param {View} view @param {Claim[]} ring */
function ringInWords(view, ring) {
  const at = ring.findIndex((each, index) => covers(each, ring[(index || ring.length) - 1]));
  const [upper, lower] = [ring[at], ring[(at || ring.length) - 1]];
  const others = PILES.filter((_name, pile) => pile !== upper.card[0] && ring.some((each) => each.card[0] === pile));
  const gaps = { ...cardGaps(view, upper.card), lower_rank: copyName(view, lower.card) };
  if (!others.length) return _("The {rank} on pile {pile} waits for the {lower_rank} under it.", gaps);
  // Translators: the wait is indirect, by way of cards on other piles. {piles} is "B" or "B and C".
  return ngettext(
    "The {rank} on pile {pile} waits, through pile {piles}, for the {lower_rank} under it.",
    "The {rank} on pile {pile} waits, through piles {piles}, for the {lower_rank} under it.",
    others.length,
    { ...gaps, piles: listed(others.map(placeSign)) },
  );
}

/** From `start`, each waits for the next and the last for `start`. @param {Claim[]} claims @param {Claim} start */
function shortestRing(claims, start) {
  const chains = new Map([[start, [start]]]);
  for (const [claim, chain] of chains) {
    for (const next of claims) {
      if (!covers(next, claim) && !(next.mark === claim.mark && next.place < claim.place)) continue;
      if (next === start) return chain;
      if (!chains.has(next)) chains.set(next, [...chain, next]);
    }
  }
  return null;
}

/** @param {Claim} upper @param {Claim} lower */
function covers(upper, lower) {
  return upper.card[0] === lower.card[0] && upper.card[1] > lower.card[1];
}

/** For "the {rank} on pile {pile}". The rank is "second 9" where that pile has more than one. @param {View} view @param {Card} card */
export function cardGaps(view, card) {
  return { rank: copyName(view, card), pile: placeSign(PILES[card[0]]) };
}

/** Copies count in the order of parking: "upper" could mean either end of a fanned pile. @param {View} view @param {Card} card */
function copyName(view, [pile, depth]) {
  const ranks = [...view.piles[pile]];
  const depths = [...ranks.keys()].filter((each) => ranks[each] === ranks[depth]);
  const rank = rankName(ranks[depth]);
  if (depths.length === 1) return rank;
  return [
    // Translators: one of several equal cards on a pile, counted in the order of parking. It fills {rank} in other sentences, so it must need no case or gender: write something like "{rank} (no. 1)".
    pgettext("card in a sentence", "first {rank}", { rank }),
    pgettext("card in a sentence", "second {rank}", { rank }),
    pgettext("card in a sentence", "third {rank}", { rank }),
    pgettext("card in a sentence", "fourth {rank}", { rank }),
  ][depths.indexOf(depth)];
}
