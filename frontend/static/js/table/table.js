// The table of a live game, for its player or a spectator.

import { formatDuration } from "../common/clock.js";
import { ask, closeDialogs, openDialog } from "../common/dialogs.js";
import { find, write } from "../common/dom.js";
import { _, isolated, ngettext, pgettext } from "../common/gettext.js";
import { isOn, togglePreference, withPreferences } from "../common/preferences.js";
import { PILES, STOCK, moveGaps, placeSign } from "../engine/cards.js";
import { onPiles } from "../engine/marks.js";
import { finishingLine, whyNoUndo } from "../engine/rules.js";
import { Hand } from "../input/hand.js";
import { BlindTaps, TOO_QUICK } from "../input/taps.js";
import { refresher } from "../network/fragment.js";
import { keepGame, keptGames } from "../offline/kept_games.js";
import { showPlanner } from "../tableau/planner.js";
import { describeMove, describeTurn } from "../tableau/speech.js";
import { Tableau } from "../tableau/tableau.js";
import { confirmEnd, playEnding, prepareEnding, showResult } from "./ending.js";
import { Hints } from "./hints.js";
import { Keeper, enableMarkingChoice } from "./keeper.js";
import { LockWatch } from "./locks.js";
import { Messages } from "./messages.js";
import { inLineWith, moveToTry, promptFor } from "./prompts.js";
import { SLOW_MS, Session } from "./session.js";

const FINISH_STEP_MS = 110;
const PLANNER_KEY = _("Each row is a foundation's order. A coloured cell is a marked card, with its pile's letter.");

