import { deviceZone } from "../common/clock.js";
import { find, write } from "../common/dom.js";

const menu = /** @type {HTMLSelectElement} */ (find("select[name=zone]"));
const offer = find("#device-zone");
const zone = deviceZone();
const here = [...menu.options].find((option) => option.value === zone);

if (here && !offer.dataset.chosen) {
  here.selected = true;
} else if (here) {
  const offerIfOther = () => (offer.hidden = here.selected);
  write(offer, `This device is on ${here.text}. Use that`);
  offerIfOther();
  menu.addEventListener("change", offerIfOther);
  offer.addEventListener("click", () => {
    here.selected = true;
    menu.form?.requestSubmit();
  });
}
