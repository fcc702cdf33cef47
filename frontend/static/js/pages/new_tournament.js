import { find, write } from "../dom.js";

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
if (timeZone) {
  find("[name=zone]").setAttribute("value", timeZone);
  write(find("[data-zone]"), "your own time zone");
}
