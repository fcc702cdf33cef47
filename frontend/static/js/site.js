// What every page does.

import { deviceZone, showTimes } from "./clock.js";
import { ask, openDialog } from "./dialogs.js";
import { closest, find } from "./dom.js";
import { guardForms } from "./forms.js";
import { isOn, preference, setPreference, withPreferences } from "./preferences.js";
import { enableSharing } from "./share.js";

showTimes();
setInterval(showTimes, 1000);
enableSharing();
guardForms();

for (const field of document.querySelectorAll("input[data-device-zone]")) field.setAttribute("value", deviceZone);

document.addEventListener("click", (event) => {
  const id = closest(event, "[data-opens]")?.dataset.opens;
  if (id) openDialog(id);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.confirm) return;
  event.preventDefault();
  const yes = find("button", form).textContent ?? "";
  if (await ask({ title: form.dataset.confirm, text: form.dataset.confirmText, yes })) form.submit();
});

// On a phone, a form's error would otherwise be below the fold.
const refused = document.querySelector("[aria-invalid=true]");
if (refused instanceof HTMLElement) {
  refused.focus();
  refused.scrollIntoView({ block: "center" });
}

for (const choice of document.querySelectorAll("select[data-theme-choice]")) {
  if (!(choice instanceof HTMLSelectElement)) continue;
  choice.value = preference("theme");
  choice.addEventListener("change", () => setPreference("theme", choice.value));
}
withPreferences(() => (document.documentElement.dataset.theme = preference("theme")));

for (const box of document.querySelectorAll("input[data-preference]")) {
  if (!(box instanceof HTMLInputElement)) continue;
  const name = /** @type {import("./preferences.js").Preference} */ (box.dataset.preference);
  box.checked = isOn(name);
  box.addEventListener("change", () => setPreference(name, box.checked));
}
