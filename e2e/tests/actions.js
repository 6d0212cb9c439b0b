// What a visitor does on the page, and sees.

/** Waits until no request is out and the solver has answered. */
export const settled = (page) => page.locator('#game[aria-busy="false"]').waitFor();

export async function open(page, link = "") {
  await page.goto("about:blank");
  await page.goto(`/${link}`);
  await settled(page);
}

export async function click(page, locator) {
  await locator.click();
  await settled(page);
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const spot = (page, id) => page.locator(`#board [data-spot="${id}"]`);
export const stars = (page) => page.locator("#board .winning");
export const status = (page) => page.locator("#status").innerText();
export const moves = (page) => page.locator("#history > li").allInnerTexts();
export const link = (page) => new URL(page.url()).hash;
export const showHints = (page) => page.getByRole("switch", { name: "Hints" }).check();
export const playAgainst = (page, who) => page.getByLabel("Against").selectOption(who);

export const spotIds = (locator) =>
  locator.evaluateAll((elements) => elements.map((element) => element.dataset.spot));

/** The position on the table, from the curl command that the page shows. */
export async function position(page) {
  const command = await page.locator("#curl").textContent();
  return JSON.parse(command.match(/ -d '(.*)'$/)[1]);
}

/** Calls `move` on each of the visitor's turns until the game ends. */
export async function playOut(page, move) {
  for (let turn = 0; turn < 200; turn++) {
    if (await button(page, "Play again").isVisible()) return;
    await move();
    await settled(page);
  }
  throw new Error("The game does not end.");
}

/** Holds back replies to a route until `release` is called. */
export async function holdBack(page, route) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(route, async (held) => {
    await released;
    await held.continue();
  });
  return async () => {
    release();
    await page.unrouteAll({ behavior: "wait" });
  };
}
