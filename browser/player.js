// What a player does at the table, by clicking.

/** @import { BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @typedef {{ name?: string, level?: number, party?: string[] }} Party */

/** @param {Page} page @param {string} name */
export const button = (page, name) => page.getByRole("button", { name }).first();
/** @param {Page} page */
export const revision = (page) => page.locator("body").getAttribute("data-revision");
/** @param {Page} page */
export const logOf = (page) => page.locator("#log").textContent();
/** @param {Page} page */
export const isFighting = async (page) => (await page.locator("#order ol").count()) > 0;
/** @param {Page} page */
export const seated = (page) => page.waitForSelector("body[data-live=true]");

/**
 * Does something that gives an order, and waits for the screen to show it.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
export async function move(page, action) {
  const before = await revision(page);
  await action();
  await page.waitForSelector(`body:not([data-revision="${before}"], [data-busy])`).catch(async (cause) => {
    throw new Error(`Nothing happened. The page says: ${await page.locator("#refusal").textContent()}`, { cause });
  });
}

/** @param {Page} page @param {string} name */
export const press = (page, name) => move(page, () => button(page, name).click());

/** @param {Page} page */
export async function playNow(page) {
  await button(page, "Play now").click();
  await seated(page);
}

/**
 * `party` lists the classes, in place of the usual four.
 * @param {Page} page
 * @param {Party} [options]
 */
export async function chooseParty(page, { name = "", level = 1, party } = {}) {
  await page.getByLabel("Campaign name").fill(name);
  await page.getByLabel("Level").fill(String(level));
  for (let usual = party ? 4 : 0; usual > 0; usual--) await button(page, "Remove the").click();
  for (const kind of party ?? []) await button(page, `Add a ${kind}`).click();
}

/** @param {Page} page @param {Party} [options] */
export async function startInTown(page, options) {
  await chooseParty(page, options);
  await button(page, "Start in town").click();
  await seated(page);
}

/**
 * Picks a weapon, a spell or a feature, by typing its name if the menu is long.
 * @param {Page} page
 * @param {string} name
 */
export async function choose(page, name) {
  if (await page.locator("#find").count()) await page.locator("#find").fill(name);
  await page.locator("#choices .offer:visible", { hasText: name }).first().click();
}

/**
 * The middle of a token on the screen, once it has stopped moving.
 * @param {Page} page
 * @param {Locator} token
 */
export async function centreOf(page, token) {
  await page
    .locator("#world")
    .evaluate((world) => Promise.allSettled(world.getAnimations({ subtree: true }).map(({ finished }) => finished)));
  return middleOf(token.locator(".halo, .glow"));
}

/**
 * @param {Locator} shape
 * @returns {Promise<[number, number]>}
 */
export async function middleOf(shape) {
  const box = await shape.boundingBox();
  if (!box) throw new Error(`${shape} is not on the screen.`);
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** @param {Page} page */
export const foes = (page) => page.locator("#tokens .foe:not(.down)");

/**
 * Attacks with the first weapon that can reach anyone, and otherwise takes the autopilot's suggestion.
 * @param {Page} page
 */
export async function fightOneStep(page) {
  const attack = page.locator('#choices .offer[data-group="attack"][data-aim]:visible').first();
  if ((await attack.count()) === 0) return move(page, () => page.locator("#choices .suggestion").click());
  await attack.click();
  await move(page, () => page.locator("#aim .target:enabled").first().click());
}

/** @param {Page} page */
export async function fightItOut(page) {
  while (await isFighting(page)) await fightOneStep(page);
}

/**
 * The next thing to do between fights: on, through a door that resists, or else down.
 * @param {Page} page
 */
export function wayOn(page) {
  return page.locator(["explore", "pick", "force", "descend"].map((id) => `[data-key="offer-${id}"]`).join()).first();
}

/** @param {Page} page */
export async function exploreToAFight(page) {
  while (!(await isFighting(page))) await move(page, () => wayOn(page).click());
}

/**
 * Lets the autopilot play, through the JSON API, until `isFarEnough(screen)`. It is for setting a scene.
 * @param {Page} page
 * @param {(screen: any) => boolean} isFarEnough
 */
export async function fastForward(page, isFarEnough) {
  const api = page.url().replace("/play/", "/api/campaigns/");
  for (;;) {
    const state = await (await page.request.get(`${api}/screen`)).json();
    if (isFarEnough(state.screen)) return page.waitForSelector(`body[data-revision="${state.revision}"]`);
    const data = { id: crypto.randomUUID(), revision: state.revision, order: { order: "auto" } };
    await page.request.post(`${api}/orders`, { data, failOnStatusCode: true });
  }
}

/**
 * Opens the host's invitation on another device, by the loopback address.
 * @param {Page} host
 * @param {(address: string, device?: BrowserContextOptions) => Promise<Page>} open
 * @param {BrowserContextOptions} [device]
 */
export async function join(host, open, device) {
  await button(host, "Invite").click();
  const { pathname, search } = new URL((await host.locator("dialog code").textContent()) ?? "");
  await button(host, "Close").click();
  const guest = await open(pathname + search, device);
  await seated(guest);
  return guest;
}

/** @param {Page} page */
export async function goDownForAnEvening(page) {
  await button(page, "Choose the delve").click();
  await page.getByLabel("One evening").check();
  await move(page, () => page.getByRole("dialog").getByRole("button", { name: "Go down" }).click());
}

/**
 * Lets the autopilot play until it is a hero's turn.
 * @param {Page} page
 * @param {string} name
 */
export const skipTo = (page, name) =>
  fastForward(page, ({ phase, heroes, deciding }) => phase === "turn" && heroes[deciding].name === name);
