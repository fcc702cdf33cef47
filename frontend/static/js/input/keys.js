import { isDialogOpen } from "../common/dialogs.js";
import { closest } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { isOn } from "../common/preferences.js";
import { FOUNDATIONS, PILES, STOCK } from "../engine/cards.js";
import { dueMoves } from "../engine/marks.js";
import { whyNoPile } from "../engine/rules.js";
import { describePlace } from "../tableau/speech.js";
import { TOO_QUICK } from "./taps.js";

// The same key again within this time is a bounce, not a decision about a new card.
const BOUNCE_MS = 300;
const ASIDE_WEIGHT = 3;
// For +1 to +4. The digits themselves play to the foundations.
const MARK_KEYS = ["j", "k", "l", "m"];

/** Arrows and Enter, and the one-key shortcuts. @param {import("./hand.js").Hand} hand */
export function enableKeys(hand) {
  const { tableau, player } = hand;
  let previous = { key: "", at: 0 };

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    const focused = closest(event, "[data-place]")?.dataset.place;
    const key = shortcutOf(event);
    const bounced = key === previous.key && event.timeStamp - previous.at < BOUNCE_MS;
    previous = { key, at: event.timeStamp };

    if (!["Enter", " ", "Escape"].includes(key)) hand.decide();
    if (key.startsWith("Arrow")) {
      event.preventDefault();
      tableau.place(focused ? neighbour(tableau, focused, key) : STOCK).focus();
    } else if (focused && (key === "Enter" || key === " ")) {
      event.preventDefault();
      if (!event.repeat) hand.tap(focused, event.timeStamp);
    } else if (key === "Escape") {
      if (hand.held) hand.hold("");
      else player.escape?.();
    } else if (!event.repeat && (isOn("shortcuts") || key === "?")) {
      if (player.shortcuts?.[key]) {
        event.preventDefault();
        player.shortcuts[key]();
      } else if (key === "r") hand.readTable();
      else if (hand.active) placeKey(key, event.shiftKey, bounced);
    }
  });

  /** @param {string} key @param {boolean} shifted @param {boolean} bounced */
  function placeKey(key, shifted, bounced) {
    if (key === STOCK) return hand.pickUp(STOCK);
    if (MARK_KEYS.includes(key)) return hand.marker.choose(MARK_KEYS.indexOf(key) + 1);
    if (whyNoPile(hand.view, key)) return player.messages.complain(whyNoPile(hand.view, key));
    const stockIsSpent = !hand.view.turned && !hand.view.stock;
    if (PILES.includes(key) && (shifted || stockIsSpent)) {
      if (hand.held === key && hand.marker.selected) return hand.marker.step(-1);
      hand.pickUp(key);
      return player.messages.announce(describePlace(hand.view, key, tableau.marks));
    }
    if (!PILES.includes(key) && !FOUNDATIONS.includes(key)) return;

    const fitting = player.legal().filter((move) => move.length === 2 && move[1] === key);
    const due = dueMoves(hand.view, tableau.marks).find((move) => move[1] === key);
    const from = PILES.includes(key) ? STOCK : hand.held || (due ?? fitting[0])?.[0] || STOCK;
    if (from === STOCK && bounced) return player.messages.tell(TOO_QUICK);
    hand.hold(from);
    if (hand.held) hand.moveTo(key);
    else if (stockIsSpent) player.messages.complain(`${_("No pile offers that card.")} ${describePlace(hand.view, key)}`);
  }
}

/**
 * The nearest place in an arrow's direction, wherever the layout has put it.
 * @param {import("../tableau/tableau.js").Tableau} tableau
 * @param {string} place
 * @param {string} arrow
 */
function neighbour(tableau, place, arrow) {
  const box = (/** @type {string} */ name) => tableau.place(name).getBoundingClientRect();
  const from = box(place);
  const distance = (/** @type {string} */ name) => {
    const to = box(name);
    const gaps = { ArrowLeft: from.left - to.right, ArrowRight: to.left - from.right, ArrowUp: from.top - to.bottom };
    const ahead = gaps[/** @type {keyof typeof gaps} */ (arrow)] ?? to.top - from.bottom;
    const isSideways = arrow === "ArrowLeft" || arrow === "ArrowRight";
    const aside = isSideways ? Math.max(0, to.top - from.bottom, from.top - to.bottom) : Math.abs(to.left - from.left);
    return ahead < 0 ? Infinity : ahead + ASIDE_WEIGHT * aside;
  };
  const others = tableau.places.filter((name) => distance(name) < Infinity);
  return others.sort((first, second) => distance(first) - distance(second))[0] ?? place;
}

/**
 * The shortcut that a key means on any layout: a lower-case Latin letter, a digit or a key's name.
 * A Latin letter is what it says, so that Dvorak's keys keep their names. Any other key counts by
 * its place on the keyboard.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function shortcutOf({ key, code, shiftKey }) {
  if (/^[a-z\d? ]$/i.test(key)) return key.toLowerCase();
  if (/^[A-Z][A-Za-z\d]+$/.test(key) && !["Dead", "Process", "Unidentified"].includes(key)) return key;
  if (code === "Slash" && shiftKey) return "?";
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  // Punctuation on a letter's key, as on Dvorak, is not that letter.
  return code.startsWith("Key") && !/^[!-~]$/.test(key) ? code.slice(-1).toLowerCase() : key;
}
