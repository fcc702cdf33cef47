import { find } from "../dom.js";

const WAIT_MS = 20_000;

/** Its message is fit to show. */
export class Refused extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The API's answer, or `Refused`. With a body it is a POST. @param {string} route @param {object} [body] */
export async function request(route, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": find("#table").dataset.csrf ?? "" };
  const post = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  let response, answer;
  try {
    response = await fetch(`/api/v1/${route}`, { ...post, cache: "no-store", signal: AbortSignal.timeout(WAIT_MS) });
    answer = await response.json();
  } catch {
    throw new Refused("offline", "The server did not answer. Check your connection.");
  }
  if (response.ok) return answer;
  throw new Refused(answer.code, answer.code === "csrf" ? "Reload the page to go on." : answer.message);
}
