// Asking for a hint, drawing it, and taking over its plan.

import { ask } from "../common/dialogs.js";
import { find, write } from "../common/dom.js";
import { _, isolated, ngettext, pgettext } from "../common/gettext.js";
import { preference, setPreference } from "../common/preferences.js";
import { cardMoves, finishingLine } from "../engine/rules.js";
import { percent } from "../tableau/speech.js";

const HINT_COST = 25;

export class Hints {
  /** The hint on the table. @type {Hint | null} */
  shown = null;
  /** Whether the hint on the table is to undo, which needs no advisor. */
  advisesUndo = false;
  #adopted = false;
  /** The positions, by their moves, whose hint can be had again for nothing. @type {Set<string>} */
  #paid = new Set();

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.table = table;
    this.session = table.session;
    if ("hinted" in find("#table").dataset) this.#paid.add(String(this.session.view.moves));
  }

  async ask() {
    const { state } = this.session;
    if (state.status !== "playing") return this.table.messages.tell(_("The game is over."));
    if (this.session.awaitsHint || !this.session.legal().length) return;
    // The advisor weighs only card moves, so here it would sell one that loses.
    this.advisesUndo = this.table.locks.undosToFree > 0;
    if (this.advisesUndo) return this.table.promptAgain();
    if (state.hints === 0 && !this.#isFree && cardMoves(state.view).length) {
      if (!(await confirmCost(state))) return;
    }
    if (!this.session.settled) return this.table.messages.complain(_("The server has not answered yet. Try again in a moment."));
    setPreference("hintAskedAt", this.#position);
    this.session.askForHint();
  }

  /** After a reload, bring back the hint that was on its way or on the table. */
  resume() {
    if (preference("hintAskedAt") === this.#position && this.session.settled) this.session.askForHint();
  }

  /** Put the hint away, for a reload too. */
  close() {
    this.take(null);
    if (preference("hintAskedAt") === this.#position) setPreference("hintAskedAt", "");
  }

  /** @param {Hint | null} hint */
  take(hint) {
    this.shown = hint;
    this.#adopted = this.advisesUndo = false;
    if (hint) this.#paid.add(String(this.session.state.view.moves));
  }

  /** Call after every change. @param {string} from the place of the card whose options are shown */
  draw(from) {
    const { shown } = this;
    const { tableau } = this.table;
    // Translators: small print on the Hint button. About 9 letters fit.
    write(document.querySelector("#hint small"), this.#isFree ? pgettext("price of a hint", "free") : isolated(`−${HINT_COST}`));
    const { marking } = this.table;
    // With chips, the turned card's mark is on the ringed one.
    tableau.showPlan(marking === "none" ? [] : (shown?.marks ?? []), marking === "hand" ? shown?.mark : null);
    tableau.markCards(shown?.cards ?? [], "cited");
    const options = shown?.options?.filter(({ move }) => move[0] === from) ?? [];
    tableau.showChances(new Map(options.map(({ move, chance }) => [move[1], percent(chance).replace(">", "")])));
    tableau.pointAt(shown?.move ?? "");
  }

  /** @param {Hint} hint */
  say({ reason, chance, marks, mark }) {
    const { turned } = this.session.view;
    const key = turned ? _("Each percentage is the chance to win.") : "";
    // Translators: how often it wins from this position, such as "62%".
    const odds = chance > 0 ? (this.table.coached ? key : _("The advisor wins {chance}.", { chance: percent(chance) })) : "";
    const { debt } = this.session.state;
    const owed = debt ? ngettext("You owe {count} point.", "You owe {count} points.", debt) : "";
    const planned = marks.map((row, pile) => row.map((each, depth) => each ?? this.table.tableau.marks[pile][depth]));
    const adopt = () => {
      this.#adopted = true;
      this.session.make({ type: "marks", marks: planned });
    };
    const hasNews = this.table.marking === "hand" && !this.#adopted && (mark || String(planned) !== String(this.table.tableau.marks));
    // Translators: a small button that takes over the marks of a hint.
    return { text: reason, aside: `${odds} ${owed}`.trim(), offers: hasNews ? [{ label: _("Use plan"), run: adopt }] : [] };
  }

  /** With the plan taken over, the advised move brings its mark along. @param {string} move */
  markFor(move) {
    return this.#adopted && this.shown?.move === move ? this.shown.mark : null;
  }

  get #position() {
    return `${this.session.state.game} ${this.session.state.v}`;
  }

  get #isFree() {
    const { view } = this.session;
    return this.table.coached || this.#paid.has(String(view.moves)) || finishingLine(view) !== null || this.table.locks.undosToFree > 0;
  }
}

/** @param {State} state */
function confirmCost({ ranked, score }) {
  const cost = ranked
    ? ngettext(
        "Each hint costs {count} point, and the board marks your game as hinted.",
        "Each hint costs {count} points, and the board marks your game as hinted.",
        HINT_COST,
      )
    : ngettext("Each hint costs {count} point.", "Each hint costs {count} points.", HINT_COST);
  const debt = score < HINT_COST ? [_("What you cannot pay yet comes out of later points.")] : [];
  const text = [cost, ...debt, _("The advisor sees only what you see.")].join(" ");
  return ask({ title: _("Take a hint?"), text, yes: ngettext("Hint for {count} point", "Hint for {count} points", HINT_COST) });
}
