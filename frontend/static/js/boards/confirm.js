import { ask } from "../dialogs.js";
import { find } from "../dom.js";

/** Ask before sending any form that has `data-confirm`. */
export function confirmForms() {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.confirm) return;
    event.preventDefault();
    const yes = find("button", form).textContent ?? "";
    if (await ask({ title: form.dataset.confirm, text: form.dataset.confirmText, yes })) form.submit();
  });
}
