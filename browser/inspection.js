// Checks how a screen looks, in light and dark. With SCREENSHOTS set to a folder, it saves it there.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join as joinPath } from "node:path";

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/**
 * Runs in the page, and returns axe's serious and critical findings. Rules that can find neither are not run.
 * @param {string[] | undefined} only the rules to run
 */
async function seriousFindings(only) {
  const mild = window.axe._audit.rules.filter(({ impact }) => impact === "minor" || impact === "moderate");
  const rules = Object.fromEntries(mild.map(({ id }) => [id, { enabled: false }]));
  const { violations } = await window.axe.run({ runOnly: only, rules, preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} ${target}: ${failureSummary}`),
  );
}

export async function inspect(page, name) {
  const width = page.viewportSize().width;
  const overflow = (await page.evaluate(() => document.documentElement.scrollWidth)) - width;
  assert.ok(overflow <= 0, `${name} is ${overflow} px wider than the window`);
  // Every screen has all the styles, so one screen's rule can crush another's card.
  const crushed = await page.$$eval("section.card", (cards) =>
    cards.filter((card) => card.clientWidth > 0 && card.clientWidth < 150).map((card) => card.id),
  );
  assert.deepEqual(crushed, [], `${name} has cards too narrow to read`);
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE);
  // Only contrast depends on the theme.
  for (const [colorScheme, only] of [
    ["dark", ["color-contrast"]],
    ["light", undefined],
  ]) {
    await page.emulateMedia({ colorScheme });
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: joinPath(folder, `${name}-${width}-${colorScheme}.png`) });
    assert.deepEqual(await page.evaluate(seriousFindings, only), [], `${name}, ${colorScheme}`);
  }
}
