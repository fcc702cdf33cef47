// A board's rows, as leaderboard/row.html draws them.

import { element, find, svgElement, write } from "../common/dom.js";
import { _, formatNumber } from "../common/gettext.js";

/**
 * @typedef {object} Line
 * @property {number | null} rank
 * @property {string} player
 * @property {number | null} player_id null for a private or a blocked player
 * @property {number} score
 * @property {string} detail
 * @property {string | null} profile
 * @property {string | null} replay
 */

/** @param {Line} line @param {boolean} mine */
export function newRow(line, mine) {
  const name = [element("bdi", { translate: "no" }), ...(mine ? [" ", element("span", { class: "tag" }, _("you"))] : [])];
  return element(
    "tr",
    { "data-player": String(line.player_id ?? 0), class: `${mine ? "mine " : ""}${line.player_id ? "arrived" : ""}` },
    element("td", { class: "rank" }, element("span", { class: "tag" }, _("bot"))),
    element("th", { scope: "row" }, element("a", { class: "who" }, ...name, " ", element("small"))),
    element("td", { class: "points" }),
  );
}

/**
 * Change a row in place, so that focus and a selection inside it survive.
 * @param {HTMLElement} row
 * @param {Line} line
 * @param {{mayReplay: boolean, icons: string}} how
 */
export function fillRow(row, line, { mayReplay, icons }) {
  if (line.rank) write(find(".rank", row), formatNumber(line.rank));
  write(find("bdi", row), line.player);
  write(find("small", row), line.detail);
  write(find(".points", row), formatNumber(line.score));
  if (line.profile) find(".who", row).setAttribute("href", line.profile);
  else find(".who", row).removeAttribute("href");
  if (mayReplay && !row.querySelector(".watch")) {
    const icon = svgElement("svg", { class: "icon", "aria-hidden": "true" }, svgElement("use", { href: `${icons}#play` }));
    const link = line.replay ? [element("a", { class: "button quiet square", href: line.replay }, icon)] : [];
    row.append(element("td", { class: "watch" }, ...link));
  }
  row.querySelector(".watch a")?.setAttribute("aria-label", _("Replay the game of {name}", { name: line.player }));
}
