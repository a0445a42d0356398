// Jobs that have only one size.

import { readFileSync } from "node:fs";
import { blueprint, fixture, party } from "../inputs.js";
import { SEATED } from "./floors.js";

/** @import { Job, Suite } from "../suite.js" */

const LESSON = readFileSync(new URL("../../examples/lessons/weakest-first.toml", import.meta.url), "utf8");
const HERO = fixture("mirel/beyond.json");
const ANSWER = JSON.stringify(blueprint("Well", 6, 3));

/**
 * @param {string} command
 * @param {string[]} more
 * @returns {Job<null>}
 */
const simple = (command, ...more) => ({
  name: `\`${[command, ...more].join(" ")}\``,
  runs: 20,
  simple: true,
  cli: (cli) => cli.run(command, ...more),
});

/** @type {Suite<null>} */
export const others = {
  title: "Everything else",
  about: "The author's time is that of checking and storing an answer, with no model.",
  sizes: { Time: null },
  prepare: (cli) => cli.run("campaign new home --party", party(4, 5)),
  jobs: [
    simple("--version"),
    simple("monster list"),
    simple("monster list --ruleset 2024"),
    simple("spell show fireball"),
    simple("spell list --ruleset 2024"),
    simple("theme list"),
    simple("lesson list"),
    simple("party show --party", party(4, 5)),
    simple("dungeon list --campaign home"),
    { name: "The first command, which makes the database", runs: 1, cli: (cli) => cli.run("lesson list --data new") },
    { name: "Start the server, to the home page", runs: 10, http: (http) => http.restart("/") },
    {
      name: "Play now",
      http: (http) => http.post("campaigns", { party: party(4, 1), quick: true }),
      page: (tab) => tab.load("/", "#play-now").then(() => tab.follow("Play now", SEATED)),
    },
    {
      name: "Import a character",
      cli: (cli) => cli.run("import --campaign home", cli.file("hero.json", HERO)),
      http: (http) => http.post("imports", { files: [{ name: "hero.json", text: HERO }], campaign: "home" }),
    },
    {
      name: "Author a blueprint",
      runs: 1,
      cli: (cli) => cli.run("author blueprint well --answer", cli.file("answer.json", ANSWER)),
      http: (http) => http.post("author", { job: "blueprint", prompt: "well", answer: ANSWER }),
      async page(tab) {
        await tab.load("/prepare/author", "#write");
        await tab.page.getByLabel("Who writes").selectOption("chat");
        await tab.page.getByLabel("What kind of dungeon?").fill("well");
        await tab.page.getByRole("button", { name: "Make the prompt" }).click();
        await tab.page.getByLabel("Paste its whole answer").fill(ANSWER);
        await tab.answer((page) => page.getByRole("button", { name: "Check the answer" }).click(), "#draft .plan");
      },
    },
    {
      name: "Start a lesson",
      http: (http) => http.post("classroom", { lesson: "attack" }),
      page: (tab) => tab.load("/learn", "#edition").then(() => tab.follow("Start Range and cover", SEATED)),
    },
    { name: "Make a hero's drills", http: (http) => http.post("first-hour", { party: "home" }) },
    { name: "Check a lesson on 200 seeds", runs: 1, cli: (cli) => cli.run("lesson check", cli.file("a.toml", LESSON)) },
    { name: "Read the glossary", http: (http) => http.get("glossary"), page: (tab) => tab.load("/glossary", ".entry") },
  ],
};
