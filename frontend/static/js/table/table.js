// The table of a live game, for its player or a spectator.

import { Tableau } from "../tableau/tableau.js";
import { drawPlanner } from "../tableau/planner.js";
import { describeMove, describeTurn } from "../tableau/speech.js";
import { STOCK, cardAt, placeName, rankName } from "../cards.js";
import { ask, closeDialogs, openDialog } from "../dialogs.js";
import { find, write } from "../dom.js";
import { Hand } from "../input/hand.js";
import { isOn, setPreference, withPreferences } from "../preferences.js";
import { cardMoves, finishingLine, whyNoUndo } from "../rules.js";
import { celebrate, showResult } from "./ending.js";
import { Messages } from "./messages.js";
import { Session } from "./session.js";
import { startTimer } from "./timer.js";

const HINT_COST = 25;
const FINISH_STEP_MS = 110;
const LAST_CARD_LANDS_MS = 450;

export class Table {
  #root = find("#table");
  #mine = "mine" in this.#root.dataset;
  #messages = new Messages();
  #tableau = new Tableau(find("#board"), { interactive: this.#mine });
  #setTimer = startTimer();
  #session;
  #hand;
  #finishing = false;
  /** Tells one position from the next, so that a heartbeat wipes no hint or message. */
  #drawn = "";

