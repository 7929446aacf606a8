import js from "@eslint/js";

export default [
  js.configs.recommended,
  // TypeScript knows which names exist.
  { rules: { "no-undef": "off", eqeqeq: "error" } },
  // The page's scripts share one scope.
  { files: ["scripts/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-unused-vars": ["error", { vars: "local" }] } },
];
