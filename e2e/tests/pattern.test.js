// The pattern of a game's values.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { button, click, open, paste } from "./actions.js";
import { pageTest, PHONE } from "./harness.js";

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

pageTest("the plot of Circular Nim says that it is of rows", async (page) => {
  await open(page, "#game=circular_nim&circles=12");
  await page.getByText("The pattern").click();
  await page.locator('#plot svg[aria-label^="Grundy values by row"]').waitFor();
  assert.match(await page.locator("#pattern").innerText(), /one row of each length[^]*not circles/);
});

pageTest(
  "a pattern is blank where the rules have no answer, and a tap reads it out",
  async (page) => {
    const readout = () => page.locator("#plot-readout").innerText();
    const mark = (text) => page.locator("#plot svg > *", { hasText: text });
    const rules = "(a - b, b) if a > b; (a, b - a) if b > a";
    await open(
      page,
      `#${new URLSearchParams({ game: "custom", state: "a, b", rules, heaps: "[[7,19]]" })}`,
    );
    await plotted(page, "(0, 0), (1, 1), (1, 3)");
    assert.equal(await page.locator("#plot .blank").count(), 40);
    await mark("(1, 2) ").tap();
    assert.equal(await readout(), "(1, 2) is won for the player to move.");
    await mark("(0, 1) ").tap();
    assert.equal(await readout(), "(0, 1) has no answer.");

    await paste(page, "#game=custom&rules=n-1&valid=n>1&heaps=5");
    await plotted(page, "blank, blank, 0, 1, 0");
    await page.getByLabel("Sizes").selectOption("12");
    await page.locator("#plot svg:not(:has(.dot:nth-of-type(11)))").waitFor();
    await mark("Heap 4 ").tap();
    assert.match(await readout(), /^Heap 4 is lost/);
  },
  { ...PHONE, refusals: ["422"] },
);

pageTest(
  "a drawn heap is plotted as neither won nor lost",
  async (page) => {
    await open(page, "#game=custom&rules=n-1;n+if+n==3&passes=true&heaps=5");
    await plotted(page, "0, 1, 0, won, 0");
    await paste(page, "#game=custom&rules=n-1;n+if+n==2&passes=true&heaps=5");
    await plotted(page, "0, 1, drawn, drawn");
    assert.ok(await page.locator("#drawn").isVisible());
    await paste(page, "#game=custom&state=a,b&rules=(b,a)+if+a!=b&heaps=[[1,2]]");
    await plotted(page, "(0, 0), (1, 1)");
    assert.equal(await page.locator("#plot .cell.drawn").count(), 420);
  },
  { refusals: ["422"] },
);

pageTest("the pattern gives the period that the secret gives for a far heap", async (page) => {
  await open(page, "#game=octal&code=0.16&heaps=1000000000000");
  assert.match(await page.locator("#explanation").textContent(), /149,?459/);
  await page.getByText("The pattern").click();
  assert.match(await page.locator("figcaption").innerText(), /repeat every 149,459 sizes/);
});

pageTest(
  "misère Mock Turtles has a plot, and a larger one does not blame the position",
  async (page) => {
    await page.route("**/v1/strategy", () => {});
    await open(page, "#game=custom&recipe=mock_turtles&play=misere&heaps=1,4,6");
    await plotted(page, "0, 2, 4, 7");
    const json = { status: 422, code: "limit_exceeded", detail: "Use a smaller position." };
    await page.route("**/v1/sequence?*", (route) => route.fulfill({ status: 422, json }));
    await page.getByLabel("Sizes").selectOption("120");
    await page.getByText("That is past the solver’s limits. Plot fewer sizes.").waitFor();
  },
  { refusals: ["422"] },
);

pageTest(
  "a grid zooms out to 500 by 500, and is saved as a picture",
  async (page) => {
    await open(page, "#game=wythoff&heaps=7,6");
    await page.getByText("The pattern").click();
    await page.getByLabel("Sizes").selectOption("500 by 500");
    const image = page.getByRole("img", { name: "Lost pairs, with both counts below 500" });
    assert.ok(await image.evaluate((it) => it.decode().then(() => it.naturalWidth > 0)));
    const download = page.waitForEvent("download");
    await button(page, "Save picture").click();
    const file = await readFile(await (await download).path(), "utf8");
    assert.equal(`data:image/svg+xml,${encodeURIComponent(file)}`, await image.getAttribute("src"));
  },
  { chromiumOnly: "downloads" },
);

pageTest("a slider sets the third of three counts", async (page) => {
  await open(page, "#game=custom&recipe=moores_nim&heaps=[[2,3,4]]");
  await page.locator('#plot svg[aria-label$="starting (0, 0)"]').waitFor();
  await page.getByRole("slider", { name: "pile 3" }).fill("5");
  await page.locator('#plot svg[aria-label$="starting (5, 5)"]').waitFor();
  assert.match(await page.locator("#plot .lost").textContent(), /^\(5, 5, 5\) is lost/);
});
