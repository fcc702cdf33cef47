import { keepLive } from "../boards/live.js";
import { refresher } from "../network/fragment.js";

const PLAYING_NOW_MS = 10_000;

keepLive();

if (document.getElementById("playing-now-list")) {
  const refresh = refresher("playing-now-list");
  const refreshIfSeen = () => document.hidden || refresh();
  setInterval(refreshIfSeen, PLAYING_NOW_MS);
  document.addEventListener("visibilitychange", refreshIfSeen);
}
