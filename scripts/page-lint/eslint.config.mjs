import css from "@eslint/css";
import eslint from "@eslint/js";
import html from "@html-eslint/eslint-plugin";

export default [
  {
    files: ["*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      ...eslint.configs.recommended.rules,
      // The scripts share one scope, as tsc knows.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "max-len": ["error", { code: 120, ignoreStrings: true, ignoreTemplateLiterals: true }],
      // Users' text must never be read as markup.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "outerHTML" },
        { property: "insertAdjacentHTML" }],
    },
  },
  {
    files: ["*.css"],
    plugins: { css },
    language: "css/css",
    rules: { ...css.configs.recommended.rules, "css/use-baseline": ["error", { available: "newly" }] },
  },
  {
    files: ["*.html"],
    plugins: { html },
    language: "html/html",
    rules: Object.fromEntries([
      "no-duplicate-attrs", "no-duplicate-id", "no-obsolete-tags", "require-closing-tags", "require-doctype",
      "require-lang", "require-meta-charset", "require-meta-viewport", "require-title",
    ].map((rule) => [`html/${rule}`, "error"])),
  },
];
