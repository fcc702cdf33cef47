const HEARTBEAT_MS = 15_000;
// A phone that changed networks keeps a dead socket open for minutes, so silence counts as down.
const SILENCE_MS = 6_000;
const RETRY_MS = [250, 1000, 2000, 4000];
// Closes that another try cannot mend.
const FINAL_CODES = [4400, 4403, 4404];

/**
 * @typedef {object} SocketEvents
 * @property {(message: any) => void} message
 * @property {() => void} [up] after the first message of each connection
 * @property {() => void} [down]
 * @property {(reason: string) => void} [dismissed] for good
 */

/** A socket that comes back by itself. The server must answer everything, `sync` included. */
export class LiveSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #up = false;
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
    addEventListener("offline", () => this.send({ type: "sync" }), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
  }

  /** @param {object} message @returns {boolean} whether it left */
  send(message) {
    if (!this.#up || this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    this.#sentLately = true;
    this.#expectAnswer();
    return true;
  }

  close() {
    this.#stopped.abort();
    this.#drop();
  }

  #connect() {
    this.#drop();
    const scheme = location.protocol === "https:" ? "wss" : "ws";
    const socket = (this.#socket = new WebSocket(`${scheme}://${location.host}${this.path}`));
    this.#expectAnswer();
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = ({ code }) => {
      if (!FINAL_CODES.includes(code)) return this.#lost();
      this.close();
      this.events.dismissed?.(this.#lastError);
    };
  }

  /** @param {any} message */
  #receive(message) {
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (message.type === "error") this.#lastError = message.message;
    const first = !this.#up && message.type !== "error";
    if (first) [this.#up, this.#failures] = [true, 0];
    if (this.#up) this.events.message(message);
    if (first) this.events.up?.();
  }

  #expectAnswer() {
    this.#silence ||= setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #lost() {
    this.#drop();
    this.events.down?.();
    const pause = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    // Spread out, or every client of a restarted server would return at the same instant.
    this.#retry = setTimeout(() => this.#connect(), pause * (0.5 + Math.random()));
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    [this.#silence, this.#up] = [0, false];
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