export class Table {
  #root = find("#table");
  #mine = "mine" in this.#root.dataset;
  messages = new Messages();
  #setTimer = startTimer();
  #taps = new BlindTaps();
  coached = "coached" in this.#root.dataset;
  teaching = "teaching" in this.#root.dataset;
  /** The `v` at which the player last chose who keeps the marks. */
  markingChosenAt = -1;
  #finishing = false;
  #awaitsResult = false;
  /** Tell one position and one prompt from the next, so that a heartbeat wipes no message. */
  #drawn = { position: "", prompt: "" };
  /** The coach's word on the move that it stopped. @type {(Objection & {mark: Mark}) | null} */
  objection = null;
  tableau = new Tableau(find("#board"), { interactive: this.#mine });

  /** @param {State} state */
  constructor(state) {
    const kept = this.#mine ? keptGames().find((each) => each.state.game === state.game) : undefined;
    this.session = new Session(state, {
      changed: (before) => this.#changed(before),
      movedElsewhere: () => this.keeper.standDown(),
      hint: (hint) => this.#showHint(hint),
      checked: (check) => {
        if (check.locked.length && !this.locks.lock) this.tableau.sound("lock");
        this.locks.take(check);
        this.#prompt();
      },
      objection: (objection, mark) => this.setObjection({ ...objection, mark }),
      problem: (text) => this.messages.complain(text),
      connection: (text) => this.#showConnection(text),
      dismissed: (reason) => this.#dismissed(reason),
    }, kept);
    this.locks = new LockWatch(this.session);
    this.hints = new Hints(this);
    this.keeper = new Keeper(this);
    const togglePlanner = () => {
      togglePreference("planner");
      if (isOn("planner") && !this.#currentPrompt().text) this.messages.show(PLANNER_KEY, "calm");
    };
    const actions = { undo: () => this.undo(), hint: () => this.#finishing || this.hints.ask(), resign: () => this.resign() };
    for (const [id, run] of Object.entries({ ...actions, "planner-toggle": togglePlanner })) {
      document.getElementById(id)?.addEventListener("click", run);
    }
    document.querySelector("#menu .row form")?.addEventListener("submit", (event) => this.#startAnother(event));
    this.tableau.show(state.view);
    this.hand = this.#mine
      ? new Hand(this.tableau, {
          legal: () => (this.#finishing ? [] : this.session.legal()),
          play: (move, mark, changes) => this.#play(move, mark, changes),
          mark: (card, mark) => this.#mark(card, mark),
          heldChanged: () => {
            this.#plan();
            this.#prompt();
          },
          messages: this.messages,
          escape: () => this.closeHint(),
          shortcuts: { u: actions.undo, h: () => document.getElementById("hint")?.click(), p: togglePlanner, "?": () => openDialog("keys") },
        })
      : null;
    withPreferences(() => this.#plan());
    const redraw = () => this.#changed(this.session.state);
    document.querySelector("[data-preference=autoplay]")?.addEventListener("change", () => setTimeout(redraw));
    enableMarkingChoice(this.tableau.root, this.messages, () => {
      this.markingChosenAt = this.session.state.v;
      redraw();
    });
    this.#setTimer(state);
    this.#changed(state);
    if (this.#mine && state.status !== "playing") this.#showResult();
    else if (this.#mine) {
      this.hints.resume();
      prepareEnding();
    }
  }

  /** A spectator sees the player's marks, and no chips. */
  get marking() {
    return this.hand?.marking ?? "hand";
  }

  undo(times = 1) {
    if (this.#finishing) return;
    if (this.session.legal().includes("undo")) {
      for (let done = 0; done < times; done++) {
        this.keeper.undoing();
        this.session.play("undo");
      }
    } else if (this.session.state.status !== "playing") this.messages.tell(_("The game is over."));
    else this.messages.tell(whyNoUndo(this.session.view) || _("Undo stops in a game as long as this."));
  }

  async resign() {
    const sure = await confirmEnd(this);
    closeDialogs();
    if (sure && this.session.legal().includes("resign")) this.session.play("resign");
  }

  /** Ask before another game is started beside one that is under way. @param {Event} submit */
  async #startAnother(submit) {
    const { state } = this.session;
    if (state.status !== "playing" || !state.view.moves.length) return;
    submit.preventDefault();
    const form = /** @type {HTMLFormElement} */ (submit.target);
    // Translators: "Levels" is a page in the menu.
    const text = ngettext(
      "This game waits for you under Levels. After seven days without a move it ends, with its {count} point.",
      "This game waits for you under Levels. After seven days without a move it ends, with its {count} points.",
      state.score,
    );
    if (await ask({ title: _("Start another game?"), text, yes: _("New game"), no: _("Keep playing"), costly: true })) form.submit();
  }

  async goBack() {
    const text = _("This game ends with its score. A second try starts where it went wrong.");
    if (await ask({ title: _("Go back and try again?"), text, yes: pgettext("to an earlier position", "Go back"), preferYes: true })) {
      /** @type {HTMLFormElement} */ (find("#go-back")).requestSubmit();
    }
  }

  /** @param {(Objection & {mark: Mark}) | null} objection */
  setObjection(objection) {
    this.objection = objection;
    this.hand?.refresh();
  }

  /** Make the move that the coach stopped. */
  insist() {
    if (this.objection) this.session.play(this.objection.move, this.objection.mark);
  }

  closeHint() {
    if (!this.hints.shown && !this.hints.advisesUndo) return;
    this.hints.close();
    this.#changed(this.session.state);
  }

  playOn() {
    this.locks.accept();
    this.#prompt();
  }

  finish() {
    const move = this.session.legal().length ? finishingLine(this.session.view)?.[0] : undefined;
    this.#finishing = move !== undefined;
    if (!move) return;
    this.session.play(move);
    setTimeout(() => this.finish(), FINISH_STEP_MS);
  }

  /** @param {string} text "" while it is up */
  #showConnection(text) {
    const isBack = !text && find("#connection").textContent;
    write(find("#connection"), text);
    // What went wrong meanwhile no longer holds.
    if (isBack && this.messages.isComplaining) this.promptAgain();
  }

  /** @param {State} before */
  #changed(before) {
    const { state } = this.session;
    const { view, marks } = this.session.table;
    if (state !== before) this.#setTimer(state);
    const position = `${view.moves} ${state.status}`;
    if (position !== this.#drawn.position) {
      this.#drawn = { position, prompt: "" };
      this.hints.take(null);
      this.objection = null;
    }
    this.tableau.show(view, { marks: this.marking === "none" ? onPiles(view, []) : marks });
    if (this.hand && !this.#finishing) {
      this.locks.watch();
      this.keeper.work();
      this.hand.chips.waiting = this.keeper.next !== undefined;
    }
    if (this.hand) this.hand.refresh();
    else {
      this.#plan();
      this.#prompt();
    }
    if (state.v > before.v) this.#announceChange(before, state);
    this.#showFigures();
    if (this.#mine) this.#keep(view);
    const wasNext = before.view.next && state.v === before.v + 1;
    if (state.view.seen.length > before.view.seen.length && !wasNext) this.#taps.cardCame();

    if (this.#mine && before.status === "playing" && state.status !== "playing") {
      this.#finishing = false;
      playEnding(this, () => this.#showResult());
    }
  }

  /** @param {View} view */
  #keep(view) {
    const { state, waiting, dismissed } = this.session;
    const [title, table] = [find("h1").textContent ?? "", { view, marks: this.tableau.marks }];
    keepGame(state.game, dismissed ? null : { title, language: document.documentElement.lang, at: Date.now(), state, waiting, table });
  }

  /** @param {State} before @param {State} state */
  #announceChange(before, state) {
    if (this.#finishing || state.status !== "playing") return;
    const grown = state.view.moves.length - before.view.moves.length;
    const move = grown < 0 ? "undo" : state.view.moves[state.view.moves.length - 1];
    const result = state.v === before.v + 1 ? describeMove(before.view, move) : "";
    const isAtRest = !this.hand || (this.session.settled && !this.hand.chips.waiting);
    const turn = `${describeTurn(this.session.view, this.tableau.marks)} ${this.hand?.chips.describe() ?? ""}`;
    this.messages.announce((isAtRest ? `${result} ${turn}` : result).trim());
  }

  #showFigures() {
    const { state } = this.session;
    this.#root.dataset.v = String(state.v);
    this.#root.dataset.status = state.status;
    this.#root.toggleAttribute("data-waiting", this.session.waiting.length > 0);
    find("#score").textContent = String(state.score);
    find("#debt").hidden = !state.debt;
    write(find("#debt b"), isolated(`−${state.debt}`));
    document.getElementById("unranked")?.toggleAttribute("hidden", state.ranked);
    document.getElementById("resign")?.toggleAttribute("hidden", state.status !== "playing");
    // Not `disabled`: pressing them must still say why not.
    document.getElementById("undo")?.setAttribute("aria-disabled", String(!this.session.legal().includes("undo")));
    document.getElementById("hint")?.setAttribute("aria-disabled", String(state.status !== "playing"));
  }

  #plan() {
    const rank = this.hand ? this.hand.chosenRank : this.session.view.turned;
    showPlanner(this.tableau, isOn("planner"), rank);
    this.tableau.lightRank(isOn("planner") ? rank : null);
  }

  #prompt() {
    const hint = this.hints.shown;
    this.hand?.advise(this.objection?.better ?? hint?.move ?? moveToTry(this.session), hint?.mark, hint?.marks);
    const { text, tone, offers = [], aside } = this.#currentPrompt();
    const { lock, accepted } = this.locks;
    const prompt = `${text} ${aside} ${offers.map(({ label }) => label)}.`;
    if (prompt !== this.#drawn.prompt) {
      this.#drawn.prompt = prompt;
      this.messages[tone === "calm" ? "show" : "tell"](text, tone, offers, aside);
    }
    this.#root.classList.toggle("locked", lock !== null);
    this.tableau.markCards(this.objection?.cards ?? this.hints.shown?.locked ?? (lock && !accepted ? lock.cards : []));
    this.hints.draw(this.hand?.held || STOCK);
    if (this.objection) this.tableau.pointAt(this.objection.better);
  }

  /** Also if it has not changed, since a passing message may have covered it. */
  promptAgain() {
    this.#drawn.prompt = "";
    this.#prompt();
  }

  /** @returns {import("./prompts.js").Prompt} */
  #currentPrompt() {
    const { status } = this.session.state;
    if (status === "playing") return this.#mine && !this.#finishing && !this.session.dismissed ? promptFor(this) : { text: "", tone: "calm" };
    const offer = this.#mine
      ? { label: _("See result"), run: () => this.#showResult(), primary: true }
      : { label: pgettext("verb", "Replay"), run: () => location.assign(this.#root.dataset.replay ?? ""), primary: true };
    return { text: status === "won" ? _("All 52 cards are home.") : _("The game is over."), tone: "plain", offers: [offer] };
  }

  /** @param {string} move @param {Mark} mark @param {Changes} changes */
  async #play(move, mark, changes) {
    if (move[0] === STOCK && this.#taps.isBlind && !this.hand?.dragging) return this.messages.tell(TOO_QUICK);
    const chips = this.hand?.chips;
    const isOwnMark = mark !== null && mark !== chips?.broughtBy(move).mark;
    // Making a stopped move again is insisting, and the coach's own advice needs no second look.
    const known = [this.objection?.move, this.hints.shown?.move, this.teaching && !isOwnMark && chips?.main].includes(move);
    if (move[0] === STOCK && isOn("confirm")) {
      const { seen } = this.session.view;
      const title = questionAbout(this.session.view, move, mark);
      // Translators: a button that confirms where the turned card goes.
      if (!(await ask({ title, yes: _("Place it"), preferYes: true }))) return;
      // Another window may have turned a new card while the question stood.
      if (this.session.view.seen !== seen || !this.session.legal().includes(move)) return;
    }
    this.keeper.moving(move, changes, isOwnMark);
    if (move[0] === STOCK) this.#taps.askedForCard();
    this.session.play(move, mark ?? this.hints.markFor(move), this.coached && !known);
  }

  /** @param {Card} card @param {Mark} mark */
  #mark(card, mark) {
    this.keeper.marking(card);
    this.#drawn.prompt = "";
    // Translators: read aloud once a card has its new mark.
    this.messages.announce(mark ? _("Marked {foundation}.", { foundation: placeSign(mark) }) : _("Mark cleared."));
    this.session.make({ type: "mark", card, mark });
  }

  /** @param {Hint | null} hint */
  #showHint(hint) {
    if (!hint) return this.hints.close();
    if (!this.session.settled) return;
    this.hints.take(inLineWith(hint, this.objection));
    this.objection = null;
    this.#drawn.prompt = "";
    if (this.hand) this.hand.chips.waiting = false;
    this.hand?.hold("");
  }

  /** @param {string} reason */
  async #dismissed(reason) {
    this.#setTimer(null);
    this.promptAgain();
    if (!this.#mine) write(find("#connection"), reason);
    else if (!(await refresher("connection")())) write(find("#connection"), _("This table has lost its game. Reload the page."));
  }

  async #showResult() {
    if (this.#awaitsResult) return;
    this.#awaitsResult = true;
    const slow = setTimeout(() => this.#showConnection(_("The game is saved. Waiting for the result…")), SLOW_MS);
    const isShown = await showResult();
    clearTimeout(slow);
    this.#awaitsResult = false;
    this.#showConnection("");
    if (!isShown) this.messages.complain(_("Your result is saved, but could not be loaded."));
  }
}

/** @param {View} view @param {string} move of the turned card @param {Mark} mark */
function questionAbout(view, move, mark) {
  const gaps = moveGaps(view, move);
  if (!PILES.includes(move[1])) return _("Play the {rank} to {foundation}?", gaps);
  if (!mark) return _("Put the {rank} on pile {pile}?", gaps);
  // Translators: the card would be marked for that foundation.
  return _("Put the {rank} on pile {pile}, for {foundation}?", { ...gaps, foundation: placeSign(mark) });
}

/** Counts on from the server's last word, or stops for null. @returns {(state: State | null) => void} */
function startTimer() {
  let known = { elapsed: 0, at: 0, running: false, pausesAt: Infinity };
  const elapsed = () => (known.running ? Math.min(known.elapsed + performance.now() - known.at, known.pausesAt) : known.elapsed);
  const draw = () => {
    write(find("#time"), formatDuration(elapsed()));
    // Translators: above the game's clock. About 7 letters fit.
    write(find("#time-figure dt"), known.running && elapsed() >= known.pausesAt ? pgettext("table's bar", "Paused") : pgettext("table's bar", "Time"));
  };
  setInterval(draw, 500);
  withPreferences(() => (find("#time-figure").hidden = !isOn("timer")));
  return (state) => {
    const running = state?.status === "playing";
    known = { elapsed: state?.elapsed_ms ?? elapsed(), at: performance.now(), running, pausesAt: state?.pauses_at_ms ?? Infinity };
    draw();
  };
}
