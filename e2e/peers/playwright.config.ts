import { defineConfig } from "@playwright/test";

import base from "../../playwright.config.ts";

export default defineConfig({ ...base, testDir: ".", testIgnore: [], outputDir: "../../test-results", timeout: 900_000 });
