import { keepLive } from "../boards/live.js";
import { grouped } from "../boards/rows.js";
import { serverNow } from "../common/clock.js";
import { element, find, write } from "../common/dom.js";

const LOOK_MS = 1_000;
const { phase, changesAt } = find("#tournament").dataset;

/** @param {{phase: string, entrants: number, names: string[]}} update */
function follow(update) {
  // Each phase is another page. Counting lasts a moment, and is not worth one.
  if (update.phase !== phase && update.phase !== "counting") return location.reload();
  write(find("#entrants"), `${grouped(update.entrants)} player${update.entrants === 1 ? "" : "s"}`);
  document.querySelector("#names")?.replaceChildren(...update.names.map((name) => element("li", {}, element("bdi", {}, name))));
}

const socket = keepLive(follow);
// Nothing is written when the window opens or closes, so nothing announces it.
setInterval(() => serverNow() >= Date.parse(changesAt ?? "") && socket?.send({ type: "sync" }), LOOK_MS);
