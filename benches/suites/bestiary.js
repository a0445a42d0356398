// Jobs that may grow with the number of monsters.

import { fiveTools, inTurn, nameOf, party, spreadsheet, statBlock, statBlocks } from "../inputs.js";
import { SEED } from "../suite.js";

/** @import { Suite } from "../suite.js" */

const sizes = { "3,000": 3_000, "30,000": 30_000 };
const KEYS = ["rime", "undead", "hound 1"].flatMap((word) => [...word, ...Array(word.length).fill("Backspace")]);
const FOES = "wight, 5 skeletons";
const FOUND = "#results:not([aria-busy=true]) [role=status]";

/** @type {Suite<number>} */
export const bestiary = {
  title: "The bestiary",
  about: "So many imported monsters are stored beside the built-in ones.",
  sizes,
  growth: 10,
  async prepare(cli, count) {
    await cli.run("import", cli.file("monsters.txt", statBlocks(count)));
    await cli.run("campaign new home --party", party(4, 5));
  },
  jobs: [
    {
      name: "Show a monster",
      runs: 20,
      flat: true,
      simple: true,
      cli: (cli, _, turn) => cli.run("monster show", nameOf(97 * turn)),
      http: (http, _, turn) => http.get(`monsters/${nameOf(97 * turn)}`),
      mcp: (mcp, _, turn) => mcp.call("get_monster", { name: nameOf(97 * turn) }),
    },
    {
      name: "Show a monster of 2024",
      runs: 20,
      flat: true,
      simple: true,
      cli: (cli) => cli.run("monster show lich --ruleset 2024"),
    },
    { name: "Show a monster by its plural", cli: (cli) => cli.run("monster show wolves") },
    {
      name: "Open the bestiary at a monster",
      page: (tab, _, turn) => tab.load(`/prepare/bestiary/${nameOf(turn)}`, "#stat-block"),
    },
    {
      name: "Search",
      cli: (cli) => cli.run("monster list --tags fey --role brute"),
      http: (http) => http.get("monsters?tags=fey&role=brute"),
      mcp: (mcp) => mcp.call("search_bestiary", { tags: ["fey"], role: "brute" }),
    },
    {
      name: "A key typed in the search",
      runs: KEYS.length,
      frame: 50,
      async page(tab, _, turn) {
        if (turn === 0) await tab.load("/prepare/bestiary", FOUND);
        await tab.answer((page) => page.keyboard.press(inTurn(KEYS, turn)), FOUND);
      },
    },
    {
      name: "Add a stat block",
      cli: (cli, count, turn) => cli.run("import", cli.file("one.txt", statBlock(count + turn))),
      http: (http, count, turn) => http.post("imports", { files: [{ name: "one", text: statBlock(count + turn) }] }),
      mcp: (mcp, count, turn) => mcp.call("add_monster", { stat_block: statBlock(count + turn) }),
    },
    {
      name: "Copy and change a monster",
      http: (http, _, turn) => http.post("monsters", { based_on: "ogre", changes: { set: { name: `Ogre ${turn}` } } }),
      async page(tab, _, turn) {
        await tab.load("/prepare/bestiary/Ogre/copy", "#sketch[aria-busy=false]");
        await tab.page.getByLabel("Name", { exact: true }).first().fill(`Ogre ${turn}`);
        await tab.follow("Save", "#stat-block");
      },
    },
    {
      name: "Export as CSV",
      runs: 1,
      cli: (cli) => cli.run("monster export --out bestiary.csv"),
      http: (http) => http.get("exports/bestiary.csv"),
    },
    {
      name: "Build an encounter",
      cli: (cli, _, turn) => cli.run("encounter build --party home --difficulty hard --seed", SEED + turn),
      http: (http, _, turn) => http.post("encounters/build", { party: "home", difficulty: "hard", seed: SEED + turn }),
      mcp: (mcp, _, turn) => mcp.call("build_encounter", { party: "home", difficulty: "hard", seed: SEED + turn }),
    },
    {
      name: "Rate an encounter",
      cli: (cli) => cli.run("encounter rate --party home --monsters", FOES, "--seed", SEED),
      http: (http) => http.post("encounters/rate", { party: "home", monsters: FOES, seed: SEED }),
    },
    { name: "Start the server, to a table", http: (http) => http.restart("/play/1") },
  ],
};

/** @type {Suite<number>} */
export const importing = {
  title: "Importing",
  about: "So many monsters go from one file into a new database. The page's time is to its preview.",
  sizes,
  growth: 10,
  jobs: [
    {
      name: "Stat blocks as text",
      runs: 1,
      cli: (cli, count) => cli.run("import", cli.file("monsters.txt", statBlocks(count))),
      http: (http, count) => http.post("imports", { files: [{ name: "monsters.txt", text: statBlocks(count) }] }),
      async page(tab, count) {
        const file = tab.file("monsters.txt", statBlocks(count));
        await tab.load("/prepare/import", "#files");
        await tab.answer((page) => page.locator("#files").setInputFiles(file), "#save");
      },
    },
    { name: "5etools JSON", runs: 1, cli: (cli, count) => cli.run("import", cli.file("all.json", fiveTools(count))) },
    { name: "CSV", runs: 1, cli: (cli, count) => cli.run("import", cli.file("all.csv", spreadsheet(count))) },
  ],
};
