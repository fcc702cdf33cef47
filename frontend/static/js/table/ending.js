import { isDialogOpen, openDialog } from "../dialogs.js";
import { element, find, prefersStillness } from "../dom.js";
import { refresher } from "../fragment.js";

const CONFETTI_COLOURS = [1, 2, 3, 4].map((step) => `var(--step-${step})`);
const refreshResult = refresher("result-body");

/** Fetch the end screen and show it. @returns {Promise<boolean>} */
export async function showResult() {
  if (!(await refreshResult())) return false;
  openDialog("result");
  find("#result-heading").focus();
  // It opens by itself, so nothing may be waiting to get the focus back.
  find("#result").onclose = () => isDialogOpen() || find("#message-actions button").focus();
  return true;
}

/** A shower of little cards, above any dialog. */
export function celebrate() {
  if (prefersStillness()) return;
  const sky = element("div", { class: "confetti", popover: "manual", "aria-hidden": "true" });
  document.body.append(sky);
  sky.showPopover?.();
  const falls = Array.from({ length: 52 }, (_, index) => {
    const piece = sky.appendChild(element("i"));
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.background = CONFETTI_COLOURS[index % CONFETTI_COLOURS.length];
    const end = `translate(${Math.random() * 160 - 80}px, 110vh) rotate3d(1, 1, 1, ${360 + Math.random() * 720}deg)`;
    const timing = { duration: 1800 + Math.random() * 1200, delay: Math.random() * 700, easing: "ease-in" };
    return piece.animate({ transform: ["none", end] }, timing).finished;
  });
  Promise.allSettled(falls).then(() => sky.remove());
}
