import javascript from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default typescript.config(
  { ignores: ["build/", "dist/", "**/node_modules/"] },
  javascript.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
);
