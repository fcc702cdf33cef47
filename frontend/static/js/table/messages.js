import { element, find } from "../dom.js";

/** @typedef {{label: string, run: () => void, primary?: boolean}} Offer */

const ANNOUNCEMENTS_KEPT = 3;

/** The line under the table, and what a screen reader hears. */
export class Messages {
  #box = find("#message");
  #text = find("#message-text");
  #actions = find("#message-actions");
  #announcer = find("#announcer");

  /**
   * Put up text without speaking it.
   * @param {string} text
   * @param {"calm" | "plain" | "problem" | "advice"} tone
   * @param {Offer[]} [offers] left as they are if not given
   */
  show(text, tone, offers) {
    this.#box.dataset.tone = tone;
    this.#text.textContent = text;
    if (!offers) return;
    const buttons = offers.map(({ label, run, primary }) => {
      const button = element("button", { class: primary ? "button primary" : "button" }, label);
      button.addEventListener("click", run);
      return button;
    });
    this.#actions.replaceChildren(...buttons);
  }

  /** @param {string} text @param {"plain" | "problem" | "advice"} [tone] @param {Offer[]} [offers] */
  tell(text, tone = "plain", offers = undefined) {
    this.show(text, tone, offers);
    this.announce(text);
  }

  /** @param {string} text */
  complain(text) {
    this.tell(text, "problem");
  }

  /** Each is a new node, so that the same words are spoken again. @param {string} text */
  announce(text) {
    this.#announcer.append(element("span", {}, `${text} `));
    if (this.#announcer.childElementCount > ANNOUNCEMENTS_KEPT) this.#announcer.firstElementChild?.remove();
  }
}
