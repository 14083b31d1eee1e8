import { expect, type Locator, type Page } from "@playwright/test";

import { ScriptedModel } from "./language-model.ts";

/** The stored format, which docs/providers.md describes. A service that is named is on. */
export interface Settings {
  connections?: {
    language_model?: string;
    reader?: string;
    services?: Record<string, object>;
    keys?: Record<string, { address: string; key: string }>;
  };
  preferences?: object;
}

/** Replaces the settings as another tab would, with no reload, so a warm page keeps its models. */
export async function seedSettings(page: Page, settings: Settings): Promise<void> {
  if (page.url() === "about:blank") await page.goto("./");
  const { keys = {}, ...connections } = settings.connections ?? {};
  await page.evaluate(
    ([stored, tabKeys]) => {
      localStorage.setItem("sourcebound.settings", stored);
      sessionStorage.setItem("sourcebound.keys", tabKeys);
      dispatchEvent(new StorageEvent("storage"));
    },
    [JSON.stringify({ format: 1, ...settings, connections }), JSON.stringify(keys)] as const,
  );
}

/** Wikipedia and the scripted language model. */
export function withModel(llm: ScriptedModel, preferences: object = {}): Settings {
  const services = { wikipedia: {}, openai_style: { address: llm.baseUrl, model: ScriptedModel.MODEL } };
  return { connections: { language_model: "openai_style", services }, preferences };
}

/** Opens the settings screen, with no reload. */
export async function settingsSection(page: Page, name: string): Promise<Locator> {
  await page.getByRole("navigation").getByRole("link", { name: "Settings" }).click();
  return page.getByRole("region", { name, exact: true });
}

/** Presses the Test button within `form`, and returns what it then says. */
export async function testConnection(form: Locator): Promise<string> {
  await form.getByRole("button", { name: "Test", exact: true }).click();
  const outcome = form.getByRole("status").last().locator(".notice");
  await expect(outcome).toBeVisible({ timeout: 120_000 });
  return outcome.innerText();
}
