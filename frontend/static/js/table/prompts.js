// What there is to say about a position in play, most urgent first.

import { FOUNDATIONS, STOCK, cardAt, placeName, rankName } from "../cards.js";
import { cardMoves, finishingLine } from "../rules.js";

// Cards turned, after which a player who has made no mark is left in peace.
const TIP_UNTIL = 10;

/**
 * @typedef {import("./messages.js").Offer} Offer
 * @typedef {{text: string, tone: import("./messages.js").Tone, offers?: Offer[], aside?: string}} Prompt
 * @param {import("./table.js").Table} table
 * @returns {Prompt}
 */
export function promptFor(table) {
  const { session, locks, hints, tableau, hand, objection } = table;
  const { view, settled, state } = session;
  const { lock } = locks;
  const undo = { label: "Undo", run: () => table.undo() };
  const goBack = lock?.may_go_back ? [{ label: "Go back", run: () => table.goBack() }] : [];

  if (objection) {
    const offers = [
      { label: "Think again", run: () => table.setObjection(null), primary: true },
      { label: "Show me", run: () => hints.ask() },
      { label: "Play it", run: () => session.play(objection.move, objection.mark) },
    ];
    const card = rankName(cardAt(view, objection.move[0]));
    return { text: `Wait: the ${card} to ${shortName(objection.move[1])}?`, aside: objection.reason, tone: "problem", offers };
  }
  if (hints.shown) return { ...hints.say(hints.shown), tone: "advice" };
  if (settled && finishingLine(view)) {
    return { text: "The rest plays out.", tone: "plain", offers: [{ label: "Finish", run: () => table.finish(), primary: true }] };
  }
  if (settled && !cardMoves(view).length) {
    const end = { label: "End game", run: () => session.play("resign"), primary: true };
    return { text: "No card can move.", tone: "plain", offers: [...(session.legal().includes("undo") ? [undo] : []), end] };
  }
  if (lock && locks.accepted) return { text: "Locked: playing for points.", tone: "calm", offers: goBack };
  if (lock) {
    const wayOut = (lock.undo_helps ? [undo] : goBack).map((offer) => ({ ...offer, primary: true }));
    const playOn = { label: "Play on", run: () => table.playOn() };
    const end = { label: "End game", run: () => table.resign() };
    return { text: "No win is left.", aside: lock.reason, tone: "problem", offers: [...wayOut, playOn, end] };
  }
  if (tableau.clash) return { text: tableau.clash.line, tone: "problem" };
  if (hand?.held === STOCK && hand.marker.nothingFits && !cardMoves(view).some((move) => move[0] === STOCK && FOUNDATIONS.includes(move[1]))) {
    return { text: "No mark fits. Put it back, tap a parked card and give it another job.", tone: "calm" };
  }
  if (hand?.held === STOCK && state.marks_v < 2 && view.seen.length <= TIP_UNTIL) {
    return { text: "Park it on a colour to mark which foundation it is for.", tone: "calm" };
  }
  return { text: view.moves.length ? "" : "Drag the turned card to a foundation or a pile, or tap it and then its place.", tone: "calm" };
}

/** @param {string} place */
function shortName(place) {
  return FOUNDATIONS.includes(place) ? `+${place}` : placeName(place);
}
