import { find, pageData, prefersStillness, write } from "../dom.js";
import { findings } from "../replay/findings.js";
import { Line } from "../replay/line.js";
import { Player } from "../replay/player.js";
import { fetchReview } from "../replay/review_request.js";

const cameForReview = new URLSearchParams(location.search).has("review");
const game = new Line(pageData("replay-data"));
const player = new Player(game, Number(find("#replay").dataset.move));
// The solver's line has no review.
if (document.querySelector("#review")) offerReview(find("#review"));

/** @param {HTMLElement} panel */
function offerReview(panel) {
  const [status, button] = [find("#review-status"), find("#review-button")];
  let asked = false;

  async function load() {
    asked = true;
    find("span", button).textContent = "Waiting…";
    const review = await fetchReview(panel.dataset.address ?? "", (news) => write(status, news));
    find("span", button).textContent = "Review";
    asked = review !== null;
    if (!review) return;
    player.takeReview(review);
    status.textContent = "The review is ready.";
    status.classList.add("visually-hidden");
    find("#findings").replaceChildren(...findings(review, game, player));
    find("#findings").hidden = false;
  }

  function turnToPanel() {
    find("#review-heading").focus({ preventScroll: true });
    panel.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  }

  button.addEventListener("click", () => {
    if (!asked) load().then(() => document.activeElement?.id === "review-heading" && turnToPanel());
    turnToPanel();
  });
  find("#leave-line").addEventListener("click", () => {
    player.leaveRescue();
    button.focus();
  });
  if (cameForReview) button.click();
  else if ("wanted" in panel.dataset) load();
}
