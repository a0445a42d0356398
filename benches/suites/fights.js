// Jobs that may grow with the sides of a fight.

import { button } from "../../browser/player.js";
import { inTurn, party } from "../inputs.js";
import { SEED } from "../suite.js";
import { AUTO, clickOn, SEATED } from "./floors.js";

/** @import { Http, Tab } from "../doors.js" */
/** @import { Suite } from "../suite.js" */
/** @typedef {{ heroes: string, monsters: string }} Sides */

const FORECAST = "#outlook[aria-busy=false] #sample";
/** The table of a single fight, which comes after the campaign's own. */
const RING = 2;

/** @param {Http} http @param {Sides} sides */
const startFight = (http, { monsters }) => http.post("encounters/play", { party: 1, monsters, seed: SEED });

/** @param {Http} http @param {Sides} sides */
async function reachATurn(http, sides) {
  await startFight(http, sides);
  await http.playOn(RING, ({ phase }) => phase !== "turn" && AUTO);
}

/** @param {Tab} tab @param {unknown} _ @param {number} turn */
async function newRoster(tab, _, turn) {
  if (turn === 0) await tab.load("/prepare/encounter?difficulty=hard", FORECAST);
  const difficulty = inTurn(["easy", "medium", "deadly", "hard"], turn);
  await tab.answer((page) => page.locator(`[value=${difficulty}]`).first().click(), FORECAST);
}

/** @param {Tab} tab @param {Sides} sides @param {number} turn */
async function changeACount(tab, { monsters }, turn) {
  if (turn === 0) await tab.load(`/prepare/encounter?monsters=${monsters}`, FORECAST);
  await tab.answer(
    (page) =>
      page
        .locator(`[data-do=${turn % 2 ? "fewer" : "more"}]`)
        .first()
        .click(),
    FORECAST,
  );
}

/** @type {Suite<Sides>} */
export const fights = {
  title: "Fights",
  about: "Four heroes of level 5 meet 4 monsters, and eight of level 20 meet 40: twenty times as many pairs of foes.",
  sizes: {
    "4 against 4": { heroes: party(4, 5), monsters: "2 bugbears, 1 ogre, 1 cult fanatic" },
    "8 against 40": { heroes: party(8, 20), monsters: "20 bugbears, 10 ogres, 10 cult fanatics" },
  },
  growth: 20,
  prepare: (cli, { heroes }) => cli.run("campaign new home --party", heroes),
  jobs: [
    {
      name: "Start a campaign",
      cli: (cli, { heroes }, turn) => cli.run(`campaign new new${turn} --party`, heroes),
      http: (http, { heroes }) => http.post("campaigns", { party: heroes }),
      mcp: (mcp, { heroes }, turn) => mcp.call("set_party", { campaign: `new${turn}`, party: heroes }),
    },
    {
      name: "Rate, by 400 fights",
      cli: (cli, { monsters }) => cli.run(`encounter rate --party home --seed ${SEED} --monsters`, monsters),
      http: (http, { monsters }) => http.post("encounters/rate", { party: "home", monsters, seed: SEED }),
      mcp: (mcp, { monsters }) => mcp.call("rate_encounter", { party: "home", monsters, seed: SEED }),
    },
    {
      name: "Simulate 1,000 fights",
      runs: 1,
      cli: (cli, { monsters }) => cli.run(`simulate --party home --seed ${SEED} --monsters`, monsters),
      http: (http, { monsters }) => http.post("simulate", { party: "home", monsters, seed: SEED }),
    },
    {
      name: "Replay a fight",
      cli: (cli, { monsters }) => cli.run(`simulate --party home --replay 1 --seed ${SEED} --monsters`, monsters),
      http: (http, { monsters }) => http.post("encounters/watch", { party: "home", monsters, seed: SEED, fight: 1 }),
    },
    {
      name: "Build a Hard roster",
      cli: (cli, _, turn) => cli.run("encounter build --party home --difficulty hard --seed", SEED + turn),
      http: (http, _, turn) => http.post("encounters/build", { party: "home", difficulty: "hard", seed: SEED + turn }),
      mcp: (mcp, _, turn) => mcp.call("build_encounter", { party: "home", difficulty: "hard", seed: SEED + turn }),
    },
    { name: "One monster more or fewer", runs: 10, frame: 150, page: changeACount },
    {
      name: "Play a turn",
      runs: 6,
      async http(http, sides, turn) {
        if (turn === 0) await startFight(http, sides);
        await http.order(RING, AUTO);
      },
      async page(tab, sides, turn) {
        if (turn === 0) await startFight(tab.api, sides).then(() => tab.load(`/play/${RING}`, SEATED));
        await clickOn(tab);
      },
    },
    {
      name: "Ask the coach",
      runs: 1,
      http: (http, sides) => reachATurn(http, sides).then(() => http.get(`campaigns/${RING}/coach`)),
      async page(tab, sides) {
        await reachATurn(tab.api, sides).then(() => tab.load(`/play/${RING}`, SEATED));
        await tab.answer((page) => button(page, "Ask the coach").click(), ".counsels");
      },
    },
    {
      name: "Review the fight",
      runs: 1,
      async http(http, sides) {
        await reachATurn(http, sides);
        await http.playOn(RING, ({ phase }) => !["exploring", "town"].includes(phase) && AUTO);
        await http.get(`campaigns/${RING}/review`);
      },
    },
  ],
};

/** @type {Suite<number>} */
export const highLevels = {
  title: "High levels",
  about: "The classic four at these levels, in Prepare. The search for a roster plays fights of its own.",
  sizes: { 17: 17, 11: 11 },
  prepare: (cli, level) => cli.run("campaign new home --party", party(4, level)),
  jobs: [{ name: "A new roster, with its first forecast", runs: 20, frame: 150, page: newRoster }],
};
