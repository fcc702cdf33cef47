// A scripted opening on the real tableau. Nothing here reaches the server.

import { Tableau } from "../tableau/tableau.js";
import { describeTurn } from "../tableau/speech.js";
import { find } from "../dom.js";
import { Hand } from "../input/hand.js";
import { onPiles } from "../marks.js";
import { viewsOf } from "../positions.js";
import { cardMoves } from "../rules.js";
import { Messages } from "../table/messages.js";

const DEAL = "26KTQJ9A";
/** @type {{move: string, mark?: number, text: string}[]} */
const STEPS = [
  { move: "s1", text: "Four foundations count up to a king. +1 counts in ones, so it needs a 2. Drag the 2 there, or tap the 2 and then +1." },
  { move: "s3", text: "+3 counts in threes: 3, 6, 9. The white box shows what each foundation needs next. Play the 6." },
  { move: "sd", text: "Nothing needs this king yet, so it waits on a pile. Kings come last: give them pile D to themselves." },
  { move: "sa", mark: 3, text: "Give each waiting card a job. Pick up the 10, and put it on the +3 at the foot of pile A. That marks it for +3." },
  { move: "sa", mark: 3, text: "+3 needs this queen long before that 10, so she fits on top of it. Put her on the +3 of pile A." },
  { move: "sb", mark: 3, text: "+3 needs this jack after the queen, so he must not cover her. Pick him up: pile A's +3 is crossed out. Use pile B's." },
  { move: "s3", text: "Here is the 9 that +3 needs. A turned card cannot be taken back, so look first. A quick way home: double-tap it." },
  { move: "a3", text: "The queen's turn has come, and it lights up. A pile's top card can go home, never to another pile. Double-tap it." },
];
const FAREWELL = "That is the whole game: give each card a job, where it fits. Get all 52 home to win. Every deal here can be won.";

/** @type {string[]} */
const played = [];
const tableau = new Tableau(find("#board"), { interactive: true });
const messages = new Messages();
const currentView = () => viewsOf(DEAL, "classic", played)[played.length];

tableau.show(currentView());
const hand = new Hand(tableau, {
  legal: () => (played.length < STEPS.length ? cardMoves(currentView()) : []),
  play(move, mark) {
    const step = STEPS[played.length];
    if (move !== step.move) return messages.tell("That is allowed, but follow the arrow for now.");
    if (step.mark && mark !== step.mark) return messages.tell(`Right pile. Now put it on the +${step.mark} at the pile's foot.`);
    played.push(move);
    showStep();
  },
  mark: () => messages.tell("In a real game that changes the mark. Follow the arrow for now."),
  heldChanged() {},
  messages,
});

function showStep() {
  const step = STEPS[played.length];
  const view = currentView();
  tableau.show(view, { marks: onPiles(view, STEPS.map(({ mark }) => mark ?? null)) });
  hand.refresh();
  find("#progress").textContent = step ? `Step ${played.length + 1} of ${STEPS.length}` : "Done";
  find("#instruction").textContent = step?.text ?? FAREWELL;
  if (step) messages.announce(describeTurn(view));
  const play = () => /** @type {HTMLFormElement} */ (find("#first-game")).requestSubmit();
  messages.show("", "calm", step ? [] : [{ label: "Play a deal", run: play, primary: true }]);
  tableau.pointAt(step?.move ?? "");
  hand.marker.advise(step?.move ?? "", step?.mark ?? null);
}

showStep();
