// Each view, with every panel open, against axe's accessibility rules and the width of the screen.

import assert from "node:assert/strict";
import axe from "axe-core";
import { open, paste, showHints } from "./actions.js";
import { pageTest, PHONE } from "./harness.js";

const VIEWS = [
  "#game=nim&heaps=1,3,24",
  "#game=circular_nim&circles=oo..ooooo.o,30&rows=5",
  "#game=twenty_one&total=5",
  "#game=poker_nim&heaps=3,4,6&left_cache=9&right_cache=2",
  "#game=northcott&board=B..........R,..B...R.....",
  "#game=kayles&heaps=24,5&against=friend&friend=heap:0,take:2,leave:[1,21]",
  "#game=nim&heaps=2,5&puzzle=yes&against=friend&friend=heap:0,take:1",
  "#game=custom&state=a,b&rules=(a-1,b);(a,b-2)&heaps=[[3,5]]",
  '#game=graph&edges=[["a","b"],["a","c"],["c","a"]]&tokens=a,a,b',
  "#game=hackenbush&edges=[[1,2],[2,3],[3,1],[3,3],[2,4]]&ground=1",
  "#game=custom&recipe=chomp&heaps=[[12,3]]",
  "#game=custom&recipe=mock_turtles&heaps=1,4,13",
  "#game=wythoff&heaps=15,12",
  "#game=staircase_nim&steps=2,0,9,3,1,1,4",
  '#game=sum&parts=[{"game":"kayles","heaps":[5]},{"game":"wythoff","heaps":[2,3]}]',
  "#game=nim&heaps=9223372036854775807,5",
];
const SCREENS = {
  "a light desktop": { colorScheme: "light" },
  "a dark phone": { colorScheme: "dark", ...PHONE },
};

for (const [name, screen] of Object.entries(SCREENS)) {
  pageTest(
    `every view is accessible and fits on ${name}`,
    async (page) => {
      await open(page);
      await page.evaluate(axe.source);
      for (const view of VIEWS) {
        await paste(page, view);
        await showHints(page);
        await page.locator("details").evaluateAll((all) => all.forEach((one) => (one.open = true)));
        if (await page.locator("#picture").isVisible()) await page.locator("#plot svg").waitFor();
        const { violations } = await page.evaluate(() =>
          window.axe.run({ preload: false, resultTypes: ["violations"] }),
        );
        const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
        assert.deepEqual(found, [], view);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, page.viewportSize().width, view);
      }
    },
    screen,
  );
}
