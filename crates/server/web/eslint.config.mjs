// `npm run lint` applies this from the repository's root, so that it also covers the examples and benchmarks.

import css from "@eslint/css";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

// These patterns match from the root, and also from this folder, where an editor starts.
const scripts = "**/*.{js,mjs}";
const browserClient = "**/{static,typescript/boardhall}/**/*.js";
const browserTests = "**/tests/**/*.js";

export default defineConfig([
  globalIgnores(["**/target/", "**/types/", ".venv/", "**/playwright-report/", "**/test-results/"]),
  {
    files: [scripts],
    extends: [js.configs.recommended],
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
  { files: [scripts], ignores: [browserClient], languageOptions: { globals: globals.nodeBuiltin } },
  {
    files: [browserClient],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "StaticBlock, Literal[regex.pattern=/\\(\\?<[=!]/]",
          message: "Safari 15.4 lacks static blocks and lookbehind.",
        },
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build nodes instead, so that players' text stays text.",
        })),
      ],
    },
  },
  // What every browser had by 2021 is safe in Safari 15.4, Chrome 100 and Firefox 115. So are the exceptions, or they
  // only add polish.
  {
    files: ["**/static/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          allowProperties: [
            "accent-color",
            "color-scheme",
            "contain",
            "forced-color-adjust",
            "outline",
            "resize",
            "user-select",
          ],
          allowPropertyValues: {
            "overflow-wrap": ["anywhere"],
            "align-content": ["start", "end"],
            "align-self": ["start", "end"],
            "font-family": ["ui-monospace"],
          },
          allowFunctions: ["fit-content"],
          allowSelectors: ["focus-visible", "backdrop"],
        },
      ],
    },
  },
  // Playwright tests run in Node, but pass functions into the page.
  { files: [browserTests], languageOptions: { globals: globals.browser } },
]);
