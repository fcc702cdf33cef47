import { formatDuration } from "../clock.js";
import { find } from "../dom.js";
import { isOn, withPreferences } from "../preferences.js";

/** Counts on from the server's last word. @returns {(state: State) => void} */
export function startTimer() {
  let known = { elapsed: 0, at: 0, running: false };
  const draw = () => {
    const since = known.running ? performance.now() - known.at : 0;
    find("#time").textContent = formatDuration(known.elapsed + since);
  };
  setInterval(draw, 500);
  withPreferences(() => (find("#time-figure").hidden = !isOn("timer")));
  return (state) => {
    known = { elapsed: state.elapsed_ms, at: performance.now(), running: state.status === "playing" };
    draw();
  };
}
