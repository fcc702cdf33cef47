// The least of a covered card that keeps its rank readable, in pixels.
const READABLE = 17;
const LETTER_ROOM = 24;

/**
 * Squeeze a pile into its column. Past what one lane can hold, cards alternate between two, so
 * that each shows for two steps; past that, the column scrolls.
 * @param {HTMLElement} pile
 * @param {HTMLElement} slot
 */
export function fitPile(pile, slot) {
  const cards = /** @type {HTMLElement[]} */ ([...slot.children]);
  const covered = Math.max(0, cards.length - 1);
  const room = pile.clientHeight - (cards.at(-1)?.offsetHeight ?? 0);
  const widest = parseFloat(getComputedStyle(pile).getPropertyValue("--strip"));
  const staggered = covered > 1 && room / covered < READABLE;
  // The top card spans both lanes, so it lies one step lower.
  const steps = covered + Number(staggered);
  const step = Math.max(READABLE / 2, Math.min(widest, room / Math.max(1, steps)));
  const scrolling = step * steps > room + 1;
  const changed = pile.style.getPropertyValue("--covered") !== String(steps) || !pile.matches(".scrolling");

  cards.forEach((card, depth) => card.style.setProperty("--depth", String(depth < covered ? depth : steps)));
  pile.style.setProperty("--covered", String(steps));
  pile.style.setProperty("--step", `${step}px`);
  pile.style.setProperty("--shown", `${Math.min(widest, staggered ? 2 * step : step)}px`);
  pile.dataset.cards = String(cards.length);
  pile.classList.toggle("staggered", staggered);
  pile.classList.toggle("scrolling", scrolling);
  pile.classList.toggle("full", step * steps > room - LETTER_ROOM);
  if (scrolling && changed) pile.scrollTop = pile.scrollHeight;
}
