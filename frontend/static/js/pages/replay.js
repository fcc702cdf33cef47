import { find, pageData, write } from "../common/dom.js";
import { _, pgettext } from "../common/gettext.js";
import { linkTo } from "../replay/address.js";
import { showFindings } from "../replay/findings.js";
import { keepingFocus } from "../replay/focus.js";
import { Line } from "../replay/line.js";
import { Player } from "../replay/player.js";
import { fetchReview } from "../replay/review_request.js";

const cameForReview = new URLSearchParams(location.search).has("review");
const game = new Line(pageData("replay-data"));
const player = new Player(game, Number(find("#replay").dataset.move), pageData("rescue-data"), pageData("parting-data"));
// The fold begins at the screen's foot, so it would open out of sight.
find("#more").addEventListener("toggle", () => document.querySelector("#more[open]")?.scrollIntoView({ block: "nearest" }));
// The solver's line has no review.
if (document.querySelector("#review")) offerReview(find("#review"));

/** @param {HTMLElement} panel */
function offerReview(panel) {
  const [status, button] = [find("#review-status"), find("#review-button")];
  let [asked, isShown] = [false, false];
  /** Where the replay stood when Review was pressed. Someone who has moved on is left in peace. @type {string | undefined} */
  let pressedAt;

  async function load() {
    asked = true;
    panel.hidden = false;
    find("span", button).textContent = _("Waiting…");
    asked = await fetchReview(panel.dataset.address ?? "", show, (news) => write(status, news));
    find("span", button).textContent = pgettext("verb", "Review");
    if (!asked) return;
    status.textContent = _("The review is ready.");
    status.classList.add("visually-hidden");
  }

  /** @param {Review} review */
  function show(review) {
    find("span", button).textContent = pgettext("verb", "Review");
    player.takeReview(review);
    keepingFocus(() => showFindings(review, game, player));
    // The page has one main action, which is now the drill if there is one.
    if (document.querySelector("#learn:not([hidden])")) button.classList.remove("primary");
    if (!isShown && pressedAt === find("#replay").dataset.move) lead();
    isShown = true;
  }

  function lead() {
    if (!player.lead()) return turnToPanel();
    find("#caption").focus({ preventScroll: true });
    scrollTo({ top: 0, behavior: "instant" });
  }

  function turnToPanel() {
    find("#review-heading").focus({ preventScroll: true });
    // Not smoothly: a scroll still under way would carry the page off the lead when that arrives.
    panel.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  button.addEventListener("click", () => {
    pressedAt = find("#replay").dataset.move;
    if (!asked) load();
    if (isShown) return lead();
    // So that a reload goes on waiting for it.
    linkTo({ move: Number(pressedAt), review: 1 });
    turnToPanel();
  });
  find("#leave-lead").addEventListener("click", () => player.showMove(Number(find("#replay").dataset.move)));
  find("#leave-line").addEventListener("click", () => player.leaveRescue());
  if (cameForReview) button.click();
  else if ("wanted" in panel.dataset) load();
}
