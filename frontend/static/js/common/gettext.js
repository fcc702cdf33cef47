// Words in the page's language. `{% module %}` puts each module's translations into the page.
//
// Give these functions their texts in double quotes, since that is how the catalogue finds them.

/** @typedef {Record<string, string | number>} Gaps */

const blocks = globalThis.document?.querySelectorAll("script[data-messages]") ?? [];
/** @type {Record<string, any>} */
const messages = Object.assign({}, ...Array.from(blocks, (block) => JSON.parse(block.textContent ?? "")));
const root = globalThis.document?.documentElement;
const language = root?.lang || "en";

/** On a right-to-left page, "+2" would otherwise be drawn as "2+". @param {string | number} value */
export function isolated(value) {
  return root?.dir === "rtl" ? `\u2068${value}\u2069` : String(value);
}

/** @param {string} text @param {Gaps} gaps */
const fill = (text, gaps) => text.replace(/{(\w+)}/g, (gap, name) => (name in gaps ? isolated(gaps[name]) : gap));

/** @param {string} text @param {Gaps} [gaps] */
export function _(text, gaps = {}) {
  return fill(messages[text] ?? text, gaps);
}

/** For a word that has more than one meaning. @param {string} context @param {string} text @param {Gaps} [gaps] */
export function pgettext(context, text, gaps = {}) {
  return fill(messages[`${context}|${text}`] ?? text, gaps);
}

/** It fills `{count}`. @param {string} one @param {string} many @param {number} count @param {Gaps} [gaps] */
export function ngettext(one, many, count, gaps = {}) {
  const form = messages[one]?.[messages[""][count < 100 ? count : 100 + (count % 100)]];
  return fill(form ?? (count === 1 ? one : many), { count: formatNumber(count), ...gaps });
}

/** A message whose remaining gaps hold elements. @param {string} text @param {Record<string, Node | string>} nodes */
export function withNodes(text, nodes) {
  return text.split(/{(\w+)}/).map((part, at) => (at % 2 ? nodes[part] : part));
}

/** The page's language, in the browser's own variety of it if it has one. */
export function locale() {
  return globalThis.navigator?.languages?.find((each) => each.startsWith(`${language}-`)) ?? language;
}

/** A small number needs no `Intl`, whose first use is slow. @param {number} number a whole one */
export function formatNumber(number) {
  return Math.abs(number) < 1000 ? String(number) : number.toLocaleString(language);
}

/** As "A, B and C". @param {string[]} items @param {"conjunction" | "disjunction"} [type] */
export function listed(items, type = "conjunction") {
  return items.length === 1 ? items[0] : new Intl.ListFormat(language === "en" ? "en-GB" : language, { type }).format(items.map(isolated));
}
