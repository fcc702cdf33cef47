import { formatDuration } from "../common/clock.js";
import { find, write } from "../common/dom.js";
import { isOn, withPreferences } from "../common/preferences.js";

/** Counts on from the server's last word, or stops for null. @returns {(state: State | null) => void} */
export function startTimer() {
  let known = { elapsed: 0, at: 0, running: false, pausesAt: Infinity };
  const elapsed = () => (known.running ? Math.min(known.elapsed + performance.now() - known.at, known.pausesAt) : known.elapsed);
  const draw = () => {
    write(find("#time"), formatDuration(elapsed()));
    write(find("#time-figure dt"), known.running && elapsed() >= known.pausesAt ? "Paused" : "Time");
  };
  setInterval(draw, 500);
  withPreferences(() => (find("#time-figure").hidden = !isOn("timer")));
  return (state) => {
    const running = state?.status === "playing";
    known = { elapsed: state?.elapsed_ms ?? elapsed(), at: performance.now(), running, pausesAt: state?.pauses_at_ms ?? Infinity };
    draw();
  };
}