  /** @param {State} state */
  constructor(state) {
    this.#session = new Session(state, {
      changed: (before) => this.#changed(before),
      hint: (hint) => this.#showHint(hint),
      checked: () => {},
      dismissed: (text) => write(find("#connection"), text),
      problem: (text) => this.#messages.complain(text),
      connection: (text) => write(find("#connection"), text),
    });
    const togglePlanner = () => setPreference("planner", !isOn("planner"));
    const actions = { undo: () => this.#undo(), hint: () => this.#askForHint(), resign: () => this.#resign() };
    for (const [id, run] of Object.entries({ ...actions, "planner-toggle": togglePlanner })) {
      document.getElementById(id)?.addEventListener("click", run);
    }
    this.#tableau.show(state.view);
    this.#hand = this.#mine
      ? new Hand(this.#tableau, {
          legal: () => (this.#finishing ? [] : this.#session.legal()),
          play: (move) => this.#play(move),
          heldChanged: () => this.#plan(),
          messages: this.#messages,
          shortcuts: { u: actions.undo, h: actions.hint, p: togglePlanner, "?": () => openDialog("keys") },
        })
      : null;
    withPreferences(() => this.#plan());
    this.#setTimer(state);
    this.#changed(state);
    if (this.#mine && state.status !== "playing") this.#showResult();
  }

  /** @param {State} before */
  #changed(before) {
    const { state, view, settled } = this.#session;
    if (state !== before) this.#setTimer(state);
    if (state.v > before.v) this.#announceChange(before, state);
    this.#tableau.show(view);
    if (this.#hand) this.#hand.refresh();
    else this.#plan();
    this.#showFigures();

    const position = `${view.moves} ${state.status} ${settled}`;
    if (position !== this.#drawn) {
      this.#drawn = position;
      this.#tableau.pointAt("");
      this.#tableau.markCards([]);
      this.#prompt();
    }
    if (this.#mine && before.status === "playing" && state.status !== "playing") {
      this.#finishing = false;
      setTimeout(async () => {
        await this.#showResult();
        if (state.status === "won") celebrate();
      }, LAST_CARD_LANDS_MS);
    }
  }

  /** @param {State} before @param {State} state */
  #announceChange(before, state) {
    if (this.#finishing || state.status !== "playing") return;
    const grown = state.view.moves.length - before.view.moves.length;
    const move = grown < 0 ? "undo" : state.view.moves[state.view.moves.length - 1];
    const result = state.v === before.v + 1 ? describeMove(before.view, move) : "";
    this.#messages.announce(`${result} ${describeTurn(state.view)}`);
  }

  #showFigures() {
    const { state } = this.#session;
    const legal = this.#session.legal();
    this.#root.dataset.v = String(state.v);
    this.#root.dataset.status = state.status;
    find("#score").textContent = String(state.score);
    document.getElementById("unranked")?.toggleAttribute("hidden", state.ranked);
    document.getElementById("resign")?.toggleAttribute("hidden", state.status !== "playing");
    // Not `disabled`: pressing them must still say why not.
    document.getElementById("undo")?.setAttribute("aria-disabled", String(!legal.includes("undo")));
    document.getElementById("hint")?.setAttribute("aria-disabled", String(state.status !== "playing"));
  }

  #plan() {
    const { view } = this.#session;
    const rank = this.#hand ? this.#hand.chosenRank : view.turned;
    const shown = isOn("planner");
    find("#planner").hidden = !shown;
    find("#planner-toggle").setAttribute("aria-pressed", String(shown));
    this.#tableau.lightRank(shown ? rank : null);
    if (shown) drawPlanner(find("#planner"), view, rank);
  }

  /** What there is to say about the position itself. */
  #prompt() {
    const { state, view, settled } = this.#session;
    const messages = this.#messages;
    if (state.status !== "playing") {
      const outcome = state.status === "won" ? "All 52 cards are home." : "The game is over.";
      const offer = this.#mine
        ? { label: "See result", run: () => this.#showResult(), primary: true }
        : { label: "Replay", run: () => location.assign(this.#root.dataset.replay ?? ""), primary: true };
      return messages.tell(outcome, "plain", [offer]);
    }
    if (!this.#mine || !settled || this.#finishing) return messages.show("", "calm", []);
    if (finishingLine(view)) {
      return messages.tell("The rest plays out.", "plain", [{ label: "Finish", run: () => this.#finish(), primary: true }]);
    }
    if (!cardMoves(view).length) {
      const end = { label: "End game", run: () => this.#session.play("resign"), primary: true };
      return messages.tell("No card can move.", "plain", [{ label: "Undo", run: () => this.#undo() }, end]);
    }
    messages.show(view.moves.length ? "" : "Drag the turned card to a foundation or a pile, or tap it and then its place.", "calm", []);
  }

  /** @param {string} move */
  async #play(move) {
    if (move[0] === STOCK && isOn("confirm")) {
      const { seen } = this.#session.view;
      const title = `Put the ${rankName(cardAt(this.#session.view, STOCK))} on ${placeName(move[1])}?`;
      if (!(await ask({ title, yes: "Place it", preferYes: true }))) return;
      // Another window may have turned a new card while the question stood.
      if (this.#session.view.seen !== seen || !this.#session.legal().includes(move)) return;
    }
    this.#session.play(move);
  }

  #undo() {
    if (this.#finishing) return;
    if (this.#session.legal().includes("undo")) this.#session.play("undo");
    else if (this.#session.state.status !== "playing") this.#messages.tell("The game is over.");
    else this.#messages.tell(whyNoUndo(this.#session.view));
  }

  async #resign() {
    const text = `The game ends here and keeps its ${this.#session.state.score} points.`;
    const sure = await ask({ title: "Resign this game?", text, yes: "Resign", no: "Keep playing" });
    closeDialogs();
    if (sure && this.#session.legal().includes("resign")) this.#session.play("resign");
  }

  #finish() {
    const move = this.#session.legal().length ? finishingLine(this.#session.view)?.[0] : undefined;
    this.#finishing = move !== undefined;
    if (!move) return;
    this.#session.play(move);
    setTimeout(() => this.#finish(), FINISH_STEP_MS);
  }

  async #askForHint() {
    const { state } = this.#session;
    if (this.#finishing) return;
    if (state.status !== "playing") return this.#messages.tell("The game is over.");
    if (state.ranked && state.hints === 0 && cardMoves(state.view).length) {
      const text = `Each hint costs ${HINT_COST} points, and the board marks your game as hinted. The advisor sees only what you see.`;
      if (!(await ask({ title: "Take a hint?", text, yes: `Hint for ${HINT_COST} points` }))) return;
    }
    if (this.#session.askForHint()) this.#messages.show("Thinking…", "calm");
    else this.#messages.complain("The server has not answered yet. Try again in a moment.");
  }

  /** @param {Hint} hint */
  #showHint({ move, reason, chance, locked }) {
    this.#showFigures();
    if (!this.#session.settled) return;
    const percent = chance < 1 ? Math.min(99, Math.round(chance * 100)) : 100;
    const odds = chance > 0 ? ` The advisor wins ${percent || "under 1"}% from here.` : "";
    this.#messages.tell(reason + odds, "advice");
    this.#hand?.hold("");
    this.#tableau.pointAt(move);
    this.#tableau.markCards(locked);
  }

  async #showResult() {
    if (!(await showResult())) {
      this.#messages.complain("Your result is saved, but could not be loaded.");
    }
  }
}
