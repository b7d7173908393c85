import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    files: ["templates/**/*.js"],
    languageOptions: {
      sourceType: "script", // a page opened from a disk cannot load modules
      globals: { ...globals.browser, inkseam: "readonly", Plotly: "readonly" },
    },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implicit-globals": ["error", { lexicalBindings: true }],
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text must stay text: build elements with inkseam.make.",
        })),
      ],
    },
  },
];
