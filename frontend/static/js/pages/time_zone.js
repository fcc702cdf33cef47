import { deviceZone } from "../common/clock.js";
import { find, write } from "../common/dom.js";
import { _ } from "../common/gettext.js";

const menu = /** @type {HTMLSelectElement} */ (find("select[name=zone]"));
const offer = find("#device-zone");
const zone = deviceZone();
const here = [...menu.options].find((option) => option.value === zone);

if (here && !offer.dataset.chosen) {
  here.selected = true;
} else if (here) {
  const offerIfOther = () => (offer.hidden = here.selected);
  // Translators: a button. {zone} is a time zone, such as "Europe/Berlin".
  write(offer, _("This device is on {zone}. Use that", { zone: here.text }));
  offerIfOther();
  menu.addEventListener("change", offerIfOther);
  offer.addEventListener("click", () => {
    here.selected = true;
    menu.form?.requestSubmit();
  });
}
