// What there is to say about a position in play, most urgent first.

import { preference, setPreference } from "../common/preferences.js";
import { FOUNDATIONS, PILES, RANKS, SEQUENCES, STOCK, cardAt, neededBy, placeName, rankName, shortName } from "../engine/cards.js";
import { isReserved, kingsPile } from "../engine/chips.js";
import { isClaimed } from "../engine/marks.js";
import { cardMoves, finishingLine } from "../engine/rules.js";
import { describeChanges } from "../tableau/speech.js";

// Cards turned, after which a player who has made no mark is left in peace.
const TIP_UNTIL = 10;

/**
 * @typedef {{text: string, tone: Tone, offers?: Offer[], aside?: string}} Prompt
 * @param {import("./table.js").Table} table
 * @returns {Prompt}
 */
export function promptFor(table) {
  const { session, hints, objection } = table;
  if (session.isResigning) return { text: "Ending the game…", tone: "calm" };
  if (objection) {
    const offers = [
      { label: "Think again", run: () => table.setObjection(null), primary: true },
      { label: "Show me", run: () => hints.ask() },
      { label: "Play it", run: () => table.insist() },
    ];
    const [from, to] = objection.move;
    const rank = rankName(cardAt(session.view, from));
    const card = from === STOCK ? `the turned ${rank}` : `the ${rank} on top of ${placeName(from)}`;
    return { text: `Wait: ${card} to ${shortName(to)}?`, aside: `${objection.reason} ${objection.instead}`.trim(), tone: "problem", offers };
  }
  const ending = endingPrompt(table);
  const close = { label: "Close the hint", sign: "×", run: () => table.closeHint() };
  if (hints.advisesUndo) return { text: "Undo is the best move. This hint is free.", tone: "advice", offers: [...(ending?.offers ?? []), close] };
  if (hints.shown) {
    const { text, aside, offers } = hints.say(hints.shown);
    return { text, aside, tone: "advice", offers: [...(ending?.offers?.length ? ending.offers : offers), close] };
  }
  if (session.awaitsHint) return { text: "Thinking…", tone: "calm", offers: ending?.offers };
  const toTry = moveToTry(session);
  if (toTry) return { text: `This time, try the ${rankName(cardAt(session.view, toTry[0]))} on ${shortName(toTry[1])}.`, tone: "advice" };
  return ending ?? markingPrompt(table);
}

/**
 * What the end screen advised, until the first move of the second try.
 * @param {import("./session.js").Session} session
 */
export function moveToTry({ state, view, settled }) {
  const move = new URLSearchParams(location.search).get("try") ?? "";
  return !state.v && settled && cardMoves(view).includes(move) ? move : "";
}

/**
 * After a warning, the advisor's favourite may be some other, harmless move. The coach keeps to what it said.
 * @param {Hint} hint @param {Objection | null} objection @returns {Hint}
 */
export function inLineWith(hint, objection) {
  if (!objection || objection.better === hint.move) return hint;
  const { better: move, instead, reason, cards } = objection;
  return { ...hint, move, reason: instead || reason, cards, mark: null, marks: hint.marks.map((row) => row.map(() => null)) };
}

/**
 * For a game that plays out, is stuck or is locked. Its main offer never gives up a win.
 * @param {import("./table.js").Table} table
 * @returns {Prompt | null}
 */
function endingPrompt(table) {
  const { session, locks } = table;
  const { view, settled } = session;
  const line = finishingLine(view);
  if (line?.length === 0) return { text: "All cards are home. Saving your win…", tone: "calm" };
  if (line) {
    const finish = { label: "Finish", run: () => table.finish(), primary: true };
    return settled && !table.keeper.next ? { text: "The rest plays out.", tone: "plain", offers: [finish] } : null;
  }
  const { lock, undosToFree } = locks;
  const isStuck = settled && !cardMoves(view).length;
  const undo = { label: "Undo", run: () => table.undo(undosToFree || 1), primary: undosToFree > 0 };
  const playOn = { label: "Play on", run: () => table.playOn() };
  const end = { label: "End game", run: () => table.resign() };

  if (undosToFree) {
    if (isStuck) return { text: "No card can move, but Undo can still win.", tone: "plain", offers: [undo, end] };
    const text = view.turned ? "Locked. Undo frees the piles, until you place the turned card." : "Locked, but Undo can still win.";
    return locks.accepted ? { text, tone: "calm", offers: [undo] } : { text, aside: lock?.reason, tone: "problem", offers: [undo, playOn, end] };
  }
  if (isStuck) {
    const endAtOnce = { ...end, run: () => session.play("resign"), primary: true };
    return { text: "No card can move.", tone: "plain", offers: [...(session.legal().includes("undo") ? [undo] : []), endAtOnce] };
  }
  if (!lock) return null;
  const goBack = lock.may_go_back ? [{ label: "Go back", run: () => table.goBack(), primary: !locks.accepted }] : [];
  if (locks.accepted) return { text: "Locked: playing for points.", tone: "calm", offers: goBack };
  return { text: "No win is left.", aside: lock.reason, tone: "problem", offers: [...goBack, playOn, end] };
}

/** @param {import("./table.js").Table} table @returns {Prompt} */
function markingPrompt(table) {
  const { tableau, hand, marking } = table;
  if (tableau.clash) return { text: tableau.clash.line, tone: "problem" };
  if (hand && marking === "chips") return chipsPrompt(table, hand);
  const { view, state } = table.session;
  const isMarking = marking === "hand" && hand?.held === STOCK;
  if (isMarking && hand.marker.nothingFits && !cardMoves(view).some((move) => move[0] === STOCK && FOUNDATIONS.includes(move[1]))) {
    return { text: "No mark fits. Put it back, tap a parked card and change its mark.", tone: "calm" };
  }
  if (isMarking && state.marks_v < 2 && view.seen.length <= TIP_UNTIL) {
    return { text: "Park it on a colour to mark which foundation it is for.", tone: "calm" };
  }
  const isNew = !view.moves.length || table.markingChosenAt === state.v;
  return { text: isNew ? "Drag the turned card to a foundation or a pile, or tap it and then its place." : "", tone: "calm" };
}

/** @param {import("./table.js").Table} table @param {import("../input/hand.js").Hand} hand @returns {Prompt} */
function chipsPrompt(table, { chips, held, dragging }) {
  const { view } = table.session;
  const { home, star, all, waiting } = chips;
  if (held === STOCK && !dragging) return { text: "Choose a mark yourself, or tap the card again to see the chips.", tone: "calm" };
  if (all.length && !waiting && !home) {
    if (!star) return { text: "Nothing fits. Park it anywhere, and the table will look for new marks.", tone: "plain" };
    if (star.changes.length) return { text: "The star fits only with a change.", aside: describeChanges(view, star.changes), tone: "plain" };
  }
  if (table.keeper.news) return { text: table.keeper.news, tone: "plain" };
  const lesson = table.teaching ? lessonFor(table, chips) : "";
  if (lesson) return { text: lesson, tone: "advice" };
  return { text: view.moves.length ? "" : home ? "Tap Home to play the card." : "Tap a chip to park the card. The star is the nearest.", tone: "calm" };
}

// Until a player's first win, the coach says each idea once, on the turn when it first matters.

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
function lessonFor({ session, keeper }, chips) {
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
