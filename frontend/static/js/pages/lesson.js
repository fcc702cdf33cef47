import { find, pageData } from "../dom.js";
import { Runner } from "../lessons/runner.js";
import { setPreference } from "../preferences.js";

/** @type {LessonScript} */
const script = pageData("script");
const form = /** @type {HTMLFormElement} */ (find("#finish"));
/** @type {Promise<unknown>} */
let stored = Promise.resolve();

const page = {
  // Kept with the history's entry, so that a reload stays at its step and a link starts afresh.
  reached: (/** @type {number} */ step) => history.replaceState({ step }, ""),
  // Sent at once, for those who then leave. Going on sends it again, and shows any failure.
  finished() {
    // The next game should look like the table on which the method was learned.
    if (script.planner) setPreference("planner", true);
    const options = { method: "POST", body: new FormData(form), signal: AbortSignal.timeout(3000) };
    stored = fetch(form.action, { ...options, redirect: "manual", keepalive: true }).catch(() => {});
  },
  // It waits for the first, whose answer gives a new guest their cookie.
  onward: { label: form.dataset.label ?? "", run: () => stored.then(() => form.requestSubmit()), primary: true },
};

new Runner(script, page, Math.min(history.state?.step ?? 0, script.steps.length - 1));
