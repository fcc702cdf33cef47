// Fill the page in while workers trace the lost games.

import { find } from "../dom.js";

const LONGEST_WAIT_MS = 30000;

for (let wait = 1000; "waiting" in find("#field").dataset; wait = Math.min(LONGEST_WAIT_MS, wait * 1.5)) {
  await new Promise((resolve) => setTimeout(resolve, wait));
  const html = await fetch(location.href).then((response) => response.text()).catch(() => "");
  // Our own template, in which Django has escaped everything.
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("#field");
  if (fresh && !fresh.isEqualNode(find("#field"))) find("#field").replaceWith(fresh);
}
