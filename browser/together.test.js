// Several screens at one table, and connections that fail.

import assert from "node:assert/strict";
import { scenario } from "./fixture.js";
import { PHONE } from "./harness.js";
import { button, fightOneStep, join, logOf, move, playNow, press, revision, seated, skipTo } from "./player.js";

const caughtUp = async (page, leader) => page.waitForSelector(`body[data-revision="${await revision(leader)}"]`);
const shown = (page) => Promise.all(["#tokens", "#turn", "#prompt"].map((region) => page.locator(region).innerHTML()));

scenario("a guest plays their own hero, and loses nothing by a reload in mid-turn", { lan: true }, async (open) => {
  const host = await open("/");
  await playNow(host);
  await skipTo(host, "Wizard");
  const guest = await join(host, open, PHONE);
  const bigScreen = await open(`${host.url()}?view=map`);
  assert.ok(await guest.getByText("Waiting for Wizard").isVisible());

  await button(guest, "Play Wizard").click();
  await button(guest, "End turn").waitFor();
  await fightOneStep(guest);
  const [midTurn, log] = [await shown(guest), await logOf(guest)];
  await guest.reload();
  await seated(guest);
  assert.deepEqual(await shown(guest), midTurn);
  assert.equal(await logOf(guest), log);
  await caughtUp(host, guest);
  assert.equal(await logOf(host), log);

  await press(guest, "End turn");
  assert.equal(await button(guest, "End turn").count(), 0);
  await caughtUp(host, guest);
  await press(host, "End turn");
  await caughtUp(guest, host);
  assert.equal(await button(guest, "Undo").getAttribute("aria-disabled"), "true");
  await caughtUp(bigScreen, host);
  assert.equal(await bigScreen.locator("#tokens").innerHTML(), await host.locator("#tokens").innerHTML());
});

scenario("typing, an open list and an open form outlast someone else's move", {}, async (open) => {
  const writer = await open("/");
  await playNow(writer);
  const mover = await open(writer.url());
  await seated(mover);
  await writer.getByText("More actions").click();
  await writer.getByLabel("Write in the log").fill("Stand fa");
  await button(writer, "Something else").click();
  await writer.keyboard.type("Kick the ");

  await press(mover, "End turn");
  await caughtUp(writer, mover);
  await writer.keyboard.type("brazier");
  assert.equal(await writer.getByLabel("What do you do?").inputValue(), "Kick the brazier");
  await button(writer, "Close").click();
  assert.equal(await writer.getByLabel("Write in the log").inputValue(), "Stand fa");
  assert.ok(await button(writer, "Dodge").isVisible());
});

scenario("an order whose answer is lost is sent again, and applied once", { expected: /net::ERR/ }, async (open) => {
  const page = await open("/");
  await playNow(page);
  await page.route("**/orders", (route) => route.fetch().then(() => route.abort()), { times: 1 });

  await page.getByLabel("Write in the log").fill("For the crown!");
  await move(page, () => page.keyboard.press("Enter"));
  assert.equal((await logOf(page)).match(/For the crown!/g).length, 1);
  assert.equal(await page.getByRole("alert").count(), 0);
});

scenario(
  "a lost connection is shown, and play goes on when it is back",
  { expected: /net::ERR/ },
  async (open, server) => {
    const page = await open("/");
    await playNow(page);
    const before = await shown(page);

    await server.halt();
    await page.getByText("The connection is lost").waitFor();
    await server.restart();
    await page.getByText("The connection is lost").waitFor({ state: "hidden" });
    assert.deepEqual(await shown(page), before);
    await press(page, "End turn");
  },
);
