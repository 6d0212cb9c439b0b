// What a visitor does on the page, and sees.

/** Waits until no request is out and the solver has answered. */
export const settled = (page) => page.locator('#game[aria-busy="false"]').waitFor();

export async function open(page, link = "") {
  await page.goto("about:blank");
  await page.goto(`./${link}`);
  await settled(page);
}

export async function click(page, locator) {
  await locator.click();
  await settled(page);
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

/** Presses Back or Forward. The page marks itself busy in the same event that this waits for. */
export async function travel(page, steps) {
  await page.evaluate(
    (steps) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.go(steps);
      }),
    steps,
  );
  await settled(page);
}

/** Pastes a link over the address of an open page. */
export async function paste(page, link) {
  await page.evaluate(
    (link) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        location.hash = link;
      }),
    link,
  );
  await settled(page);
}

/** Fills in the set-up form and sends it. */
export async function setUp(page, fields) {
  await page.locator("#setup").evaluate((setup) => (setup.open = true));
  for (const [label, text] of Object.entries(fields)) await field(page, label).fill(text);
  await click(page, page.locator("#setup-form .primary"));
}

export async function typeMove(page, fields) {
  for (const [label, text] of Object.entries(fields)) {
    const input = page.locator(".move-form").getByLabel(label, { exact: true });
    await (label === "Part" ? input.selectOption({ label: text }) : input.fill(text));
  }
  await click(page, button(page, "Play this move"));
}

/** Picks some pieces, without confirming. */
export async function pick(page, ...ids) {
  for (const id of ids) await spot(page, id).click();
}

export const picked = (page) => spotIds(page.locator('#board [aria-pressed="true"]'));
export const confirm = (page) => click(page, page.locator(".confirm"));
export const field = (page, label) => page.locator("#setup").getByLabel(label, { exact: true });
export const fault = (page) => page.locator("#setup-fault").textContent();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const spot = (page, id) => page.locator(`#board [data-spot="${id}"]`);
export const stars = (page) => page.locator("#board .winning");
export const status = (page) => page.locator("#status").innerText();
export const moves = (page) => page.locator("#history > li").allInnerTexts();
export const players = async (page) => (await moves(page)).map((move) => move.split(":")[0]);
export const caption = (page) => page.locator("#caption").innerText();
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

/** Runs `act`, and waits until the page has given up the request that was out. */
export async function aborting(page, act) {
  const aborted = page.waitForEvent("requestfailed");
  await act();
  await aborted;
  await settled(page);
}

/** Whether all of an element is within the window. */
export const inView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

/** The route that plays a move. */
export const PLAY = "**/v1/review?*";

/** Makes the page's seeds, and so its starts and puzzles, the same in every run. */
export const fixDraws = (page) =>
  page.addInitScript(() => {
    let draws = 0;
    Math.random = () => ++draws / 1024;
  });
