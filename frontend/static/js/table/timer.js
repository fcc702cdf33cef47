import { formatDuration } from "../clock.js";
import { find } from "../dom.js";
import { isOn, withPreferences } from "../preferences.js";

/** Counts on from the server's last word, or stops for null. @returns {(state: State | null) => void} */
export function startTimer() {
  let known = { elapsed: 0, at: 0, running: false };
  const elapsed = () => known.elapsed + (known.running ? performance.now() - known.at : 0);
  const draw = () => (find("#time").textContent = formatDuration(elapsed()));
  setInterval(draw, 500);
  withPreferences(() => (find("#time-figure").hidden = !isOn("timer")));
  return (state) => {
    known = { elapsed: state?.elapsed_ms ?? elapsed(), at: performance.now(), running: state?.status === "playing" };
    draw();
  };
}
