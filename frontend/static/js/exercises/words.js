import { STOCK, aRank, cardAt, placeName, rankName, shortName } from "../engine/cards.js";
import { chipsFor } from "../engine/chips.js";
import { percent } from "../tableau/speech.js";

/** @param {View} view @param {string} place */
function cardOf(view, place) {
  const rank = rankName(cardAt(view, place));
  return place === STOCK ? `the turned ${rank}` : `the ${rank} from ${placeName(place)}`;
}

/** What a puzzle asks. @param {Puzzle} puzzle */
export function question({ view, marks, played, change_marks: changeMarks, plays_added: added }) {
  const hasArrows = chipsFor(view, marks).some((chip) => chip?.changes.length);
  const hint = changeMarks && !hasArrows ? " Look past the chips: a mark is in the way." : "";
  if (played) {
    const origin = played[0] === STOCK ? "" : ` from ${placeName(played[0])}`;
    const ahead = added ? ` We have sent ${added === 1 ? "a card" : `${added} cards`} home for you.` : "";
    return `In your game you put the ${rankName(cardAt(view, played[0]))}${origin} on ${shortName(played[1])}.${ahead} Find a better move.${hint}`;
  }
  const arrows = hasArrows ? " A chip with ⇄ changes another card's mark." : "";
  return `You have turned ${aRank(view.turned ?? "")}. Find the best move.${hint || arrows || " The chips can mislead."}`;
}

/** The other right moves. @param {View} view @param {PuzzleVerdict} verdict */
export function alternatives(view, { accepted, better }) {
  const others = accepted.filter((move) => move !== better.move);
  // After a move of another card, a bare place would be read as that card's.
  const isOneCard = others.every(([from]) => from === better.move[0]);
  const named = others.map(([from, to]) => (isOneCard ? shortName(to) : `${cardOf(view, from)} to ${shortName(to)}`));
  return named.length ? ` Just as good: ${named.join(", ")}.` : "";
}

/** @param {string} move */
export function whyNot([from, to]) {
  return `Why not ${from === STOCK ? "" : `${from.toUpperCase()} to `}${shortName(to)}?`;
}

/** With no cause to draw, the reason is about the better move, so the odds go before it. @param {PuzzleVerdict} verdict */
export function flaw({ worse, better }) {
  const fall = worse.chance ? `The chance of winning falls from ${percent(better.chance)} to ${percent(worse.chance)}.` : odds(worse);
  return worse.cards.length ? `${worse.reason} ${fall}` : `${fall} ${worse.reason}`;
}

/** @param {ExplainedMove} explained */
export function odds({ chance }) {
  return chance ? `Strong play wins ${percent(chance)} from here.` : "No play wins from here.";
}
