// Play, pause, step and scrub along numbered positions, whatever they show.

import { isDialogOpen, openDialog } from "../common/dialogs.js";
import { closest, element, find } from "../common/dom.js";
import { pgettext } from "../common/gettext.js";
import { isOn } from "../common/preferences.js";
import { shortcutOf } from "../input/keys.js";
import { catchFocus, keepingFocus } from "./focus.js";

const STEP_MS = 900;
// At the player's real pace.
const SHORTEST_MS = 120;
const LONGEST_PAUSE_MS = 3000;

/**
 * @typedef {object} Subject
 * @property {(at: number, animate: boolean) => string} show draws a position and names it
 * @property {() => string} read the whole table in words
 * @property {(at: number) => number | undefined} [thinkingTime] how long the player took to leave a position
 * @property {Record<string, () => void>} shortcuts
 */

export class Transport {
  at = 0;
  last = 0;
  #timer = 0;
  /** Whether Tab led to the focused control. One that was merely clicked does not keep Space. */
  #tabbed = false;
  #subject;
  #root = find("#transport");
  #scrubber = find("#scrubber");
  #slider = /** @type {HTMLInputElement} */ (find("input", this.#scrubber));
  /** @type {HTMLSelectElement | null} */
  #speed = document.querySelector("#speed");
  #actions = {
    back: () => this.goTo(this.at - 1),
    forward: () => this.goTo(this.at + 1),
    play: () => (this.playing ? this.goTo(this.at) : this.play()),
  };

  /** @param {Subject} subject */
  constructor(subject) {
    this.#subject = subject;
    for (const [name, action] of Object.entries(this.#actions)) this.#button(name).addEventListener("click", action);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    this.#speed?.addEventListener("change", () => this.playing && this.#schedule());
    document.addEventListener("keydown", (event) => this.#onKey(event));
    document.addEventListener("pointerdown", () => (this.#tabbed = false));
    document.addEventListener("close", catchFocus, { capture: true });
    this.#followPointer();
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** @param {number} last @param {number} at */
  load(last, at) {
    this.last = last;
    this.#slider.max = String(last);
    this.goTo(at);
  }

  /** Mark on the slider the one position to come back to, or none. @param {number | null} at */
  flag(at) {
    this.#scrubber.querySelector(".flag")?.remove();
    if (at === null) return;
    const flag = this.#scrubber.appendChild(element("span", { class: "flag", "data-at": String(at) }));
    flag.style.left = `${(100 * at) / (this.last || 1)}%`;
  }

  /** Pause there. @param {number} at */
  goTo(at) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const words = this.#show(Math.max(0, Math.min(this.last, at)));
    // A focused slider speaks for itself.
    if (document.activeElement !== this.#slider) this.announce(words);
  }

  play() {
    if (!this.last) return;
    if (this.at === this.last) this.#show(0);
    this.#schedule();
    this.#show(this.at);
  }

  /** @param {string} words */
  announce(words) {
    find("#announcer").textContent = words;
  }

  #schedule() {
    clearTimeout(this.#timer);
    const thought = this.#subject.thinkingTime?.(this.at) ?? STEP_MS;
    const real = Math.max(SHORTEST_MS, Math.min(LONGEST_PAUSE_MS, thought));
    const delay = this.#speed?.value === "real" ? real : STEP_MS / Number(this.#speed?.value ?? 1);
    this.#timer = setTimeout(() => {
      if (this.at + 1 === this.last) return this.goTo(this.last);
      this.announce(this.#show(this.at + 1));
      this.#schedule();
    }, delay);
  }

  /** @param {number} at */
  #show(at) {
    const isNear = Math.abs(at - this.at) <= 3;
    this.at = at;
    const words = keepingFocus(() => this.#subject.show(at, isNear));
    this.#slider.value = String(at);
    this.#slider.setAttribute("aria-valuetext", words);
    this.#scrubber.style.setProperty("--at", String(at / (this.last || 1)));
    this.#root.classList.toggle("playing", this.playing);
    this.#button("play").setAttribute("aria-label", this.playing ? pgettext("replay", "Pause") : pgettext("replay", "Play"));
    this.#button("back").setAttribute("aria-disabled", String(at === 0));
    this.#button("forward").setAttribute("aria-disabled", String(at === this.last));
    return words;
  }

  /** @param {string} name */
  #button(name) {
    return find(`[data-go="${name}"]`, this.#root);
  }

  // The slider is for keys and screen readers. On iOS it would ignore a tap beside its thumb.
  #followPointer() {
    const seek = (/** @type {MouseEvent} */ event) => {
      const box = this.#scrubber.getBoundingClientRect();
      const marked = closest(event, "[data-at]")?.dataset.at;
      this.goTo(marked ? Number(marked) : Math.round(((event.clientX - box.x) / box.width) * this.last));
    };
    let pressedAt = 0;
    this.#scrubber.addEventListener("click", seek);
    this.#scrubber.addEventListener("pointerdown", (event) => (pressedAt = event.clientX));
    this.#scrubber.addEventListener("pointermove", (event) => {
      if (!event.buttons) return;
      if (Math.abs(event.clientX - pressedAt) > 4) this.#scrubber.setPointerCapture(event.pointerId);
      if (this.#scrubber.hasPointerCapture(event.pointerId)) seek(event);
    });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key === "Tab") this.#tabbed = true;
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen() || closest(event, "select")) return;
    const { back, forward, play } = this.#actions;
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = { ArrowLeft: back, ArrowRight: forward, Home: () => this.goTo(0), End: () => this.goTo(this.last), "?": () => openDialog("keys") };
    if (!(this.#tabbed && closest(event, "button, summary"))) keys[" "] = () => event.repeat || play();
    if (isOn("shortcuts")) Object.assign(keys, { r: () => this.announce(this.#subject.read()) }, this.#subject.shortcuts);
    const action = keys[shortcutOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
