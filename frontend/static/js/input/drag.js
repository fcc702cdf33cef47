import { closest, find, prefersStillness } from "../common/dom.js";
import { FOUNDATIONS } from "../engine/cards.js";

// A press that strays less than this many pixels is a tap.
const SLOP = 7;
const MARGIN = 4;
const LIFTED = " rotate(-3deg) scale(1.06)";

/**
 * Dragging by mouse, touch or pen.
 * @param {import("./hand.js").Hand} hand
 * @returns {() => boolean} whether the current click is only the end of a drag
 */
export function enableDragging(hand) {
  const { tableau } = hand;
  /** @type {{pointer: number, from: string, card: HTMLElement, x: number, y: number, moving: boolean} | null} */
  let drag = null;
  let dragged = false;

  tableau.root.addEventListener("pointerdown", (event) => {
    if (drag) return letGo(); // A second finger: the player is pinching.
    const from = closest(event, "[data-place]")?.dataset.place;
    if (!from || FOUNDATIONS.includes(from) || event.button !== 0 || !hand.active) return;
    const card = tableau.topCard(from);
    if (card && isOver(tableau.restingBox(from), event)) {
      drag = { pointer: event.pointerId, from, card, x: event.clientX, y: event.clientY, moving: false };
    }
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointer) return;
    if (tableau.topCard(drag.from) !== drag.card) return letGo();
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.moving) {
      if (Math.hypot(x, y) < SLOP) return;
      hand.decide();
      if (tableau.topCard(drag.from) !== drag.card) return letGo();
      drag.moving = true;
      tableau.settle(drag.card, null);
      drag.card.classList.add("dragged");
      hand.dragging = true;
      hand.hold(drag.from);
      hand.marker.select(null);
    }
    drag.card.style.transform = `translate(${x}px, ${y}px)${prefersStillness() ? "" : LIFTED}`;
    const option = hand.marker.optionAt(event.clientX, event.clientY);
    tableau.mark("under", option ? [] : [placeUnder(event)]);
    hand.marker.preview(option);
  });

  // Otherwise the browser takes a quick drag for a fling, and swallows the tap that follows it.
  const keepTouch = (/** @type {TouchEvent} */ event) => drag?.moving && event.cancelable && event.preventDefault();
  tableau.root.addEventListener("touchmove", keepTouch, { passive: false });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== drag?.pointer) return;
    const { from, card, moving } = drag;
    if (moving) {
      dragged = true;
      const to = placeUnder(event);
      const option = hand.marker.optionAt(event.clientX, event.clientY);
      const inHand = hand.held === from && tableau.topCard(from) === card;
      if (option && inHand) hand.dropOn(option);
      else if (!to) hand.hold("");
      // Let go over its own place, the card stays picked up: that was an unsteady tap.
      else if (to !== from && inHand) hand.moveTo(to);
    }
    letGo();
  });
  addEventListener("pointercancel", (event) => event.pointerId === drag?.pointer && letGo());
  for (const start of ["pointerdown", "keydown"]) addEventListener(start, () => (dragged = false), true);

  function letGo() {
    if (drag?.card.matches(".dragged")) tableau.settle(drag.card, drag.card.getBoundingClientRect());
    if (drag?.moving) {
      hand.dragging = false;
      hand.refresh();
      tableau.mark("under", []);
    }
    drag = null;
  }

  /** @param {PointerEvent} event */
  function placeUnder(event) {
    const home = hand.chips.home && isOver(find(".chip.home").getBoundingClientRect(), event);
    return home ? String(hand.chips.home) : tableau.places.find((name) => isOver(tableau.place(name).getBoundingClientRect(), event)) ?? "";
  }

  return () => {
    const was = dragged;
    dragged = false;
    return was;
  };
}

/** @param {DOMRect} box @param {PointerEvent} event */
function isOver({ left, right, top, bottom }, { clientX: x, clientY: y }) {
  return x >= left - MARGIN && x <= right + MARGIN && y >= top - MARGIN && y <= bottom + MARGIN;
}
