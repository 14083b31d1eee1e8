import { addDocuments, citations, claimBox, expect, finished, region, startCheck, test } from "./harness/index.ts";

const DOCKS = "Fires at the docks\nDock,2020,2021,2022\nAsh,50,61,40\nElm,70,70,35\nOak,12,24,55";

test("a change is worked out from a table, and its citation opens the cells", async ({ warmPage: page }) => {
  await addDocuments(page, { "notes.rtf": "{\\rtf1 Fires rose.}" });
  await startCheck(page, "Fires in Ash rose by 20% between 2020 and 2022.", { "docks.csv": DOCKS });
  await finished(page);
  await expect(region(page, "Verdict")).toContainText("A source says otherwise");
  await expect(region(page, "Verdict")).toContainText("(40 − 50) ÷ 50 = −20%");
  await expect(region(page, "Verdict")).toContainText("“notes.rtf” is an RTF document");
  await citations(page).first().click();
  const table = page.getByRole("group", { name: "Table" });
  await expect(table.getByRole("columnheader")).toHaveText(["Dock", "2020", "2021", "2022"]);
  await expect(table.locator("mark")).toHaveText(["50", "40"]);
});

test("the user picks the encoding of Excel's plain CSV over a preview", async ({ page }) => {
  await page.goto("./#/");
  await claimBox(page).waitFor();
  const buffer = Buffer.from("Café,Takings\nQuay,£5\nHill,£7", "latin1");
  await page.getByLabel("Add documents").setInputFiles({ name: "takings.csv", mimeType: "text/csv", buffer });
  const dialog = page.getByRole("dialog", { name: /takings\.csv/ });
  await dialog.getByLabel("Encoding").selectOption({ label: "Central European (windows-1250)" });
  await expect(dialog.getByLabel("Preview")).toContainText("Quay,Ł5");
  await dialog.getByLabel("Encoding").selectOption({ label: "Western European (windows-1252)" });
  await expect(dialog.getByLabel("Preview")).toContainText("Quay,£5");
  await dialog.getByRole("button", { name: "Use this encoding" }).click();
  await expect(dialog).toHaveCount(0);
  await expect(page.getByRole("listitem").filter({ hasText: "takings.csv" })).toContainText("1 table");
});
