// Jobs that may grow with the rooms of a blueprint.

import { blueprint, party } from "../inputs.js";
import { SEED } from "../suite.js";

/** @import { Job, Suite } from "../suite.js" */

const IN_KEEP = `Keep --campaign home --seed ${SEED}`;

/**
 * @param {string} format
 * @param {string} extension
 * @returns {Job<number>}
 */
const exporting = (format, extension = format) => ({
  name: `Export as ${format}`,
  runs: 1,
  cli: (cli) => cli.run(`dungeon export ${IN_KEEP} --format ${format} --out keep.${extension}`),
  http: (http) => http.get(`dungeons/1/file?format=${format}`),
});

/** @type {Suite<number>} */
export const blueprints = {
  title: "Blueprints",
  about:
    "Four heroes of level 5, and a blueprint of so many rooms with a fight in every second one. " +
    "The sparse one has two fights at either size, so its days are mostly walking.",
  sizes: { 10: 10, 100: 100 },
  growth: 10,
  async prepare(cli, rooms) {
    await cli.run("campaign new home --party", party(4, 5));
    await cli.run("campaign new away --party", party(4, 5));
    await cli.run(`import --seed ${SEED}`, cli.file("keep.json", blueprint("Keep", rooms, rooms / 2)));
    await cli.run(`dungeon enter ${IN_KEEP} --json`);
    const sparse = cli.file("sparse.json", blueprint("Sparse", rooms, 2));
    await cli.run(`dungeon enter --campaign home --seed ${SEED} --json`, sparse);
  },
  jobs: [
    {
      name: "Store",
      cli: (cli, rooms, turn) => cli.run("import", cli.file("new.json", blueprint(`New ${turn}`, rooms, 5))),
      http: (http, rooms, turn) => http.post("blueprints", { blueprint: blueprint(`New ${turn}`, rooms, 5) }),
      mcp: (mcp, rooms, turn) => mcp.call("save_blueprint", { blueprint: blueprint(`New ${turn}`, rooms, 5) }),
    },
    {
      name: "Read",
      http: (http) => http.get("blueprints/1"),
      page: (tab) => tab.load("/prepare/blueprints/1", ".plan a"),
      mcp: (mcp) => mcp.call("get_blueprint", { name: "Keep" }),
    },
    { name: "Add a room", http: (http) => http.post("blueprints/1/rooms", { beyond: "r3" }) },
    {
      name: "Lock",
      runs: 1,
      cli: (cli) => cli.run("dungeon enter Keep --campaign away --json"),
      http: (http) => http.post("blueprints/1/lock", { campaign: 2 }),
      async page(tab) {
        await tab.load("/prepare/blueprints/1?campaign=2", "#room");
        await tab.follow("Lock for", "#day");
      },
      mcp: (mcp) => mcp.call("enter_blueprint", { blueprint: "Keep", campaign: "away" }),
    },
    {
      name: "Show the dungeon",
      cli: (cli) => cli.run(`dungeon show ${IN_KEEP} --json`),
      http: (http) => http.get("dungeons/1"),
    },
    {
      name: "Forecast the day",
      runs: 1,
      cli: (cli) => cli.run(`dungeon odds ${IN_KEEP}`),
      http: (http) => http.get("dungeons/1/odds"),
      page: (tab) => tab.load("/prepare/dungeons/1", "#day[aria-busy=false] .attrition"),
    },
    {
      name: "Forecast the day, sparse",
      runs: 1,
      cli: (cli) => cli.run(`dungeon odds Sparse --campaign home --seed ${SEED}`),
    },
    {
      name: "Reroll a room",
      cli: (cli, _, turn) => cli.run("dungeon reroll Keep --campaign home --room r3 --json --seed", SEED + 1 + turn),
      http: (http, _, turn) => http.post("dungeons/1/rooms/r3/reroll", { seed: SEED + 1 + turn }),
    },
    {
      name: "Rebalance",
      runs: 1,
      cli: (cli) => cli.run(`dungeon rebalance ${IN_KEEP} --json`),
      http: (http) => http.post("dungeons/1/rebalance", { seed: SEED }),
    },
    exporting("html"),
    exporting("png"),
    exporting("uvtt"),
    exporting("foundry", "json"),
  ],
};
