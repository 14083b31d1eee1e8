import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Page } from "@playwright/test";

import type { Mark } from "../../extension/src/page/highlights.ts";
import { expect, test } from "../harness/index.ts";
import { Extension } from "./chromium.ts";

const read = (name: string) => readFileSync(join(process.env.SOURCEBOUND_PAGES ?? "", name), "utf8");
const letters = (text: string) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");

interface Watched {
  sourcebound: { callPage(...call: [number, string, string, string]): Promise<string> };
  painted?: [Mark[], number | null];
}

/** The list rewords claims, so their own words are read from what the panel asks to have highlighted. */
function watchPainting() {
  const panel = window as unknown as Watched;
  const { callPage } = panel.sourcebound;
  panel.sourcebound.callPage = async (...call) => {
    const reply = await callPage(...call);
    if (call[2] === "paint") panel.painted = JSON.parse(call[3]);
    return reply;
  };
}

/** What the browser has highlighted, seen from the page and with none of the extension's code. */
function focusedPassage() {
  const ranges = [...(CSS.highlights.get("sourcebound-focus") ?? [])] as Range[];
  const box = ranges[0]?.getBoundingClientRect();
  const first = ranges[0]?.startContainer.parentElement;
  const isInView = box && box.width > 0 && box.bottom > 0 && box.top < innerHeight;
  const block = first?.closest<HTMLElement>("p, li, div, h1, h2, h3, h4, td, blockquote, figcaption, body");
  return {
    words: ranges.join(""),
    isSeen: Boolean(isInView && first?.checkVisibility({ visibilityProperty: true })),
    block: block?.innerText ?? "",
    page: document.body.innerText,
  };
}

async function measureClaim(panel: Page, tab: Page, index: number, article: string) {
  const show = panel.locator(".batch-picker li").nth(index).getByRole("button", { name: "Show in the text" });
  const painted = () => panel.evaluate(() => (window as unknown as Watched).painted!);
  const claim = (await painted())[0][index].quote.exact;
  const isInArticle = article.includes(letters(claim));
  if ((await show.count()) === 0) return { claim, isInArticle, fault: "not found" };
  await show.dispatchEvent("click");
  await expect.poll(async () => (await painted())[1], { intervals: [10] }).toBe(index);
  const { words, isSeen, block, page } = await tab.evaluate(focusedPassage);
  const isRepeated = letters(page).split(letters(claim)).length > 2;
  // A teaser or a pull quote holds the sentence alone, or among words that the article lacks.
  const isStrayCopy = isRepeated && isInArticle && !article.includes(letters(block)) && !letters(block).includes(article);
  const fault =
    letters(words) !== letters(claim) ? "other words" : !isSeen ? "not in view" : isStrayCopy ? "stray copy" : undefined;
  return { claim, isInArticle, fault };
}

test("claims found and highlighted on saved pages", async ({ outside, pages }) => {
  const index: { name: string; lang: string }[] = read("index.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  const extension = await Extension.launch(outside);
  const results = [];
  for (const { name, lang } of index) {
    const tab = await extension.visit(pages.add(`https://${name}.test/`, read(`${name}.html`)));
    const panel = await extension.clickToolbar(tab);
    if (results.length === 0) await panel.evaluate(watchPainting);
    await panel.getByText(`${name}.test`).waitFor();
    await panel.getByRole("button", { name: "Check this page" }).click();
    await panel.locator(".batch-picker, .empty, [role=alert]").waitFor();
    const count = await panel.locator(".batch-picker li").count();
    await expect.poll(() => panel.evaluate(() => (window as unknown as Watched).painted?.[0].length)).toBe(count);

    const claims = [];
    const article = letters(read(`${name}.txt`));
    for (let claim = 0; claim < count; claim++) claims.push(await measureClaim(panel, tab, claim, article));
    const [refusal] = await panel.getByRole("alert").allTextContents();
    const misplaced = claims.filter(({ fault }) => fault);
    const outsideArticle = claims.flatMap(({ claim, isInArticle }) => (isInArticle ? [] : claim));
    console.log(JSON.stringify({ name, claims: count, misplaced, outsideArticle, refusal }));
    results.push({ lang, claims });
    await tab.close();
  }
  await extension.context.close();

  const all = results.flatMap(({ claims }) => claims);
  const english = results.filter(({ lang }) => lang === "en");
  const summary = {
    pages: results.length,
    claims: all.length,
    claims_per_english_page: english.flatMap(({ claims }) => claims).length / english.length,
    right_place: all.filter(({ fault }) => !fault).length / all.length,
    in_marked_article: all.filter(({ isInArticle }) => isInArticle).length / all.length,
  };
  console.log(JSON.stringify(summary));
  expect(summary.claims_per_english_page).toBeGreaterThanOrEqual(3);
  expect(summary.right_place).toBeGreaterThanOrEqual(0.95);
});
