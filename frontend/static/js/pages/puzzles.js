import { find, write } from "../dom.js";
import { Refused, request } from "../puzzles/requests.js";
import { PuzzleTable } from "../puzzles/table.js";

const POLL_MS = 3000;
const MOST_POLLS = 20;

const { wantedTheme: theme, wantedLevel: level } = find("#table").dataset;
const wanted = new URLSearchParams({ ...(theme && { theme }), ...(level && { level }) }).toString();
const table = new PuzzleTable(({ standing: { rating, provisional, solved, change } }) => {
  write(find("#rating"), `${rating}${provisional ? "?" : ""}`);
  write(find("#solved"), String(solved));
  if (change === null) return;
  write(find("#change"), change < 0 ? `(−${-change})` : `(+${change})`);
  table.messages.announce(`Your rating is now ${rating}.`);
});
let isLoading = false;

async function next(polls = 0) {
  if (isLoading) return;
  isLoading = true;
  write(find("#change"), "");
  try {
    /** @type {Puzzle} */
    const puzzle = await request(`puzzles/next${wanted && `?${wanted}`}`);
    write(find("#progress"), puzzle.rated ? `Rated ${puzzle.rating}` : "From your game");
    table.pose(puzzle, { label: "Next puzzle", run: next });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    write(find("#progress"), "");
    explain(error, polls);
  } finally {
    isLoading = false;
  }
}

/** @param {Refused} error @param {number} polls */
function explain({ code, message }, polls) {
  if (code === "pool_empty" && theme) {
    table.pause("There is no new puzzle on this theme.", [{ label: "Any theme", run: () => location.assign(level ? `?level=${level}` : location.pathname), primary: true }]);
  } else if (code === "pool_empty" && polls < MOST_POLLS) {
    if (!polls) table.pause("Looking for a new puzzle…");
    setTimeout(next, POLL_MS, polls + 1);
  } else {
    table.pause(message, [{ label: "Try again", run: next, primary: true }]);
  }
}

next();
