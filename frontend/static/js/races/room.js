// A race's own page: the waiting room, the countdown, and the results.

import { find } from "../common/dom.js";
import { refresher } from "../network/fragment.js";
import { RaceFeed, syncRoom } from "./feed.js";

const refresh = refresher("room");

/** All that the server draws. Clocks and counts change too often to fetch. @param {RaceFeed["room"]} room */
function outline({ phase, deal_ready, may_start, rematch, players }) {
  return JSON.stringify([phase, deal_ready, may_start, rematch, players.map(({ id, name, status }) => [id, name, status])]);
}

/** The next heartbeat makes up for one that is lost. */
export function reportPresence() {
  if (document.getElementById("leave")) syncRoom().catch(() => {});
}

const feed = new RaceFeed(async (room, before) => {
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
});
let drawn = outline(feed.room);
document.addEventListener("visibilitychange", reportPresence);
