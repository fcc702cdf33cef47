import { find, write } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { Puzzles } from "../exercises/puzzle.js";
import { request } from "../network/fetch.js";

const POLL_MS = 1500;
const MOST_POLLS = 80;

const { game = "", review = "", puzzles = "" } = find("#table").dataset;
const drills = new Puzzles();
const ONWARD = [
  { label: _("Back to the review"), run: () => location.assign(review) },
  { label: _("Solve puzzles"), run: () => location.assign(puzzles), primary: true },
];

async function load(polls = 0) {
  const again = [{ label: _("Try again"), run: load, primary: true }];
  const { answer, error } = await request(`games/${game}/mistakes`);
  if (error) return drills.pause(error.message, again);
  if (answer.puzzles) return begin(answer.puzzles);
  if (polls >= MOST_POLLS) return drills.pause(_("The review of your game is not ready yet."), again);
  if (!polls) drills.pause(_("Reviewing your game…"));
  setTimeout(load, POLL_MS, polls + 1);
}

/** The address keeps the place, through a reload or a visit to a lesson. @param {Puzzle[]} mistakes */
function begin(mistakes) {
  if (!mistakes.length) return drills.pause(_("This game has no mistake with one clear cause to practise."), ONWARD);
  const show = (/** @type {number} */ at) => {
    const mistake = mistakes[at];
    history.replaceState(null, "", mistake ? `#${at + 1}` : location.pathname);
    write(find("#progress"), mistake ? _("{number} of {total}", { number: at + 1, total: mistakes.length }) : pgettext("lesson or drill", "Done"));
    if (mistake) drills.pose(mistake, { label: at + 1 < mistakes.length ? _("Next mistake") : pgettext("lesson or drill", "Finish"), run: () => show(at + 1) });
    else drills.pause(_("That was the last one. Blunders that you missed come back among your puzzles."), ONWARD);
  };
  const kept = Number(location.hash.slice(1)) - 1;
  show(mistakes[kept] ? kept : 0);
}

load();
