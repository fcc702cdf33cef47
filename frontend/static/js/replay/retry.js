// The form that starts a new game from the position shown.

import { find, write } from "../dom.js";

export class Retry {
  #form = find("#fork");

  /** @param {import("./line.js").Line} line @param {number} at @param {boolean} redo whether to start before the move just made */
  aim(line, at, redo) {
    const from = redo ? at - 1 : at;
    const onBranch = from > (line.branchesAfter ?? Infinity);
    this.#set("move", String(from));
    // A renewed review may have another winning line than the one on this page.
    this.#set("moves", onBranch ? line.views[from].moves.join(" ") : "");
    write(find("button span", this.#form), redo ? "Try this move again" : "Try again from here");
    for (const button of this.#form.querySelectorAll("button")) button.disabled = !line.isOpenAt(from);
  }

  /** @param {string} name @param {string} value */
  #set(name, value) {
    /** @type {HTMLInputElement} */ (find(`[name=${name}]`, this.#form)).value = value;
  }
}
