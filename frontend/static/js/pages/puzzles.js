import { find, write } from "../common/dom.js";
import { Puzzles } from "../exercises/puzzle.js";
import { request } from "../network/fetch.js";

const POLL_MS = 3000;
const MOST_POLLS = 20;

const { wantedTheme: theme, wantedLevel: level } = find("#table").dataset;
const wanted = new URLSearchParams({ ...(theme && { theme }), ...(level && { level }) }).toString();
const puzzles = new Puzzles(({ standing: { rating, provisional, solved, change } }) => {
  write(find("#rating"), `${rating}${provisional ? "?" : ""}`);
  write(find("#solved"), String(solved));
  if (change === null) return;
  write(find("#change"), change < 0 ? `(−${-change})` : `(+${change})`);
  puzzles.table.messages.announce(`Your rating is now ${rating}.`);
});
let isLoading = false;

async function next(polls = 0) {
  if (isLoading) return;
  isLoading = true;
  write(find("#change"), "");
  const { answer: puzzle, error } = await request(`puzzles/next${wanted && `?${wanted}`}`);
  isLoading = false;
  write(find("#progress"), error ? "" : puzzle.rated ? `Rated ${puzzle.rating}` : "From your game");
  if (error) explain(error, polls);
  else puzzles.pose(puzzle, { label: "Next puzzle", run: next });
}

/** @param {{code: string, message: string}} error @param {number} polls */
function explain({ code, message }, polls) {
  if (code === "pool_empty" && theme) {
    puzzles.pause("There is no new puzzle on this theme.", [{ label: "Any theme", run: () => location.assign(level ? `?level=${level}` : location.pathname), primary: true }]);
  } else if (code === "pool_empty" && polls < MOST_POLLS) {
    if (!polls) puzzles.pause("Looking for a new puzzle…");
    setTimeout(next, POLL_MS, polls + 1);
  } else {
    puzzles.pause(message, [{ label: "Try again", run: next, primary: true }]);
  }
}

next();
