// Ask for a review until it is there.

import { _, ngettext } from "../common/gettext.js";
import { fetchInTime } from "../network/fetch.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;
const PATIENCE_MS = 15000;

/**
 * An older review comes first, if one is stored, and then the one that replaces it.
 * @param {string} address
 * @param {(review: Review) => void} take
 * @param {(news: string) => void} tell
 * @returns {Promise<boolean>} false if the server refuses
 */
export async function fetchReview(address, take, tell) {
  const began = performance.now();
  let hasOlder = false;
  for (let wait = FIRST_WAIT_MS; ; wait = Math.min(LONGEST_WAIT_MS, wait * 1.3)) {
    const response = await fetchInTime(address).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (!response || !answer || response.status >= 500) {
      tell(_("The server is not answering. The replay still works, and this page keeps trying."));
    } else if (response.status === 200 && response.headers.has("Retry-After")) {
      if (!hasOlder) take(answer);
      hasOlder = true;
      tell(_("This is an older review. A new one will appear here by itself."));
    } else if (response.status === 200) {
      take(answer);
      return true;
    } else if (response.status === 202) {
      tell(progressInWords(answer, performance.now() - began > PATIENCE_MS));
    } else {
      tell(answer.message);
      return false;
    }
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

/** @param {{status: string, ahead: number}} progress @param {boolean} overdue */
function progressInWords({ status, ahead }, overdue) {
  if (status === "running") return _("Reviewing every move…");
  const waiting = ahead
    ? ngettext("The review is waiting its turn, behind {count} other.", "The review is waiting its turn, behind {count} others.", ahead)
    : _("The review is waiting its turn.");
  // Translators: "it" is the review, which has a place in a queue.
  const comfort = overdue ? [_("It is taking longer than usual, but it keeps its place if you leave.")] : [];
  // Translators: "it" is the review.
  return [waiting, _("It will appear here by itself."), ...comfort].join(" ");
}
