// The browser's half of config/http/forms.py.

import { element } from "./dom.js";
import { _ } from "./gettext.js";

const TYPED = "typed";

/** Also one that is being shown. @param {HTMLInputElement} field */
const isPassword = (field) => field.type === "password" || field.name.includes("password");

/** @param {HTMLFormElement} form */
const entries = (form) =>
  [...form.elements].flatMap((field) =>
    field instanceof HTMLSelectElement || (field instanceof HTMLInputElement && field.type !== "hidden" && !isPassword(field))
      ? [field]
      : [],
  );

/** @param {HTMLFormElement} form */
function keepTyped(form) {
  const values = entries(form).map((field) => [field.value, "checked" in field && field.checked]);
  if (values.length) sessionStorage.setItem(TYPED, JSON.stringify({ action: form.action, values }));
}

function putTypedBack() {
  // The offline page stands in for the form's page, which follows it.
  if (document.body.matches(".offline")) return;
  const kept = JSON.parse(sessionStorage.getItem(TYPED) ?? "{}");
  sessionStorage.removeItem(TYPED);
  if (!["#send-again", "#not-sent"].includes(location.hash)) return;
  history.replaceState(history.state, "", location.pathname + location.search);
  const form = [...document.forms].find((each) => each.method === "post" && each.action === kept.action);
  const fields = form ? entries(form) : [];
  if (fields.length !== kept.values?.length) return;
  fields.forEach((field, at) => {
    const [value, checked] = kept.values[at];
    if (field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type)) field.checked = checked;
    else field.value = value;
  });
}

/** The service worker could not send a form, or lost its answer. */
function sayNotSent() {
  for (const top of document.querySelectorAll("main:not(#table), .above-tableau")) {
    top.prepend(element("p", { class: "notice problem", role: "alert" }, _("The connection failed, so that may not have gone through.")));
  }
}

export function guardForms() {
  if (location.hash === "#not-sent") sayNotSent();
  // A press on a page that Back has restored is a new wish, and not the earlier one again.
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    for (const key of document.querySelectorAll("input[name=form_key]")) {
      key.setAttribute("value", crypto.getRandomValues(new Uint32Array(3)).join("-"));
    }
  });
  try {
    putTypedBack();
  } catch {
    return; // The browser refuses storage to this site.
  }
  document.addEventListener("submit", ({ target }) => target instanceof HTMLFormElement && keepTyped(target));
}
