// Where a friend's game parts from the viewer's, drawn on the last table that they share.

import { element } from "../common/dom.js";
import { verbatim } from "./words.js";

/** Each player's name on the place that they chose. @param {import("../tableau/tableau.js").Tableau} tableau @param {Choice[]} choices */
export function drawChoices(tableau, choices) {
  for (const tag of tableau.root.querySelectorAll(".chooser")) tag.remove();
  choices.forEach(({ who, place }, side) => {
    if (place) tableau.place(place).append(element("bdi", { class: side ? "chooser yours" : "chooser", "aria-hidden": "true" }, who));
  });
  tableau.mark("chosen", choices.map(({ place }) => place));
  if (choices.length) tableau.markCards(choices.flatMap(({ card }) => (card ? [card] : [])), "cited");
}

/** @param {Parting} parting @returns {import("./caption.js").Caption} */
export function partingCaption({ lead, choices }) {
  // A card is named as held back only once it is named as sent home.
  const inOrder = choices[1]?.card && !choices[0].card ? [choices[1], choices[0]] : choices;
  return { title: [verbatim(lead)], notes: inOrder.flatMap(({ words }) => [verbatim(words), " "]) };
}
