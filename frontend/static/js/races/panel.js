// The strip above the tableau of a race's table.

import { showResult } from "../table/ending.js";
import { RaceFeed, hasFinished } from "./feed.js";

/** What the end screen says of the race. @param {RaceFeed["room"]} room */
function outcome({ phase, players, rematch }) {
  return `${phase} ${players.filter(hasFinished).length} ${rematch.length > 0}`;
}

new RaceFeed((room, before) => {
  if (outcome(room) !== outcome(before) && document.querySelector("#result[open]")) showResult();
});
