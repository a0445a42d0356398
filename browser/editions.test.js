// Choosing an edition, and what follows from it.

import assert from "node:assert/strict";
import { scenario } from "./fixture.js";
import { inspect } from "./inspection.js";
import { button, chooseParty, seated } from "./player.js";

scenario("a new campaign asks for its edition, and Prepare follows it", {}, async (open) => {
  const page = await open("/");
  await page.locator("#play-now").getByLabel("2024").check();
  await chooseParty(page, { level: 3, party: ["fighter"] });
  await page.getByLabel("Species of the fighter").selectOption("goliath");
  await inspect(page, "edition-home");
  await button(page, "Start in town").click();
  await seated(page);
  await button(page, "Fighter Level 3").click();
  await page.getByText("Level 3 goliath fighter").waitFor();

  await page.goto(new URL("/prepare", page.url()).href);
  await button(page, "Edit Fighter").click();
  assert.equal(await page.getByRole("dialog").getByLabel("Species").inputValue(), "goliath");
  await inspect(page, "edition-hero");

  await page.goto(new URL("/prepare/bestiary/goblin", page.url()).href);
  await page.getByLabel("Stat block").getByText("From SRD 5.2").waitFor();

  await page.goto(new URL("/prepare/encounter", page.url()).href);
  await page.getByLabel("Hard (high)").check();
  await page.getByText(/\d XP is /).waitFor();
  await inspect(page, "edition-encounter");

  await page.goto(new URL("/prepare/dungeons", page.url()).href);
  await button(page, "Copy The Old Toll House").click();
  await page.getByRole("radio", { name: "Medium (moderate)" }).waitFor();
  assert.match(await page.locator(".room-list").innerText(), /Easy \(low\)/);

  await page.goto(new URL("/play/1", page.url()).href);
  await seated(page);
  await button(page, "Choose the delve").click();
  assert.deepEqual(await page.getByLabel("Boss").selectOption({ label: "Hard (high)" }), ["hard"]);
});
