import { find, pageData, prefersStillness, write } from "../dom.js";
import { findings } from "../replay/findings.js";
import { keepingFocus } from "../replay/focus.js";
import { Line } from "../replay/line.js";
import { Player } from "../replay/player.js";
import { fetchReview } from "../replay/review_request.js";

const cameForReview = new URLSearchParams(location.search).has("review");
const game = new Line(pageData("replay-data"));
const player = new Player(game, Number(find("#replay").dataset.move), pageData("rescue-data"));
// The solver's line has no review.
if (document.querySelector("#review")) offerReview(find("#review"));

/** @param {HTMLElement} panel */
function offerReview(panel) {
  const [status, button] = [find("#review-status"), find("#review-button")];
  let asked = false;

  async function load() {
    asked = true;
    find("span", button).textContent = "Waiting…";
    asked = await fetchReview(panel.dataset.address ?? "", show, (news) => write(status, news));
    find("span", button).textContent = "Review";
    if (!asked) return;
    status.textContent = "The review is ready.";
    status.classList.add("visually-hidden");
  }

  /** @param {Review} review */
  function show(review) {
    find("span", button).textContent = "Review";
    player.takeReview(review);
    keepingFocus(() => find("#findings").replaceChildren(...findings(review, game, player)));
    find("#findings").hidden = false;
    if (document.activeElement?.id === "review-heading") turnToPanel();
  }

  function turnToPanel() {
    find("#review-heading").focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  }

  button.addEventListener("click", () => {
    if (!asked) load();
    turnToPanel();
  });
  find("#leave-line").addEventListener("click", () => {
    player.leaveRescue();
    button.focus();
  });
  if (cameForReview) button.click();
  else if ("wanted" in panel.dataset) load();
}
