// Jobs that may grow with the rooms of a random floor.

import { button, centreOf, isFighting, middleOf, wayOn } from "../../browser/player.js";
import { inTurn, party } from "../inputs.js";
import { SEED } from "../suite.js";

/** @import { Http, Tab } from "../doors.js" */
/** @import { Suite } from "../suite.js" */

export const AUTO = { order: "auto" };
export const SEATED = "body[data-live=true]";
const EXPLORE = { order: "take", offer: "explore" };
/** Enough to fill a room, and weak enough for the party to clear the largest floor. */
const MONSTERS = "1d4+2 kobolds";

/** @param {Http} http @param {number} rooms */
const goDown = (http, rooms) => http.order(1, { order: "go_down", table: MONSTERS, rooms });

/** Clears a floor, and then sees the rest of it. @param {Http} http @param {number} rooms */
async function exploreAll(http, rooms) {
  const canExplore = (/** @type {any} */ { id, unavailable }) => id === EXPLORE.offer && !unavailable;
  await goDown(http, rooms);
  await http.playOn(1, ({ map, offers }) => (map.cleared ? offers.some(canExplore) && EXPLORE : AUTO));
}

/** Walks to the first room, from this one on, that the party is not in. @param {Http} http @param {number} room */
async function walk(http, room) {
  const { screen } = await http.get("campaigns/1/screen");
  const { x, y } = inTurn(screen.map.rooms, room).at;
  const { order } = await http.get(`campaigns/1/preview?x=${x}&y=${y}`);
  await (order?.order === "move" ? http.order(1, order) : walk(http, room + 1));
}

/** Takes the suggestion in a fight, and otherwise the way on. @param {Tab} tab */
export async function clickOn(tab) {
  const next = (await isFighting(tab.page)) ? tab.page.locator("#choices .suggestion") : wayOn(tab.page);
  await tab.move(() => next.click());
}

/** @type {Suite<number>} */
export const floors = {
  title: "Random floors",
  about: "Six heroes of level 5, and a floor with so many stocked rooms. Thirty is the most there can be.",
  sizes: { 3: 3, 30: 30 },
  growth: 10,
  prepare: (cli) => cli.run("campaign new home --party", party(6, 5)),
  jobs: [
    {
      name: "Choose a floor",
      runs: 1,
      cli: (cli, rooms) => cli.run(`dungeon generate --campaign home --rooms ${rooms} --seed ${SEED}`),
      http: (http, rooms) => http.post("campaigns/1/dungeons", { rooms, seed: SEED }),
      async page(tab, rooms) {
        await tab.load("/play/1", SEATED);
        await button(tab.page, "Choose the delve").click();
        await tab.page.getByLabel("Rooms with monsters").fill(String(rooms));
        await tab.move((page) => page.getByRole("dialog").getByRole("button", { name: "Go down" }).click());
      },
    },
    {
      name: "Clear a floor by autopilot",
      cli: (cli, rooms) => cli.run(`play --campaign home --auto --rooms ${rooms} --seed ${SEED} --table`, MONSTERS),
    },
    {
      name: "Explore and fight",
      runs: 30,
      async guests(guests, rooms, turn) {
        if (turn === 0) await goDown(guests, rooms);
        await guests.order(1, AUTO);
      },
      async page(tab, rooms, turn) {
        if (turn === 0) await goDown(tab.api, rooms).then(() => tab.load("/play/1", SEATED));
        await clickOn(tab);
      },
    },
    {
      name: "Walk, once it is all explored",
      runs: 20,
      async guests(guests, rooms, turn) {
        if (turn === 0) await exploreAll(guests, rooms);
        await walk(guests, turn);
      },
      async page(tab, rooms, turn) {
        if (turn === 0) await exploreAll(tab.api, rooms).then(() => tab.load("/play/1", SEATED));
        else await tab.move((page) => button(page, "Undo").click());
        await button(tab.page, "Show the whole floor").click();
        await centreOf(tab.page, tab.page.locator("#tokens .token"));
        const entrance = await middleOf(tab.page.locator('#terrain [href="#mark-Entrance"]'));
        await tab.move((page) => page.mouse.click(...entrance));
      },
    },
    {
      name: "Undo a walk",
      runs: 20,
      async guests(guests, rooms, turn) {
        if (turn === 0) await exploreAll(guests, rooms);
        await walk(guests, turn);
        await guests.order(1);
      },
    },
  ],
};
