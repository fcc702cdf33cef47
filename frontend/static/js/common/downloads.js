// The installed app on iOS shows a file in place of the page, with no way back, whatever the link's
// `download` or `target`. So there a link or button of the class `download` fetches its file and hands it over.

import { fetchInTime } from "../network/fetch.js";
import { ask } from "./dialogs.js";
import { closest } from "./dom.js";
import { _ } from "./gettext.js";

const WAIT_MS = 60_000;

/** @typedef {{url: string, method?: string, body?: URLSearchParams}} Wish */

/** @param {Event} event @param {HTMLElement} control @param {Wish} wish */
async function take(event, control, wish) {
  event.preventDefault();
  if (control.hasAttribute("aria-disabled")) return;
  control.setAttribute("aria-disabled", "true");
  try {
    await download(wish);
  } finally {
    control.removeAttribute("aria-disabled");
  }
}

/** @param {Wish} wish @returns {Promise<void>} */
async function download(wish) {
  let trouble = _("The server did not answer. Check your connection.");
  try {
    const response = await fetchInTime(wish.url, wish, WAIT_MS);
    const name = fileName(response);
    if (response.redirected && !name) return follow(new URL(response.url));
    if (!name) trouble = reasonOn(await response.text());
    else if (await isOpenCalendar(response)) return location.assign(response.url.replace(/^https?/, "webcal"));
    else {
      const content = await response.blob();
      return save(new File([content], name, { type: content.type.split(";")[0] }));
    }
  } catch {
    // The network failed, or took too long.
  }
  if (await ask({ title: _("Nothing was downloaded"), text: trouble, yes: _("Try again"), no: _("Close") })) await download(wish);
}

/** Empty unless the answer is a file. @param {Response} response */
function fileName(response) {
  const [, plain, encoded = ""] = response.headers.get("Content-Disposition")?.match(/filename(?:="(.+)"|\*=utf-8''(.+))/) ?? [];
  return plain ?? decodeURIComponent(encoded);
}

/** Signing in must lead back to this page, and not on to the file. @param {URL} page */
function follow(page) {
  if (page.searchParams.has("next")) page.searchParams.set("next", location.pathname + location.search);
  location.assign(page);
}

/** A refusal is quoted, since opening its address might bring the file after all. @param {string} html */
function reasonOn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  return page.querySelector("main h1 ~ p")?.textContent ?? _("Something went wrong on our side.");
}

/** Calendar is not on the share sheet, but fetches an entry itself if that needs no sign-in. @param {Response} response */
async function isOpenCalendar(response) {
  if (!response.headers.get("Content-Type")?.startsWith("text/calendar")) return false;
  return (await fetchInTime(response.url, { credentials: "omit", redirect: "manual" })).ok;
}

/** @param {File} file @param {boolean} [isPressed] whether the player has pressed for it just now */
async function save(file, isPressed = false) {
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const fault = error instanceof DOMException ? error.name : "";
    // The player closed the sheet.
    if (fault === "AbortError") return;
    // Plain HTTP has no sheet.
    if (fault !== "NotAllowedError" || isPressed) return alert(_("The app cannot save this file. Download it in Safari."));
    // The sheet opens only soon after a press, and the file took longer.
    if (await ask({ title: _("Your file is ready"), yes: _("Save"), preferYes: true })) await save(file, true);
  }
}

// Apps on Android and on a Mac download as their browsers do.
if ("standalone" in navigator && navigator.maxTouchPoints > 0) {
  document.addEventListener("click", (event) => {
    const link = closest(event, "a.download");
    if (link instanceof HTMLAnchorElement) take(event, link, { url: link.href });
  });
  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (!(form instanceof HTMLFormElement && button instanceof HTMLButtonElement && button.matches(".download"))) return;
    const body = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    if (button.name) body.append(button.name, button.value);
    take(event, button, { url: form.action, method: "POST", body });
  });
}
