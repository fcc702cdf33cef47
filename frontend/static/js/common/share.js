import { closest, find } from "./dom.js";
import { _ } from "./gettext.js";

/** Copy and Share, for any `share.html` block now or later in the page. */
export function enableSharing() {
  document.addEventListener("click", async (event) => {
    const button = closest(event, "[data-copy], [data-send]");
    const block = closest(event, "[data-share]");
    if (!button || !block) return;
    const box = /** @type {HTMLTextAreaElement} */ (find("textarea", block));
    const status = find("[role=status]", block);
    // A desktop's share sheet seldom has the chat that the text is meant for.
    const usesSheet = "send" in button.dataset && matchMedia("(pointer: coarse)").matches;
    if (usesSheet && (await sent(`${block.dataset.share}\n${box.value}`.trim()))) return;
    find("label", block).hidden = false;
    try {
      await navigator.clipboard.writeText(box.value);
      status.textContent = _("Copied.");
    } catch {
      // Plain HTTP has no clipboard.
      box.focus();
      box.select();
      status.textContent = _("The text is selected: copy it from there.");
    }
    status.scrollIntoView({ block: "nearest" });
  });
}

/** Whether the share sheet has dealt with it. @param {string} text */
async function sent(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    // The player closed the sheet, or pressed twice.
    return error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name);
  }
}
