import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  // These need real servers or measure speed, and have commands of their own.
  testIgnore: ["peers/**", "bench/**"],
  // The model workers of one page already use every core of a small machine.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: { actionTimeout: 30_000, screenshot: "only-on-failure" },
});
