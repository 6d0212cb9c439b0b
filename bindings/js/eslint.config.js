import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["dist", "site", "target", "lib/api.ts"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { rules: { eqeqeq: "error" } },
  // Tests run in Node and hand some functions to a page.
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
