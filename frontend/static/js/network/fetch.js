import { find } from "../common/dom.js";
import { _ } from "../common/gettext.js";

/** On a dead link `fetch` would wait for minutes. @param {string} address @param {RequestInit} [options] */
export function fetchInTime(address, options = {}, waitMs = 20_000) {
  return fetch(address, { ...options, signal: AbortSignal.timeout(waitMs) });
}

/** With a body it is a POST. @param {string} route @param {object} [body] @param {number} [waitMs] */
export function fetchApi(route, body, waitMs) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": find("#table").dataset.csrf ?? "" };
  const post = body ? { method: "POST", headers, body: JSON.stringify(body) } : {};
  return fetchInTime(`/api/v1/${route}`, { ...post, cache: "no-store" }, waitMs);
}

/**
 * The API's answer, or an error whose message is fit to show.
 * @param {string} route @param {object} [body]
 * @returns {Promise<{answer?: any, error?: {code: string, message: string}}>}
 */
export async function request(route, body) {
  try {
    const response = await fetchApi(route, body);
    const answer = await response.json();
    if (response.ok) return { answer };
    return { error: answer.code === "csrf" ? { ...answer, message: _("Reload the page to go on.") } : answer };
  } catch {
    return { error: { code: "offline", message: _("The server did not answer. Check your connection and try again.") } };
  }
}
