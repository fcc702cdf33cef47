// Until a player's first win, the coach says each idea once, on the turn when it first matters.

import { preference, setPreference } from "../common/preferences.js";
import { FOUNDATIONS, PILES, RANKS, SEQUENCES, STOCK, cardAt, neededBy, placeName, rankName } from "../engine/cards.js";
import { isReserved, kingsPile } from "../engine/chips.js";
import { isClaimed } from "../engine/marks.js";

// Cards turned, by when the urgent ideas have been said.
const MIDDLE_GAME = 24;

/**
 * @typedef {{view: View, marks: Marks, card: string, chips: import("../input/chips.js").Chips, played: Played[], star: Chip | null}} Turn
 * @typedef {import("./keeper.js").Played} Played
 * @type {Record<string, (turn: Turn) => unknown>} each gives its sentence if it applies; the most urgent come first
 */
const IDEAS = {
  home: ({ chips, card }) => chips.home && `+${chips.home} needs this ${card}: see its white box. Tap Home.`,
  park: ({ star, card, view }) => star && !needs(view) && `No foundation needs this ${card} yet. Tap the starred chip to park it for +${star.mark}.`,
  kings: ({ star, view }) => view.turned === "K" && star?.pile === kingsPile(view) && `Kings go home last, so ${placeName(PILES[view.piles.length - 1])} is kept for them.`,
  taken: ({ star, view, card }) => star && needs(view) && `A parked ${card} is marked for +${needs(view)} already. Park this one.`,
  early: ({ played }) => {
    const early = played.find(({ mark, step }) => mark && mark !== step);
    return early && `The parked ${rankName(early.rank)} went home by itself: +${early.step} needed it before +${early.mark}.`;
  },
  played: ({ played }) => played.length && "Parked cards go home by themselves.",
  gap: (turn) => showsGap(turn) && "A small gap means that two cards go home close together.",
  star: (turn) => showsGap(turn) && "The star takes an empty pile, or else the smallest gap.",
  noFit: ({ star, chips }) => star && chips.all.includes(null) && "“No fit” means that this card would trap another.",
  round: ({ chips, view, card }) => chips.home && goesRound(view, chips.home) && `Counting goes round past the king, so +${chips.home} needs this ${card}.`,
  tie: (turn) => turn.star?.gap !== null && rivals(turn).some((chip) => chip.gap === turn.star?.gap) && "The gaps tie, so you choose.",
  claimed: ({ view, marks }) => FOUNDATIONS.some((name) => isClaimed(view, marks, name)) && "A coloured box waits for a parked card.",
  planner: ({ view }) => view.seen.length > MIDDLE_GAME && "The grid button shows every foundation's order.",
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

/** The other chips that the star was chosen from. @param {Turn} turn */
function rivals({ view, chips, star }) {
  if (!star || view.turned === "K") return [];
  return chips.all.flatMap((chip) => (chip && chip.pile !== star.pile && !isReserved(view, chip.pile) ? [chip] : []));
}

/** @param {Turn} turn */
function showsGap(turn) {
  return rivals(turn).some((chip) => chip.gap !== null);
}

/** Whether the turned card is lower than the one that it follows. @param {View} view @param {number} step */
function goesRound(view, step) {
  return RANKS.indexOf(cardAt(view, STOCK)) < RANKS.indexOf(SEQUENCES[step - 1][view.foundations[step - 1] - 1]);
}
