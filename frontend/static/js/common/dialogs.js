import { element, find } from "./dom.js";
import { _ } from "./gettext.js";

/** Show one of the page's dialogs in place of any other. @param {string} id */
export function openDialog(id) {
  closeDialogs();
  /** @type {HTMLDialogElement} */ (find(`#${id}`)).showModal();
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

export function isDialogOpen() {
  return document.querySelector("dialog[open]") !== null;
}

/**
 * Ask before something that cannot be taken back.
 * @param {{title: string, text?: string, yes: string, no?: string, preferYes?: boolean, costly?: boolean}} question
 *   `costly` makes declining the main button
 * @returns {Promise<boolean>}
 */
export function ask({ title, text = "", yes, no = _("Cancel"), preferYes = false, costly = false }) {
  closeDialogs();
  const decline = element("button", { class: costly ? "button primary" : "button", value: "" }, no);
  const accept = element("button", { class: costly ? "button danger" : "button primary", value: "yes" }, yes);
  (preferYes ? accept : decline).autofocus = true;
  const form = element(
    "form",
    { method: "dialog", class: "stack" },
    element("h2", { id: "question-title" }, title),
    ...(text ? [element("p", { id: "question-text" }, text)] : []),
    element("div", { class: "row" }, decline, accept),
  );
  const dialog = element("dialog", { class: "sheet question", "aria-labelledby": "question-title" }, form);
  if (text) dialog.setAttribute("aria-describedby", "question-text");
  // The rest of the gesture that raised the question must not answer it.
  dialog.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  dialog.addEventListener("keydown", (event) => event.repeat && event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
