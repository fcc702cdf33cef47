// The strip above the tableau of a race's table.

import { write } from "../dom.js";
import { showResult } from "../table/ending.js";
import { RaceFeed, hasFinished } from "./feed.js";

/** @param {RaceFeed["room"]} room */
function markFinishers({ players }) {
  for (const player of players) {
    const row = document.querySelector(`[data-racer="${player.id}"]`);
    row?.classList.toggle("finished", hasFinished(player));
    write(row?.querySelector("bdi"), player.name);
  }
}

/** What the end screen says of the race. @param {RaceFeed["room"]} room */
function outcome({ phase, players, rematch }) {
  return `${phase} ${players.filter(hasFinished).length} ${rematch.length > 0}`;
}

const feed = new RaceFeed({
  changed(room, before) {
    markFinishers(room);
    if (outcome(room) !== outcome(before) && document.querySelector("#result[open]")) showResult();
  },
});
markFinishers(feed.room);
