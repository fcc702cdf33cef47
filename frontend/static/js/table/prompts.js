// What there is to say about a position in play, most urgent first.

import { _, pgettext } from "../common/gettext.js";
import { preference, setPreference } from "../common/preferences.js";
import { FOUNDATIONS, PILES, RANKS, SEQUENCES, STOCK, byMove, cardAt, moveGaps, neededBy, placeSign, rankName } from "../engine/cards.js";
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
  if (session.isResigning) return { text: _("Ending the game…"), tone: "calm" };
  if (objection) {
    const offers = [
      // Translators: this, "Show me" and "Play it" answer the coach. The three buttons share one row on a phone.
      { label: _("Think again"), run: () => table.setObjection(null), primary: true },
      { label: _("Show me"), run: () => hints.ask() },
      // Translators: make the move in spite of the coach's warning.
      { label: _("Play it"), run: () => table.insist() },
    ];
    const gaps = moveGaps(session.view, objection.move);
    const text = byMove(objection.move, {
      // Translators: the coach queries a move that the player has just tried.
      park: _("Wait: the turned {rank} to pile {pile}?", gaps),
      play: _("Wait: the turned {rank} to {foundation}?", gaps),
      pilePlay: _("Wait: the {rank} on top of pile {pile} to {foundation}?", gaps),
    });
    return { text, aside: `${objection.reason} ${objection.instead}`.trim(), tone: "problem", offers };
  }
  const ending = endingPrompt(table);
  const close = { label: _("Close the hint"), sign: "×", run: () => table.closeHint() };
  if (hints.advisesUndo) return { text: _("Undo is the best move. This hint is free."), tone: "advice", offers: [...(ending?.offers ?? []), close] };
  if (hints.shown) {
    const { text, aside, offers } = hints.say(hints.shown);
    return { text, aside, tone: "advice", offers: [...(ending?.offers?.length ? ending.offers : offers), close] };
  }
  // Translators: the advisor is working out a hint.
  if (session.awaitsHint) return { text: _("Thinking…"), tone: "calm", offers: ending?.offers };
  const toTry = moveToTry(session);
  if (toTry) {
    const gaps = moveGaps(session.view, toTry);
    const text = PILES.includes(toTry[1]) ? _("This time, try the {rank} on pile {pile}.", gaps) : _("This time, try the {rank} on {foundation}.", gaps);
    return { text, tone: "advice" };
  }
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
  if (line?.length === 0) return { text: _("All cards are home. Saving your win…"), tone: "calm" };
  if (line) {
    const finish = { label: pgettext("send the last cards home", "Finish"), run: () => table.finish(), primary: true };
    // Translators: all the remaining cards can go home, with no choice left to make.
    return settled && !table.keeper.next ? { text: _("The rest plays out."), tone: "plain", offers: [finish] } : null;
  }
  const { lock, undosToFree } = locks;
  const isStuck = settled && !cardMoves(view).length;
  const undo = { label: _("Undo"), run: () => table.undo(undosToFree || 1), primary: undosToFree > 0 };
  // Translators: a button: go on playing for points, although the game cannot be won.
  const playOn = { label: _("Play on"), run: () => table.playOn() };
  const end = { label: _("End game"), run: () => table.resign() };

  if (undosToFree) {
    if (isStuck) return { text: _("No card can move, but Undo can still win."), tone: "plain", offers: [undo, end] };
    // Translators: the piles are locked: their cards block each other for good.
    const text = view.turned ? _("Locked. Undo frees the piles, until you place the turned card.") : _("Locked, but Undo can still win.");
    return locks.accepted ? { text, tone: "calm", offers: [undo] } : { text, aside: lock?.reason, tone: "problem", offers: [undo, playOn, end] };
  }
  if (isStuck) {
    const endAtOnce = { ...end, run: () => session.play("resign"), primary: true };
    return { text: _("No card can move."), tone: "plain", offers: [...(session.legal().includes("undo") ? [undo] : []), endAtOnce] };
  }
  if (!lock) return null;
  const goBack = lock.may_go_back ? [{ label: pgettext("to an earlier position", "Go back"), run: () => table.goBack(), primary: !locks.accepted }] : [];
  if (locks.accepted) return { text: _("Locked: playing for points."), tone: "calm", offers: goBack };
  return { text: _("No win is left."), aside: lock.reason, tone: "problem", offers: [...goBack, playOn, end] };
}

/** @param {import("./table.js").Table} table @returns {Prompt} */
function markingPrompt(table) {
  const { tableau, hand, marking } = table;
  if (tableau.clash) return { text: tableau.clash.line, tone: "problem" };
  if (hand && marking === "chips") return chipsPrompt(table, hand);
  const { view, state } = table.session;
  const isMarking = marking === "hand" && hand?.held === STOCK;
  if (isMarking && hand.marker.nothingFits && !cardMoves(view).some((move) => move[0] === STOCK && FOUNDATIONS.includes(move[1]))) {
    // Translators: "it" is the turned card, which the player has picked up.
    return { text: _("No mark fits. Put it back, tap a parked card and change its mark."), tone: "calm" };
  }
  if (isMarking && state.marks_v < 2 && view.seen.length <= TIP_UNTIL) {
    // Translators: "it" is the turned card. Each colour is a button under a pile.
    return { text: _("Park it on a colour to mark which foundation it is for."), tone: "calm" };
  }
  const isNew = !view.moves.length || table.markingChosenAt === state.v;
  return { text: isNew ? _("Drag the turned card to a foundation or a pile, or tap it and then its place.") : "", tone: "calm" };
}

