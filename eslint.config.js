import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "target", "test-results"] },
  js.configs.recommended,
  typescript.configs.recommended,
  // tsc checks the names in every file, with the right globals for each.
  { rules: { "no-undef": "off" } },
  // Playwright reads a fixture's needs from its first parameter's pattern, even an empty one.
  { files: ["e2e/**"], rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] } },
);
