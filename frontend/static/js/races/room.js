// A race's own page: the waiting room, the countdown, and the results.

import { find } from "../dom.js";
import { refresher } from "../fragment.js";
import { RaceFeed } from "./feed.js";
import { reportPresence } from "./presence.js";

const refresh = refresher("room");

/** All that the server draws. Clocks and counts change too often to fetch. @param {RaceFeed["room"]} room */
function outline({ phase, deal_ready, may_start, rematch, players }) {
  return JSON.stringify([phase, deal_ready, may_start, rematch, players.map(({ id, name, status }) => [id, name, status])]);
}

const feed = new RaceFeed({
  async changed(room, before) {
    // Only at the start, so that a player can come back here in mid-race.
    if (room.table && !before.table) return location.assign(room.table);
    find("#invitation").hidden = room.phase !== "waiting";
    // Another tab, or this page before a reload, has said that its player is gone.
    const me = room.players.find(({ id }) => String(id) === find("#room").dataset.me);
    if (me?.status === "away" && !document.hidden) reportPresence();
    if (outline(room) === drawn) return;
    drawn = outline(room);
    if (await refresh()) feed.draw();
    else drawn = "";
  },
  connection(text) {
    find("#race-connection").textContent = text;
    find("#race-connection").hidden = !text;
  },
});
let drawn = outline(feed.room);
document.addEventListener("visibilitychange", reportPresence);
