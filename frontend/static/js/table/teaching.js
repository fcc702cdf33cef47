// Until a player's first win, the coach says each idea once, on the turn when it first matters.

import { preference, setPreference } from "../common/preferences.js";
import { FOUNDATIONS, PILES, STOCK, cardAt, neededBy, placeName, rankName } from "../engine/cards.js";
import { kingsPile } from "../engine/chips.js";

/**
 * @typedef {{view: View, marks: Marks, card: string, chips: import("../input/chips.js").Chips, played: string[], star: Chip | null}} Turn
 * @type {Record<string, (turn: Turn) => unknown>} each gives its sentence if it applies; the most urgent come first
 */
const IDEAS = {
  home: ({ chips, card }) => chips.home && `+${chips.home} needs this ${card}: see its white box. Tap Home.`,
  park: ({ star, card, view }) => star && !needs(view) && `No foundation needs this ${card} yet. Tap the star to park it on a pile.`,
  kings: ({ star, view }) => view.turned === "K" && star?.pile === kingsPile(view) && `Kings go home last, so ${placeName(PILES[view.piles.length - 1])} is kept for them.`,
  taken: ({ star, view, card }) => star && needs(view) && `A parked ${card} is marked for +${needs(view)} already. Park this one.`,
  mark: ({ star, view, card }) => star && view.piles.some(Boolean) && `Each chip shows a mark: this ${card} will wait for +${star.mark}.`,
  played: ({ played }) => played.length && "Parked cards go home by themselves when their turn comes.",
  gap: ({ star }) => star && star.gap !== null && "The star has the smallest gap: those two cards go home at about the same time.",
  noFit: ({ star, chips }) => star && chips.all.includes(null) && "On a “no fit” pile, this card would trap one that must go home first.",
  kingsOut: ({ view }) => kingsPile(view) === null && `All four kings are out, so ${placeName(PILES[view.piles.length - 1])} is free.`,
};

/** The sentence for this turn, or "". @param {import("./table.js").Table} table @param {import("../input/chips.js").Chips} chips */
export function lessonFor({ session, keeper }, chips) {
  const { view, marks } = session.table;
  if (!view.turned || chips.waiting) return "";
  const kept = JSON.parse(preference("taught"));
  /** The turn on which each idea was said. @type {Record<string, number>} */
  const said = kept?.game === session.state.game ? kept.said : {};
  const turn = { view, marks, card: rankName(cardAt(view, STOCK)), chips, played: keeper.played, star: chips.home ? null : chips.star };
  const current = Object.keys(said).find((name) => said[name] === view.seen.length);
  const idea = current ?? Object.keys(IDEAS).find((name) => !(name in said) && IDEAS[name](turn));
  if (idea && !current) setPreference("taught", JSON.stringify({ game: session.state.game, said: { ...said, [idea]: view.seen.length } }));
  return String((idea && IDEAS[idea](turn)) || "");
}

/** A foundation that needs the turned card. @param {View} view */
function needs(view) {
  return FOUNDATIONS.find((name) => neededBy(view, name) === view.turned);
}
