// The form that starts a new game from the position shown.

import { find, write } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { winnableBy } from "./story.js";

/**
 * Once there is a review, a second try never starts in a lost position.
 * @param {import("./line.js").Line} line @param {Review | null} review @param {number} at
 * @param {boolean} redo whether to start before the move just made
 */
export function aimRetry(line, review, at, redo) {
  const form = find("#fork");
  const wanted = redo ? at - 1 : at;
  const from = review ? winnableBy(review, line.views, wanted) : wanted;
  const label = from === at ? _("Try again from here") : from === at - 1 ? _("Try this move again") : _("Try move {number} again", { number: from + 1 });
  const onBranch = from > (line.branchesAfter ?? Infinity);
  find("[name=move]", form).setAttribute("value", String(from));
  // A renewed review may have another winning line than the one on this page.
  find("[name=moves]", form).setAttribute("value", onBranch ? line.views[from].moves.join(" ") : "");
  // The stage has a button of this form too.
  for (const button of document.querySelectorAll("[data-retry]")) write(button, label);
  for (const button of document.querySelectorAll('#fork button, [form="fork"]')) button.toggleAttribute("disabled", !line.isOpenAt(from));
}
