const HEARTBEAT_MS = 15_000;
// A phone that changed networks keeps a dead socket open for minutes, so silence counts as down.
const SILENCE_MS = 6_000;
const RETRY_MS = [250, 1000, 2000, 4000];
const POLL_MS = 3_000;
const RETRY_WHILE_POLLING_MS = 10_000;
// Closes that another try cannot mend.
const FINAL_CODES = [4400, 4403, 4404, 4409];
const FINAL_ERRORS = [
  "blocked_player", "deal_guarded", "not_found", "not_watchable", "private_player", "sign_in_required", "would_unrank",
];

/**
 * @typedef {object} SocketEvents
 * @property {(message: any) => void} message
 * @property {() => void} [up] after the first message of each connection, and of each spell of polling
 * @property {() => void} [down]
 * @property {(reason: string) => void} [dismissed] for good
 * @property {(message: any) => Promise<any>} [fallback] answers over HTTP while no socket connects.
 *   It gives null if it has nothing to say, and throws if the server cannot be reached
 */

/** A socket that comes back by itself. The server must answer everything, `sync` included. */
export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Poller | null} */
  #poller = null;
  #failures = 0;
  /** What carries messages now. @type {"socket" | "polling" | ""} */
  #carrier = "";
  #sentLately = false;
  #lastError = "";
  #retry = 0;
  #silence = 0;
  #stopped = new AbortController();

  /** @param {string} path @param {SocketEvents} events */
  constructor(path, events) {
    this.path = path;
    this.events = events;
    this.#connect();
    const { signal } = this.#stopped;
    const heartbeat = setInterval(() => {
      if (!this.#sentLately) this.send({ type: "sync" });
      this.#sentLately = false;
    }, HEARTBEAT_MS);
    signal.addEventListener("abort", () => clearInterval(heartbeat));
    const wake = () => (this.#socket ? this.send({ type: "sync" }) : this.#connect());
    addEventListener("online", wake, { signal });
    addEventListener("wake", () => document.hidden || wake(), { signal });
    addEventListener("offline", () => this.send({ type: "sync" }), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
  }

  /** Whether a message leaves at once, without waiting for the answer to the one before. */
  get isDirect() {
    return this.#carrier === "socket";
  }

  /** @param {object} message @returns {boolean} whether it left */
  send(message) {
    if (this.#carrier === "polling") {
      this.#poller?.send(message);
    } else if (this.#carrier && this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
      this.#expectAnswer();
    } else {
      return false;
    }
    return (this.#sentLately = true);
  }

  close() {
    this.#stopped.abort();
    this.#drop();
    this.#stopPolling();
    this.#carrier = "";
  }

  #connect() {
    this.#drop();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this.#socket = new WebSocket(`${scheme}://${location.host}${this.path}`));
    this.#expectAnswer();
    socket.onmessage = (event) => this.#fromSocket(JSON.parse(event.data));
    socket.onclose = ({ code }) => (FINAL_CODES.includes(code) ? this.#dismiss() : this.#lost());
  }

  /** @param {any} message */
  #fromSocket(message) {
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (message.type !== "error") {
      this.#failures = 0;
      this.#stopPolling();
    }
    this.#receive(message, "socket");
  }

  /** @param {any} message */
  #fromPoller(message) {
    if (this.#stopped.signal.aborted) return;
    // An answer that was on its way when the socket came back is still wanted.
    if (!this.#poller) return message && this.events.message(message);
    this.#receive(message, "polling");
    if (FINAL_ERRORS.includes(message?.code)) this.#dismiss();
  }

  /** @param {any} message @param {"socket" | "polling"} carrier */
  #receive(message, carrier) {
    if (message?.type === "error") this.#lastError = message.message;
    const first = this.#carrier !== carrier && message?.type !== "error";
    if (first) this.#carrier = carrier;
    if (message && (this.#carrier === carrier || carrier === "polling")) this.events.message(message);
    if (first && this.#carrier) this.events.up?.();
  }

  #expectAnswer() {
    this.#silence ||= setTimeout(() => {
      this.#silence = setTimeout(() => this.#lost(), SILENCE_MS / 2);
      // The advisor may only be slow, and a sync does not wait for it.
      if (this.#carrier === "socket") this.send({ type: "sync" });
    }, SILENCE_MS / 2);
  }

  #lost() {
    const neverOpened = this.#carrier !== "socket";
    this.#drop();
    if (neverOpened && this.events.fallback) this.#poll(this.events.fallback);
    else this.events.down?.();
    const pause = this.#carrier ? RETRY_WHILE_POLLING_MS : RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, or every client of a restarted server would return at the same instant.
    this.#retry = setTimeout(() => this.#connect(), pause * (0.5 + Math.random()));
  }

  /** @param {(message: any) => Promise<any>} ask */
  #poll(ask) {
    this.#poller ??= new Poller(ask, {
      answered: (message) => this.#fromPoller(message),
      failed: () => {
        this.#carrier = "";
        this.events.down?.();
      },
    });
  }

  #stopPolling() {
    this.#poller?.stop();
    this.#poller = null;
  }

  #dismiss() {
    this.close();
    this.events.dismissed?.(this.#lastError);
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (this.#carrier === "socket") this.#carrier = "";
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}

/** Stands in for a socket: one request at a time, in order, and a `sync` whenever it is idle. */
class Poller {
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
