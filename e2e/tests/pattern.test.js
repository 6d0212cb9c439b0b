// The pattern of a game's values.

import assert from "node:assert/strict";
import { button, click, open } from "./actions.js";
import { pageTest } from "./harness.js";

const plotted = (page, values) =>
  page.locator(`#plot svg[aria-label*="starting ${values}"]`).waitFor();

pageTest("the plot marks Kayles's period, and claims none for Circular Nim", async (page) => {
  await open(page, "#game=kayles&heaps=5");
  await page.getByText("The pattern").click();
  await page.locator("#plot").getByText("period 12").waitFor();
  assert.match(await page.locator("figcaption").innerText(), /From size 71 on/);
  assert.equal(await page.locator("#plot .dot").count(), 120);
  assert.match(
    await page.locator("#plot svg").getAttribute("aria-label"),
    /0, 1, 2, 3, 1, 4, 3, 2/,
  );

  await click(page, button(page, "Circular Nim"));
  await page.getByText("No period is proved").waitFor();
  assert.equal(await page.locator("#plot .band").count(), 0);

  await click(page, button(page, "Poker Nim"));
  assert.ok(await page.locator("#pattern").isHidden());
});

pageTest("the plot follows the table's ending", async (page) => {
  await open(page, "#game=twenty_one");
  await page.getByText("The pattern").click();
  await plotted(page, "1, 0, 2, 3");
  await click(page, page.getByLabel("Last number wins"));
  await plotted(page, "0, 1, 2, 3");

  await open(page, "#game=kayles&play=misere&heaps=5");
  await page.getByText("The pattern").click();
  await plotted(page, "1, 0, 2, 3, 0");
});

pageTest(
  "a plot that fails can be tried again",
  async (page) => {
    await open(page, "#game=nim&play=normal&heaps=5");
    await page.route("**/v1/sequence?*", (route) => route.abort(), { times: 1 });
    await page.getByText("The pattern").click();
    await page.locator("#plot").getByRole("button", { name: "Try again" }).click();
    await plotted(page, "0, 1, 2, 3");
  },
  { refusals: ["ERR_FAILED"] },
);

pageTest("a won heap with no value is not plotted as a loss", async (page) => {
  await open(page, "#game=kayles&play=misere&heaps=5");
  const json = { values: [1, 0, null, 2], period: null, preperiod: null };
  await page.route("**/v1/sequence?*", (route) => route.fulfill({ json }));
  await page.getByText("The pattern").click();
  await plotted(page, "1, 0, won, 2");
  assert.equal(await page.locator("#plot .zero").count(), 1);
  assert.match(await page.locator("figcaption").innerText(), /win whose value is not known/);
});
