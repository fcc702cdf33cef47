// A win, played out on the table: the cards leave their foundations for a ring, and the kings stand in it.

import { element, find, prefersStillness } from "../common/dom.js";
import { FOUNDATIONS } from "../engine/cards.js";
import { DOUBLE_TAP_MS } from "../input/taps.js";

const LAST_CARD_LANDS_MS = 300;
const SHOW_MS = 2400;
const STILL_MS = 1000;
// The ring is drawn at this size, in pixels, and then scaled to the piles.
const RING = 480;

/**
 * @param {import("../tableau/tableau.js").Tableau} tableau
 * @param {() => Promise<void>} showResult the cards stay until it is done
 */
export async function celebrate(tableau, showResult) {
  const stage = element("div", { class: "celebration", "aria-hidden": "true", translate: "no" });
  const isStill = prefersStillness();
  document.body.append(stage);
  layOut(stage, tableau, isStill);
  tableau.root.classList.add("celebrating");
  tableau.sound("win", isStill ? 0 : LAST_CARD_LANDS_MS);
  if (await isSkippedWithin(isStill ? STILL_MS : SHOW_MS)) {
    for (const animation of stage.getAnimations({ subtree: true })) animation.finish();
    // The second half of a double tap must not fall on the result.
    await new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS * 0.75));
  }
  // However long the result takes, the menu and the way out are in reach.
  stage.inert = true;
  await showResult();
  stage.remove();
  tableau.root.classList.remove("celebrating");
}

/** Taps and keys that run on from the last move skip nothing. @param {number} ms @returns {Promise<boolean>} */
function isSkippedWithin(ms) {
  const listening = new AbortController();
  let lastAt = performance.now();
  return new Promise((resolve) => {
    const notice = (/** @type {Event} */ event) => {
      event.stopPropagation();
      const isHeld = event instanceof KeyboardEvent && event.repeat;
      if (!isHeld && event.timeStamp - lastAt > DOUBLE_TAP_MS) resolve(true);
      lastAt = event.timeStamp;
    };
    for (const type of ["click", "keydown"]) addEventListener(type, notice, { capture: true, signal: listening.signal });
    setTimeout(resolve, ms, false);
  }).finally(() => listening.abort());
}

/** @param {HTMLElement} stage @param {import("../tableau/tableau.js").Tableau} tableau @param {boolean} isStill */
function layOut(stage, tableau, isStill) {
  const { x, y, width, height } = find(".piles", tableau.root).getBoundingClientRect();
  const [left, top, scale] = [x + width / 2, y + height / 2, Math.min(width, height) / RING];
  const ring = stage.appendChild(element("div"));
  Object.assign(ring.style, { left: `${left}px`, top: `${top}px`, scale });
  const homes = FOUNDATIONS.map((name) => find(".slot", tableau.place(name)));
  const boxes = homes.map((home) => home.getBoundingClientRect());
  homes.forEach((home, index) => {
    const box = boxes[index];
    const from = `translate(${(box.x + box.width / 2 - left) / scale}px, ${(box.y + box.height / 2 - top) / scale}px)`;
    [...home.children].forEach((original, height) => {
      const card = /** @type {HTMLElement} */ (original.cloneNode(true));
      const [isKing, turn] = [card.dataset.rank === "K", index * 12 + height];
      card.className = "card";
      card.dataset.step = FOUNDATIONS[index];
      const angle = isKing ? (index - 1.5) * 9 : turn * 7.5;
      const rest = isKing
        ? `translate(0, 480px) rotate(${angle}deg) translateY(-490px) scale(1.08)`
        : `translate(0, 0) rotate(${angle}deg) translateY(-186px) scale(0.8)`;
      card.style.transform = rest;
      ring.append(card);
      if (isStill) return;
      const delay = LAST_CARD_LANDS_MS + (isKing ? 660 + index * 90 : turn * 15);
      const transform = [`${from} rotate(${isKing ? 0 : angle - 120}deg) translateY(0) scale(0.25)`, rest];
      const easing = isKing ? "cubic-bezier(.3, 1.35, .5, 1)" : "cubic-bezier(.2, .7, .3, 1)";
      card.animate({ transform, visibility: ["hidden", "visible"] }, { delay, duration: 520, easing, fill: "backwards" });
      // A wave goes round the ring once it has closed.
      const wave = [{ transform: `${rest} translateY(-20px) scale(1.1)`, offset: 0.5 }];
      if (!isKing) card.animate(wave, { delay: 1350 + turn * 14, duration: 340, easing: "ease-in-out" });
    });
  });
}
