import { find, write } from "../common/dom.js";

/** @param {string} name */
const chosen = (name) => find(`input[name=${name}]:checked`).dataset.caption ?? "";

function showChoice() {
  write(find("#chosen-level"), chosen("level"));
  write(find("#chosen-grade"), chosen("grade"));
}

find("#new-game").addEventListener("change", showChoice);
// Going back, the browser restores the choice without a `change`.
addEventListener("pageshow", showChoice);
