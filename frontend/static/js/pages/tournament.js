import { keepLive } from "../boards/live.js";
import { element, find, write } from "../common/dom.js";
import { ngettext } from "../common/gettext.js";

keepLive((/** @type {{entrants: number, names: string[]}} */ { entrants, names }) => {
  write(find("#entrants"), ngettext("{count} player", "{count} players", entrants));
  document.querySelector("#names")?.replaceChildren(...names.map((name) => element("li", {}, element("bdi", {}, name))));
});
