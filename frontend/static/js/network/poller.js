const POLL_MS = 3_000;

/** Stands in for a socket: one request at a time, in order, and a `sync` whenever it is idle. */
export class Poller {
  /** @type {object[]} */
  #queue = [];
  #timer = 0;
  #stopped = false;

  /**
   * @param {(message: any) => Promise<any>} ask
   * @param {{answered: (message: any) => void, failed: () => void}} events
   */
  constructor(ask, events) {
    this.ask = ask;
    this.events = events;
    this.send({ type: "sync" });
  }

  /** @param {object} message */
  send(message) {
    if (this.#queue.push(message) === 1) this.#drain();
  }

  stop() {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  async #drain() {
    clearTimeout(this.#timer);
    while (this.#queue.length && !this.#stopped) {
      let answer;
      try {
        answer = await this.ask(this.#queue[0]);
      } catch {
        this.#queue = [];
        if (!this.#stopped) this.events.failed();
        break;
      }
      // Before the shift, so that a message sent in reply joins this run and starts no second one.
      this.events.answered(answer);
      this.#queue.shift();
    }
    if (!this.#stopped) this.#idle();
  }

  #idle() {
    this.#timer = setTimeout(() => (document.hidden ? this.#idle() : this.send({ type: "sync" })), POLL_MS);
  }
}
