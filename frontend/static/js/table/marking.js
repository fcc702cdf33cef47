// The menu's choice of who keeps the marks. It takes effect at once, and the server remembers it.

const WAIT_MS = 10_000;

/** @param {HTMLElement} board @param {import("./messages.js").Messages} messages @param {() => void} redraw */
export function enableMarkingChoice(board, messages, redraw) {
  const form = document.querySelector("#marking");
  if (!(form instanceof HTMLFormElement)) return;
  form.addEventListener("change", async () => {
    const body = new FormData(form);
    board.dataset.marking = String(body.get("marking"));
    redraw();
    const sent = fetch(form.action, { method: "POST", body, keepalive: true, signal: AbortSignal.timeout(WAIT_MS) });
    if (!(await sent.catch(() => null))?.ok) messages.complain("Your choice could not be saved, so it lasts for this page only.");
  });
}
