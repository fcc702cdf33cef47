import { ask, isDialogOpen, openDialog } from "../common/dialogs.js";
import { element, find, prefersStillness } from "../common/dom.js";
import { finishingLine } from "../engine/rules.js";
import { refresher } from "../network/fragment.js";

const CONFETTI_COLOURS = [1, 2, 3, 4].map((step) => `var(--step-${step})`);
const refreshResult = refresher("result-body");

/** Ask before a game is ended, and say so if a win is given up. @param {import("./table.js").Table} table */
export function confirmEnd({ session, locks }) {
  const text = `The game ends here and keeps its ${session.state.score} points.`;
  const question = { title: "End this game?", text, yes: "End game", no: "Keep playing", costly: true };
  if (finishingLine(session.view)) return ask({ ...question, text: `You can still win: the rest plays out. ${text}` });
  if (locks.undosToFree) {
    return ask({ ...question, text: `${session.view.turned ? "Undo can still free the piles." : "Undo can still win."} ${text}` });
  }
  return ask(locks.lock ? { ...question, costly: false } : { ...question, title: "Resign this game?", yes: "Resign" });
}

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
