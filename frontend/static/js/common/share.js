import { closest, find } from "./dom.js";

/** Copy and Share, for any `share.html` block now or later in the page. */
export function enableSharing() {
  document.addEventListener("click", async (event) => {
    const button = closest(event, "[data-copy], [data-send]");
    const block = closest(event, "[data-share]");
    if (!button || !block) return;
    const box = /** @type {HTMLTextAreaElement} */ (find("textarea", block));
    const status = find("[role=status]", block);
    const copying = "copy" in button.dataset;
    try {
      await (copying ? navigator.clipboard.writeText(box.value) : navigator.share({ text: box.value }));
      status.textContent = copying ? "Copied." : "";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      // Plain HTTP has no clipboard, and most desktops have no share sheet.
      box.focus();
      box.select();
      status.textContent = `This browser cannot ${copying ? "copy for you" : "share"}. The text is selected: copy it from there.`;
    }
  });
}