/** @param {import("./table.js").Table} table @param {import("../input/hand.js").Hand} hand @returns {Prompt} */
function chipsPrompt(table, { chips, held, dragging }) {
  const { view } = table.session;
  const { home, star, all, waiting } = chips;
  if (held === STOCK && !dragging) return { text: _("Choose a mark yourself, or tap the card again to see the chips."), tone: "calm" };
  if (all.length && !waiting && !home) {
    // Translators: "it" is the turned card.
    if (!star) return { text: _("Nothing fits. Park it anywhere, and the table will look for new marks."), tone: "plain" };
    // Translators: the starred chip needs a change to another card's mark.
    if (star.changes.length) return { text: _("The star fits only with a change."), aside: describeChanges(view, star.changes), tone: "plain" };
  }
  if (table.keeper.news) return { text: table.keeper.news, tone: "plain" };
  const lesson = table.teaching ? lessonFor(table, chips) : "";
  if (lesson) return { text: lesson, tone: "advice" };
  // Translators: "Home" is the label of the chip that sends the turned card to a foundation.
  return { text: view.moves.length ? "" : home ? _("Tap Home to play the card.") : _("Tap a chip to park the card. The star is the nearest."), tone: "calm" };
}

// Until a player's first win, the coach says each idea once, on the turn when it first matters.

// Cards turned, by when the urgent ideas have been said.
const MIDDLE_GAME = 24;

/**
 * @typedef {{view: View, marks: Marks, rank: string, chips: import("../input/chips.js").Chips, played: Played[], star: Chip | null}} Turn
 * @typedef {import("./keeper.js").Played} Played
 * @type {Record<string, (turn: Turn) => unknown>} each gives its sentence if it applies; the most urgent come first
 */
const IDEAS = {
  home: ({ chips, rank }) => chips.home && _("{foundation} needs this {rank}: see its white box. Tap Home.", { rank, foundation: placeSign(chips.home) }),
  park: ({ star, rank, view }) =>
    star && !needs(view) && _("No foundation needs this {rank} yet. Tap the starred chip to park it for {foundation}.", { rank, foundation: placeSign(star.mark) }),
  kings: ({ star, view }) =>
    view.turned === "K" && star?.pile === kingsPile(view) && _("Kings go home last, so pile {pile} is kept for them.", { pile: placeSign(PILES[view.piles.length - 1]) }),
  taken: ({ star, view, rank }) =>
    star && needs(view) && _("A parked {rank} is marked for {foundation} already. Park this one.", { rank, foundation: `+${needs(view)}` }),
  early: ({ played }) => {
    const early = played.find(({ mark, step }) => mark && mark !== step);
    const gaps = early && { rank: rankName(early.rank), foundation: `+${early.step}`, marked_foundation: `+${early.mark}` };
    return gaps && _("The parked {rank} went home by itself: {foundation} needed it before {marked_foundation}.", gaps);
  },
  played: ({ played }) => played.length && _("Parked cards go home by themselves."),
  gap: (turn) => showsGap(turn) && _("A small gap means that two cards go home close together."),
  star: (turn) => showsGap(turn) && _("The star takes an empty pile, or else the smallest gap."),
  noFit: ({ star, chips }) => star && chips.all.includes(null) && _("“No fit” means that this card would trap another."),
  round: ({ chips, view, rank }) =>
    chips.home && goesRound(view, chips.home) && _("Counting goes round past the king, so {foundation} needs this {rank}.", { rank, foundation: placeSign(chips.home) }),
  tie: (turn) => turn.star?.gap !== null && rivals(turn).some((chip) => chip.gap === turn.star?.gap) && _("The gaps tie, so you choose."),
  claimed: ({ view, marks }) => FOUNDATIONS.some((name) => isClaimed(view, marks, name)) && _("A coloured box waits for a parked card."),
  planner: ({ view }) => view.seen.length > MIDDLE_GAME && _("The grid button shows every foundation's order."),
};

/** The sentence for this turn, or "". @param {import("./table.js").Table} table @param {import("../input/chips.js").Chips} chips */
function lessonFor({ session, keeper }, chips) {
  const { view, marks } = session.table;
  if (!view.turned || chips.waiting) return "";
  const kept = JSON.parse(preference("taught"));
  /** The turn on which each idea was said. @type {Record<string, number>} */
  const said = kept?.game === session.state.game ? kept.said : {};
  const turn = { view, marks, rank: rankName(cardAt(view, STOCK)), chips, played: keeper.played, star: chips.home ? null : chips.star };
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
