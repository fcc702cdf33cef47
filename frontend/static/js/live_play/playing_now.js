import { refresher } from "./fragment.js";

const REFRESH_MS = 10_000;

const refresh = refresher("#playing-now-list");
const refreshIfSeen = () => document.hidden || refresh();
setInterval(refreshIfSeen, REFRESH_MS);
document.addEventListener("visibilitychange", refreshIfSeen);
