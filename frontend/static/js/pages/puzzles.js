import { find, write } from "../common/dom.js";
import { _, isolated } from "../common/gettext.js";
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
  write(find("#change"), isolated(change < 0 ? `(−${-change})` : `(+${change})`));
  puzzles.table.messages.announce(_("Your rating is now {rating}.", { rating }));
});
let isLoading = false;

async function next(polls = 0) {
  if (isLoading) return;
  isLoading = true;
  write(find("#change"), "");
  const { answer: puzzle, error } = await request(`puzzles/next${wanted && `?${wanted}`}`);
  isLoading = false;
  // Translators: a puzzle's difficulty, such as 1500.
  write(find("#progress"), error ? "" : puzzle.rated ? _("Rated {rating}", { rating: puzzle.rating }) : _("From your game"));
  if (error) explain(error, polls);
  else puzzles.pose(puzzle, { label: _("Next puzzle"), run: next });
}

/** @param {{code: string, message: string}} error @param {number} polls */
function explain({ code, message }, polls) {
  if (code === "pool_empty" && theme) {
    puzzles.pause(_("There is no new puzzle on this theme."), [{ label: _("Any theme"), run: () => location.assign(level ? `?level=${level}` : location.pathname), primary: true }]);
  } else if (code === "pool_empty" && polls < MOST_POLLS) {
    if (!polls) puzzles.pause(_("Looking for a new puzzle…"));
    setTimeout(next, POLL_MS, polls + 1);
  } else {
    puzzles.pause(message, [{ label: _("Try again"), run: next, primary: true }]);
  }
}

next();
