import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/target/", "**/.venv/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Build elements with lib/dom.js, so that names stay text.",
        })),
      ],
      "no-restricted-syntax": [
        "error",
        ...["Literal[value='']", "ArrayExpression[elements.length=0]"].map((empty) => ({
          selector: `CallExpression[callee.name='t'] > ${empty}`,
          message: "A text needs both English and German.",
        })),
      ],
    },
  },
];
