// Casters' long menus, reactions, levels and belongings.

import assert from "node:assert/strict";
import { scenario } from "./fixture.js";
import { button, choose, chooseParty, fastForward, logOf, move, press, seated, skipTo, startInTown } from "./player.js";

const inFront = (page) => page.locator("#choices .front .offer:visible .label").allTextContents();
const confirmInDialog = (page, name) =>
  move(page, () => page.getByRole("dialog").getByRole("button", { name }).click());

async function goDownTo(page, table, options) {
  await startInTown(page, options);
  await button(page, "Choose the delve").click();
  await page.getByLabel("encounter table").fill(table);
  await confirmInDialog(page, "Go down");
}

scenario("any class, level and race is one click from its first fight", {}, async (open) => {
  const page = await open("/");
  await chooseParty(page, { level: 3, party: ["monk"] });
  await page.getByLabel("Race of the monk").selectOption("halfling");
  await button(page, "Straight to a fight").click();
  await seated(page);

  await page.locator("#order ol").waitFor();
  await button(page, "Monk Level 3").click();
  await page.getByText("Level 3 halfling monk").waitFor();
});

scenario("a level-17 sorcerer finds a spell by shelf or by typing, and quickens it", {}, async (open) => {
  const page = await open("/");
  await goDownTo(page, "3 ogres", { level: 17, party: ["sorcerer"] });
  await skipTo(page, "Sorcerer");
  assert.ok((await inFront(page)).length <= 12 && !(await inFront(page)).includes("Fireball"));

  await button(page, "Level 3 spells").click();
  assert.ok((await inFront(page)).includes("Fireball"));
  await page.keyboard.press("/");
  await page.keyboard.type("firebal");
  await page.keyboard.press("Enter");
  await page.locator("#aim").getByRole("button", { name: "Quickened" }).click();
  await page.locator("#aim strong", { hasText: "quickened" }).waitFor();
  await move(page, () => page.locator("#aim .target:enabled").first().click());

  assert.match(await logOf(page), /Sorcerer casts Fireball \(quickened\)/);
  assert.match(await page.locator("#party").textContent(), /Sorcery Points 15\/17/);
});

scenario("a druid's zone is drawn on the map until they stop concentrating", {}, async (open) => {
  const page = await open("/");
  await goDownTo(page, "2 zombies", { party: ["druid"] });
  await skipTo(page, "Druid");

  await choose(page, "Entangle");
  await move(page, () => page.locator("#aim .target:enabled").first().click());
  assert.equal(await page.locator('#tokens .zone[data-look="tangle"]').textContent(), "Entangle");

  await page.getByText("More actions").click();
  await press(page, "Stop concentrating");
  assert.equal(await page.locator("#tokens .zone").count(), 0);
});

scenario("a paladin can stop being asked about smites, and be asked again", {}, async (open) => {
  const page = await open("/");
  await goDownTo(page, "2 ogres", { level: 5, party: ["paladin"] });
  await fastForward(page, ({ prompt }) => prompt.includes("Divine Smite"));

  await press(page, "the autopilot decides");
  await press(page, "Divine Smite: autopilot");

  assert.equal(await button(page, "Divine Smite: autopilot").count(), 0);
});

scenario("a new level is chosen in a form that follows each answer", {}, async (open) => {
  const page = await open("/");
  await goDownTo(page, "1 ogre", { party: ["fighter", "paladin", "barbarian"] });
  await fastForward(page, ({ heroes }) => heroes[0].may_level_up);

  await button(page, "Level up Fighter").click();
  await page.locator(".gains", { hasText: "Action Surge" }).waitFor();
  await page.locator("summary", { hasText: "Class" }).click();
  await page.getByRole("radio", { name: "Rogue" }).check();
  await page.locator(".gains", { hasText: "Sneak Attack" }).waitFor();
  await confirmInDialog(page, "Gain the level");

  assert.match(await page.locator("#party").textContent(), /Fighter 1\/rogue 1/);
});

scenario("in town, spells are prepared, and a potion is bought and handed over", {}, async (open) => {
  const page = await open("/");
  await startInTown(page, { level: 5 });

  await button(page, "Prepare Cleric").click();
  await page.getByRole("checkbox", { name: /^Sanctuary/ }).check();
  await page.locator(".interview .notice:visible").waitFor();
  await page.getByRole("checkbox", { name: /^Spirit Guardians/ }).uncheck();
  await page.locator(".gains", { hasText: "New: Sanctuary" }).waitFor();
  await confirmInDialog(page, "Prepare these");
  await button(page, "Market").click();
  await page.getByRole("radio", { name: "Greater Healing" }).check();
  await confirmInDialog(page, "Buy");
  await button(page, "Potions and items").click();
  await press(page, "Give Potion of Greater Healing to Wizard");

  assert.match(await logOf(page), /Cleric prepares spells.*Fighter buys.*Wizard takes the Potion of Greater Healing/s);
});
