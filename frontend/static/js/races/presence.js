// A race's room over HTTP, which also tells a waiting room whether its player is looking.

import { find } from "../dom.js";

/** @returns {Promise<any>} the socket's `room` message */
export async function syncRoom() {
  // Only a player who waits in the room has this form.
  const token = document.querySelector("#leave-room [name=csrfmiddlewaretoken]")?.getAttribute("value");
  const body = token && new URLSearchParams({ csrfmiddlewaretoken: token, looking: String(!document.hidden) });
  // Kept alive, since the page may be on its way out.
  const how = body ? { method: "POST", body, keepalive: true } : {};
  const response = await fetch(`/races/${find("[data-race]").dataset.race}/sync/`, how);
  // A sign-in in another tab has outdated the token.
  if (response.status === 403 && !document.hidden) location.reload();
  if (!response.ok) throw new Error(`The room answered ${response.status}.`);
  return response.json();
}

/** The next heartbeat makes up for one that is lost. */
export function reportPresence() {
  if (document.getElementById("leave-room")) syncRoom().catch(() => {});
}
