// Times each click until the frame that shows its outcome, for six heroes. See docs/table.md.

import { launch, serve, visit } from "./harness.js";
import { button, centreOf, fastForward, isFighting, move, startInTown, wayOn } from "./player.js";

const CLICKS = 100;

/** Runs in the page. The timer after the animation frame fires once that frame has been painted. */
function keepTime() {
  let clicked = 0;
  window.timings = [];
  addEventListener("pointerup", ({ timeStamp }) => (clicked = timeStamp), true);
  new MutationObserver((changes) => {
    const start = clicked;
    if (!start || changes.every(({ oldValue }) => oldValue === document.body.dataset.revision)) return;
    requestAnimationFrame(() => setTimeout(() => window.timings.push(performance.now() - start)));
  }).observe(document.body, { attributeFilter: ["data-revision"], attributeOldValue: true });
}

/** Clicks at a person's pace, with the last animation over. */
async function measure(page, what, click) {
  await page.evaluate(() => window.timings.splice(0));
  for (let count = 0; count < CLICKS; count++) {
    await click(count);
    await page.waitForTimeout(300);
  }
  const timings = (await page.evaluate(() => window.timings)).sort((a, b) => a - b);
  const at = (share) => timings[Math.ceil(share * timings.length) - 1].toFixed(0);
  console.log(
    `${what}: ${timings.length} clicks, median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`,
  );
}

const [server, browser] = [await serve(), await launch()];
try {
  const page = await visit(browser, server.origin);
  await startInTown(page, { level: 5, party: ["fighter", "fighter", "cleric", "cleric", "rogue", "wizard"] });
  await button(page, "Choose the delve").click();
  await page.getByLabel("Rooms with monsters").fill("8");
  await move(page, () => page.getByRole("dialog").getByRole("button", { name: "Go down" }).click());
  await page.evaluate(keepTime);

  await measure(page, "Exploring and fighting", async () => {
    const next = (await isFighting(page)) ? page.locator("#choices .suggestion") : wayOn(page);
    await move(page, () => next.click());
  });

  await fastForward(page, ({ phase, map }) => phase === "exploring" && map.cleared);
  const explore = page.locator('[data-key="offer-explore"]');
  while (await explore.count()) await move(page, () => explore.click());
  await button(page, "Show the whole floor").click();
  const there = await centreOf(page, page.locator("#tokens .token"));

  await measure(page, "Walking on a fully explored floor", async (count) => {
    await button(page, "Show the whole floor").click();
    const { x, y, width, height } = await page.locator('#terrain [href="#mark-Entrance"]').boundingBox();
    await move(page, () => page.mouse.click(...(count % 2 ? there : [x + width / 2, y + height / 2])));
  });
} finally {
  await browser.close();
  await server.stop();
}
