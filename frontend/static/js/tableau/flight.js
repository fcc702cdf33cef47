// How a card travels. It is in its new place already, so no input waits for it.

import { element } from "../common/dom.js";

const TURN_MS = 230;
const SHORTEST_MS = 170;
const LONGEST_MS = 290;
const PIXELS_A_MS = 3.5;

/** @param {HTMLElement} card @param {DOMRect} from @param {boolean} faceDown as it sets out */
export function fly(card, from, faceDown) {
  card.classList.add("flying");
  const to = card.getBoundingClientRect();
  const [x, y] = [from.x + from.width / 2 - to.x - to.width / 2, from.y + from.height / 2 - to.y - to.height / 2];
  // It flies to a foundation at full size, and shrinks into it.
  const [first, last] = [from.height / to.height, card.closest(".foundation") ? 0.32 : 1];
  const at = (/** @type {number} */ way, lift = 1, tilt = 0, turn = 0) =>
    `translate(${x * (1 - way)}px, ${y * (1 - way)}px) scale(${(first + (last - first) * way ** 2) * lift}) ` +
    `rotate(${tilt}deg) perspective(400px) rotateY(${turn}deg)`;
  const lean = Math.max(-7, Math.min(7, -x / 18));
  const turning = [
    { transform: at(0, 1, 0, -180) },
    { transform: at(0.5, 1.14, 0, -90), offset: 0.3, easing: "cubic-bezier(.2, .7, .4, 1)" },
    { transform: at(1) },
  ];
  const carried = [
    { transform: at(0), easing: "cubic-bezier(.4, .2, .8, .7)" },
    { transform: at(0.45, 1.12, lean), offset: 0.3, easing: "cubic-bezier(.2, .5, .4, 1)" },
    { transform: at(1, 1.04, -lean / 4), offset: 0.8, easing: "ease-in" },
    { transform: at(1) },
  ];
  const duration = faceDown ? TURN_MS : Math.min(LONGEST_MS, SHORTEST_MS + Math.hypot(x, y) / PIXELS_A_MS);
  const flight = card.animate(faceDown ? turning : carried, duration);
  flight.onfinish = () => card.classList.remove("flying");
  if (!faceDown) return;
  // Its back shows until it stands on edge.
  const back = card.appendChild(element("span", { class: "back" }));
  const hide = () => back.remove();
  back.animate({ opacity: [1, 1] }, TURN_MS * 0.3).finished.then(hide, hide);
}
