import { closest, element, find } from "../common/dom.js";
import { labelOf } from "./story.js";
import { VERDICTS, moveInShort, moveInWords } from "./words.js";

export class MoveList {
  #root = find("#moves");
  /** @type {HTMLElement[]} */
  #buttons = [];

  /** @param {(number: number) => void} choose */
  constructor(choose) {
    this.#root.addEventListener("click", (event) => {
      const button = closest(event, "button");
      if (button) choose(this.#buttons.indexOf(button) + 1);
    });
    new ResizeObserver(() => this.#reveal()).observe(this.#root);
  }

  /** @param {import("./line.js").Line} line @param {Review | null} review */
  fill(line, review) {
    this.#buttons = line.moves.map((_, index) => moveButton(line, index, review ? labelOf(review, index + 1) : undefined));
    const items = this.#buttons.map((button) => element("li", {}, button));
    const focused = [...this.#root.querySelectorAll("button")].findIndex((button) => button === document.activeElement);
    this.#root.replaceChildren(...(items.length ? items : [element("li", { class: "muted" }, "None made.")]));
    this.#buttons[focused]?.focus({ preventScroll: true });
  }

  /** The list is one tab stop, at the current move. @param {number} number */
  highlight(number) {
    const hadFocus = this.#root.contains(document.activeElement);
    const stop = this.#buttons[Math.max(0, number - 1)];
    this.#buttons.forEach((button, index) => {
      button.setAttribute("aria-current", String(index + 1 === number));
      button.tabIndex = button === stop ? 0 : -1;
    });
    if (hadFocus) stop?.focus({ preventScroll: true });
    this.#reveal();
  }

  #reveal() {
    const stop = this.#buttons.find((button) => button.tabIndex === 0);
    if (!stop) return;
    // Not scrollIntoView, which would also scroll the tableau out of a phone's screen.
    const hiddenAbove = stop.offsetTop - this.#root.scrollTop;
    const hiddenBelow = hiddenAbove + stop.offsetHeight - this.#root.clientHeight;
    this.#root.scrollTop += Math.min(0, hiddenAbove) + Math.max(0, hiddenBelow);
  }
}

/** @param {import("./line.js").Line} line @param {number} index @param {Label | undefined} verdict */
function moveButton(line, index, verdict) {
  const [before, move, number] = [line.views[index], line.moves[index], index + 1];
  const { name, sign } = VERDICTS[verdict ?? "undone"];
  const [undone, hinted] = [line.undone.has(number), line.replay.hints.includes(index)];
  const bySolver = index >= (line.branchesAfter ?? Infinity);
  const notes = [hinted && "After a hint.", undone && "Taken back.", bySolver && "By the solver.", name];
  const spoken = [`${number}.`, moveInWords(before, move), ...notes].filter(Boolean).join(" ");
  const shown = element(
    "span",
    { "aria-hidden": "true" },
    element("small", {}, String(number)),
    element(undone ? "s" : bySolver ? "i" : "span", {}, moveInShort(before, move)),
    element("b", {}, sign),
  );
  if (hinted) shown.append(/** @type {HTMLTemplateElement} */ (find("#hint-icon")).content.cloneNode(true));
  return element("button", { class: verdict ?? "", translate: "no" }, shown, element("span", { class: "visually-hidden" }, spoken));
}
