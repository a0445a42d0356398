// Jobs that should take no longer on a campaign's hundredth floor than on its first.

import { button } from "../../browser/player.js";
import { party } from "../inputs.js";
import { SEED } from "../suite.js";
import { AUTO, clickOn, SEATED } from "./floors.js";

/** @import { Suite } from "../suite.js" */

/** @type {Suite<number>} */
export const campaigns = {
  title: "A long campaign",
  about: "Four heroes of level 10 have cleared so many floors of kobolds, which are too weak to raise their level.",
  sizes: { 1: 1, 100: 100 },
  growth: 100,
  async prepare(cli, floors) {
    await cli.run("campaign new home --party", party(4, 10));
    await cli.run(`play --campaign home --auto --floors ${floors} --rooms 8 --seed ${SEED} --table`, "1d2+1 kobolds");
    await cli.run("campaign export home --out home.json");
  },
  jobs: [
    {
      name: "Give an order",
      runs: 30,
      flat: true,
      http: (http) => http.order(1, AUTO),
      async page(tab, _, turn) {
        if (turn === 0) await tab.load("/play/1", SEATED);
        await clickOn(tab);
      },
    },
    {
      name: "Undo",
      runs: 10,
      flat: true,
      http: (http) => http.order(1, { order: "say", hero: 0, text: "Onward." }).then(() => http.order(1)),
      async page(tab) {
        await tab.api.order(1, { order: "say", hero: 0, text: "Onward." });
        await tab.load("/play/1", SEATED);
        await tab.move((page) => button(page, "Undo").click());
      },
    },
    {
      name: "Resume, and play one command",
      runs: 10,
      flat: true,
      cli: (cli) => cli.type("\nquit\n", "play --campaign home"),
    },
    { name: "Start the server, to the table", runs: 10, flat: true, http: (http) => http.restart("/play/1") },
    {
      name: "List the campaigns",
      runs: 10,
      flat: true,
      simple: true,
      cli: (cli) => cli.run("campaign list"),
      http: (http) => http.get("campaigns"),
      page: (tab) => tab.load("/", "#play-now"),
      mcp: (mcp) => mcp.call("list_campaigns"),
    },
    {
      name: "Show the party",
      runs: 10,
      flat: true,
      simple: true,
      cli: (cli) => cli.run("campaign show home"),
      http: (http) => http.get("campaigns/1/party"),
      page: (tab) => tab.load("/prepare", "#heroes"),
      mcp: (mcp) => mcp.call("get_party", { party: "home" }),
    },
    {
      name: "Export the campaign",
      cli: (cli) => cli.run("campaign export home --out again.json"),
      http: (http) => http.get("campaigns/1/file"),
    },
    {
      name: "Import the campaign",
      cli: (cli, _, turn) => cli.run(`campaign import home.json --name copy${turn}`),
    },
  ],
};
