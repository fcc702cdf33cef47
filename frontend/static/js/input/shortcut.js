/**
 * The shortcut that a key means on any layout: a lower-case Latin letter, a digit or a key's name.
 * A Latin letter is what it says, so that Dvorak's keys keep their names. Any other key counts by
 * its place on the keyboard.
 * @param {Pick<KeyboardEvent, "key" | "code" | "shiftKey">} event
 */
export function shortcutOf({ key, code, shiftKey }) {
  if (/^[a-z\d? ]$/i.test(key)) return key.toLowerCase();
  if (/^[A-Z][A-Za-z\d]+$/.test(key) && !["Dead", "Process", "Unidentified"].includes(key)) return key;
  if (code === "Slash" && shiftKey) return "?";
  if (code.startsWith("Digit") && !shiftKey) return code.slice(-1);
  // Punctuation on a letter's key, as on Dvorak, is not that letter.
  return code.startsWith("Key") && !/^[!-~]$/.test(key) ? code.slice(-1).toLowerCase() : key;
}
