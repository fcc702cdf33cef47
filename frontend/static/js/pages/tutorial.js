// A scripted opening on the real tableau. Nothing here reaches the server.

import { Tableau } from "../tableau/tableau.js";
import { drawPlanner } from "../tableau/planner.js";
import { describeTurn } from "../tableau/speech.js";
import { find } from "../dom.js";
import { Hand } from "../input/hand.js";
import { viewsOf } from "../positions.js";
import { cardMoves } from "../rules.js";
import { Messages } from "../table/messages.js";

const DEAL = "26KT743Q";
const STEPS = [
  { move: "s1", text: "Build all four top cards up to a king. The first counts in ones: A, 2, 3… Drag the 2 onto the ace, or tap the 2 and then the ace." },
  { move: "s3", text: "The others count in twos, threes and fours, and each shows what it needs next. The threes go 3, 6, 9, so play the 6 there." },
  { move: "sd", text: "Nothing needs this king, so it must wait on a pile. Kings come last and trap whatever they cover: put it on empty pile D." },
  { move: "sa", text: "The planner shows each sequence; past 13 the count wraps around. No one needs a 10 yet, so park it on pile A." },
  { move: "sa", text: "Here is the secret: pile cards in reverse. The threes need 7 and then 10, so the 7 goes on the 10 and both will come off in order." },
  { move: "sb", text: "The twos would take this 4, but you may always hold a card back. Try it: put the 4 on pile B." },
  { move: "b2", text: "A pile's top card can go home at any time, though never to another pile. Play the 4 from pile B to the twos." },
  { move: "s1", text: "A stock card cannot be taken back, so look first. A quick way home: double-tap the 3." },
];
const FAREWELL = "That is the whole game. Get all 52 cards home to win; every deal here can be won.";

/** @type {string[]} */
const played = [];
const tableau = new Tableau(find("#board"), { interactive: true });
const messages = new Messages();
const currentView = () => viewsOf(DEAL, "classic", played)[played.length];

tableau.show(currentView());
const hand = new Hand(tableau, {
  legal: () => (played.length < STEPS.length ? cardMoves(currentView()) : []),
  play(move) {
    const step = STEPS[played.length];
    if (move !== step.move) return messages.tell(`That is allowed, but follow the arrow for now. ${step.text}`, "advice");
    played.push(move);
    showStep();
  },
  heldChanged: () => drawPlanner(find("#planner"), currentView(), hand.chosenRank),
  messages,
});

function showStep() {
  const step = STEPS[played.length];
  tableau.show(currentView());
  hand.refresh();
  find("#planner").hidden = played.length < 3;
  find("#progress").textContent = step ? `Step ${played.length + 1} of ${STEPS.length}` : "Done";
  if (step) messages.announce(describeTurn(currentView()));
  const play = () => /** @type {HTMLFormElement} */ (find("#first-game")).requestSubmit();
  messages.tell(step?.text ?? FAREWELL, "advice", step ? [] : [{ label: "Play a deal", run: play, primary: true }]);
  tableau.pointAt(step?.move ?? "");
}

showStep();
