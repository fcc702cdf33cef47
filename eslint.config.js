// `npm run compat`: nothing that a browser in package.json's browserslist lacks.

import css from "@eslint/css";
import { cssSyntax, scriptRules } from "./tests/js/old_browsers.js";

// What a page does as well, or nearly, without. The names are those in the linter's messages.
const HARMLESS = [
  "api.AbortSignal.timeout_static", // Chrome 111 only misnames the error.
  "api.AudioParam.exponentialRampToValueAtTime", // A note may end abruptly in Firefox.
  "api.AudioParam.linearRampToValueAtTime", // Or begin so.
  "api.Element.touchmove_event", // A Mac has no touch screen.
  "api.Navigator.share", // The text is copied instead.
  "api.Navigator.vibrate", // Called only where it exists.
  "css.properties.-webkit-tap-highlight-color", // Only browsers that have it flash on a tap.
  "css.properties.-webkit-touch-callout", // Only iOS has the callout.
  "css.properties.accent-color", // Safari does not adjust its contrast.
  "css.properties.cursor", // An iPhone has none.
  "css.properties.field-sizing", // The box keeps its `rows`.
  "css.properties.forced-color-adjust", // Safari never forces colours.
  "css.properties.overscroll-behavior", // The page may bounce.
  "css.properties.paint-order", // Used on SVG text, where it works.
  "css.properties.resize", // iOS has no handle to hide.
  "css.properties.scrollbar-width", // The bar keeps its usual width.
  "css.properties.text-size-adjust", // Only phones enlarge text, and iOS has the prefixed form.
  "css.properties.text-wrap", // Lines break as usual.
  "css.properties.word-break.auto-phrase", // Japanese breaks between any two letters, as it may.
  "css.selectors.-moz-progress-bar", // Each engine has a rule of its own.
  "css.selectors.-webkit-progress-bar",
  "css.selectors.-webkit-progress-value",
];

export default [
  {
    files: ["**/*.js"],
    // The newest syntax that all of them parse.
    languageOptions: { ecmaVersion: 2023 },
    rules: scriptRules(HARMLESS),
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    // The parser stumbles on nested brackets in a container query.
    languageOptions: { tolerant: true },
    rules: { "no-restricted-syntax": ["error", ...cssSyntax(HARMLESS)] },
  },
];
