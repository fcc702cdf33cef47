// What a page can do without loads after it is drawn, and may never arrive.

import { element } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/** @param {() => Promise<unknown>} load */
export function loadLate(load) {
  requestAnimationFrame(() => setTimeout(() => load().catch(() => {})));
}

/** One that failed is asked for again the next time. @param {string} name */
export function loadStylesheet(name) {
  const loading = stylesheets.get(name) ?? new Promise((onload, reject) => {
    const link = element("link", { rel: "stylesheet", href: new URL(`../../css/${name}.css`, import.meta.url).href });
    const onerror = () => reject(stylesheets.delete(name));
    document.head.append(Object.assign(link, { onload, onerror }));
  });
  stylesheets.set(name, loading);
  return loading;
}
