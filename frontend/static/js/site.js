// What every page does.

import { guardAccount } from "./common/account.js";
import { deviceZone, startClock } from "./common/clock.js";
import { ask, closeDialogs, openDialog } from "./common/dialogs.js";
import { closest, find, write } from "./common/dom.js";
import { guardForms } from "./common/forms.js";
import { loadLate } from "./common/late.js";
import { isOn, preference, setPreference, withPreferences } from "./common/preferences.js";
import { enableSharing } from "./common/share.js";

guardAccount();
startClock();
enableSharing();
guardForms();
// Plain HTTP has no service worker.
addEventListener("load", () => loadLate(async () => navigator.serviceWorker?.register(`/sw.js?language=${document.documentElement.lang}`)));
if (matchMedia("(display-mode: standalone)").matches) loadLate(() => import("./common/downloads.js"));

function offerZone() {
  for (const field of document.querySelectorAll("input[data-device-zone]")) field.setAttribute("value", deviceZone());
}
offerZone();
addEventListener("renewed", offerZone);
const zoneName = document.querySelector("[data-zone]");
if (zoneName && deviceZone()) write(zoneName, deviceZone());

document.addEventListener("click", (event) => {
  const id = closest(event, "[data-opens]")?.dataset.opens;
  if (id) openDialog(id);
  // Its target may be on this very page.
  if (closest(event, "dialog a[href*='#']")) closeDialogs();
});

// A reload keeps a lesson's step and adds nothing to the history, unlike the form's own redirect.
document.querySelector("html:not([data-posted]) #language")?.addEventListener("click", async (event) => {
  const choice = closest(event, "[name=language]");
  if (!(choice instanceof HTMLButtonElement && choice.form)) return;
  event.preventDefault();
  const body = new FormData(choice.form);
  body.set("language", choice.value);
  const options = { method: "POST", body, signal: AbortSignal.timeout(10_000) };
  const answer = await fetch(choice.form.action, { ...options, redirect: "manual" }).catch(() => null);
  if (answer?.type === "opaqueredirect") location.reload();
  else choice.form.requestSubmit(choice);
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !form.dataset.confirm) return;
  event.preventDefault();
  const yes = find("button", form).textContent ?? "";
  if (await ask({ title: form.dataset.confirm, text: form.dataset.confirmText, yes })) form.submit();
});

for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-reveals]"))) {
  box.addEventListener("change", () => find(`#${box.dataset.reveals}`).setAttribute("type", box.checked ? "text" : "password"));
}

// On a phone, a form's error would otherwise be below the fold.
const refused = document.querySelector("[aria-invalid=true]");
if (refused instanceof HTMLElement) {
  refused.focus();
  refused.scrollIntoView({ block: "center" });
}

withPreferences(() => (document.documentElement.dataset.theme = preference("theme")));

for (const control of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-preference]"))) {
  const name = /** @type {import("./common/preferences.js").Preference} */ (control.dataset.preference);
  const isSwitch = control.type === "checkbox";
  if (isSwitch) control.checked = isOn(name);
  else control.value = preference(name);
  control.addEventListener("change", () => setPreference(name, isSwitch ? control.checked : control.value));
}
