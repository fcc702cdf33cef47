import { ask, closeDialogs, isDialogOpen, openDialog } from "../common/dialogs.js";
import { find } from "../common/dom.js";
import { _, ngettext } from "../common/gettext.js";
import { loadLate, loadStylesheet } from "../common/late.js";
import { finishingLine } from "../engine/rules.js";
import { refresher } from "../network/fragment.js";

const LAST_CARD_LANDS_MS = 450;
const STYLE_WAIT_MS = 3000;
const refreshResult = refresher("result-body");
/** @type {typeof import("./celebration.js") | undefined} */
let celebration;

export function prepareEnding() {
  loadLate(() => loadStylesheet("result"));
  loadLate(async () => ([celebration] = await Promise.all([import("./celebration.js"), loadStylesheet("cards")])));
}

/** A game has just ended. @param {import("./table.js").Table} table @param {() => Promise<void>} showResult */
export function playEnding({ session, tableau }, showResult) {
  if (session.state.status !== "won" || !celebration) return setTimeout(showResult, LAST_CARD_LANDS_MS);
  closeDialogs();
  celebration.celebrate(tableau, showResult);
}

/** Ask before a game is ended, and say so if a win is given up. @param {import("./table.js").Table} table */
export function confirmEnd({ session, locks }) {
  const text = ngettext("The game ends here and keeps its {count} point.", "The game ends here and keeps its {count} points.", session.state.score);
  const question = { title: _("End this game?"), text, yes: _("End game"), no: _("Keep playing"), costly: true };
  if (finishingLine(session.view)) return ask({ ...question, text: `${_("You can still win: the rest plays out.")} ${text}` });
  if (locks.undosToFree) {
    return ask({ ...question, text: `${session.view.turned ? _("Undo can still free the piles.") : _("Undo can still win.")} ${text}` });
  }
  return ask(locks.lock ? { ...question, costly: false } : { ...question, title: _("Resign this game?"), yes: _("Resign") });
}

/** Fetch the end screen and show it. @returns {Promise<boolean>} */
export async function showResult() {
  // A plain result is better than none.
  const styled = Promise.race([loadStylesheet("result").catch(() => {}), new Promise((resolve) => setTimeout(resolve, STYLE_WAIT_MS))]);
  if (!(await refreshResult())) return false;
  await styled;
  openDialog("result");
  find("#result-heading").focus();
  // It opens by itself, so nothing may be waiting to get the focus back.
  find("#result").onclose = () => isDialogOpen() || find("#message-actions button").focus();
  return true;
}
