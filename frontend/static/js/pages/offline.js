// What the service worker shows in place of a page that it cannot reach.

import { find, write } from "../common/dom.js";
import { _ } from "../common/gettext.js";
import { fetchInTime } from "../network/fetch.js";
import { keptGames } from "../offline/kept_games.js";
import { Tableau } from "../tableau/tableau.js";

const RETRY_MS = 3000;
const ANSWER_MS = 8000;
const RECENT_MS = 24 * 3600 * 1000;

/** @param {import("../offline/kept_games.js").KeptGame} game */
const addressOf = ({ state }) => `/games/${state.game}/`;
const games = keptGames();
const underWay = games.find(({ state, at }) => state.status === "playing" && Date.now() - at < RECENT_MS);
// The installed app opens at the home page.
const isOpening = location.pathname === "/" && !document.referrer;
const shown = isOpening ? underWay : games.find((game) => addressOf(game) === location.pathname);

if (shown) {
  history.replaceState(null, "", addressOf(shown) + location.search);
  write(find("#title"), shown.language === document.documentElement.lang ? shown.title : _("Your game"));
  write(find("#score"), String(shown.state.score));
  new Tableau(find("#board")).show(shown.table.view, { marks: shown.table.marks });
} else {
  find("#no-table").hidden = false;
  if (underWay) Object.assign(find("#to-game"), { href: addressOf(underWay), hidden: false });
}

let isLeaving = false;

async function leaveIfBack() {
  if (document.hidden || isLeaving) return;
  // The manifest needs neither an account nor the database.
  const manifest = find("[rel=manifest]").getAttribute("href") ?? "";
  const answer = await fetchInTime(manifest, { cache: "no-store" }, ANSWER_MS).catch(() => null);
  if (!answer?.ok || isLeaving) return;
  isLeaving = true;
  location.reload();
}

addEventListener("online", leaveIfBack);
document.addEventListener("visibilitychange", leaveIfBack);
// Spread out, or every page would return to a restarted server at the same instant.
setInterval(leaveIfBack, RETRY_MS * (0.5 + Math.random()));
