import { deviceZone } from "../clock.js";
import { find, write } from "../dom.js";

if (deviceZone) {
  find("[name=zone]").setAttribute("value", deviceZone);
  write(find("[data-zone]"), "your own time zone");
}
