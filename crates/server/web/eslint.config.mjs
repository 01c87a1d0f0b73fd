// `npm run lint` applies this from the repository's root, so that it also covers the examples and benchmarks.

import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// These patterns match from the root, and also from this folder, where an editor starts.
const browserClient = "**/static/**";
const browserTests = "**/tests/**";

export default defineConfig([
  globalIgnores(["**/target/", ".venv/", "**/playwright-report/", "**/test-results/"]),
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { ignores: [browserClient], languageOptions: { globals: globals.nodeBuiltin } },
  {
    files: [browserClient],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes instead, so that players' text stays text.",
        })),
      ],
    },
  },
  // Playwright tests run in Node, but pass functions into the page.
  { files: [browserTests], languageOptions: { globals: globals.browser } },
]);
