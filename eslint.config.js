import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["host/pages/web/**"], languageOptions: { globals: globals.browser } },
  { ignores: ["host/pages/web/**"], languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page.
  {
    files: ["host/tests/pages/**", "host/benches/pages.js"],
    languageOptions: { globals: globals.browser },
  },
];
