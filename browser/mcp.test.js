// `undercroft mcp`, as the official TypeScript client meets it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { PROGRAM } from "./harness.js";

const HOUND = readFileSync(new URL("../crates/formats/tests/import/hound/2014.txt", import.meta.url), "utf8");
const PARTY = "fighter 3, cleric 3, rogue 3";

const folder = mkdtempSync(join(tmpdir(), "undercroft-"));
const client = new Client({ name: "test", version: "1" });
before(() => client.connect(new StdioClientTransport({ command: PROGRAM, args: ["mcp", "--data", folder] })));
after(async () => {
  await client.close();
  rmSync(folder, { recursive: true });
});

async function call(name, given = {}) {
  const { isError, content, structuredContent } = await client.callTool({ name, arguments: given });
  assert.ok(!isError, content[0].text);
  return structuredContent;
}

async function refusal(name, given) {
  const { isError, content } = await client.callTool({ name, arguments: given });
  assert.ok(isError, content[0].text);
  return content[0].text;
}

const printed = (...words) => JSON.parse(execFileSync(PROGRAM, [...words, "--json", "--data", folder]));

test("the tools are those of the manual, and say whether they change anything", async () => {
  const { tools } = await client.listTools();
  const manual = readFileSync(new URL("../docs/author.md", import.meta.url), "utf8").split("## The MCP server")[1];
  const names = (some) => some.map(({ name }) => name).sort();

  assert.deepEqual(names(tools), [...manual.matchAll(/^\| `(\w+)` \|/gm)].map(([, name]) => name).sort());
  assert.ok(tools.every(({ description, inputSchema }) => description && inputSchema.type === "object"));
  const changing = tools.filter(({ annotations }) => !annotations.readOnlyHint);
  assert.deepEqual(names(changing), ["add_monster", "enter_blueprint", "save_blueprint", "set_party"]);
});

test("a blueprint goes from being saved to a locked dungeon", async () => {
  await call("set_party", { campaign: "home", party: PARTY });
  assert.ok((await call("blueprint_guide")).encounter_slot.tags.includes("undead"));
  const vault = { id: "vault", encounter_slot: { difficulty: "hard", tags: ["undead"] } };
  const blueprint = { name: "The Tomb", rooms: [{ id: "door" }, vault] };
  assert.match(await refusal("save_blueprint", { blueprint }), /`vault` cannot be reached/);
  assert.match(await refusal("get_blueprint", { name: "The Tomb" }), /no blueprint/);

  vault.exits = ["door"];
  assert.equal((await call("save_blueprint", { blueprint, party: "home" })).outcome, "added");
  const entry = { blueprint: "The Tomb", campaign: "home", seed: 1 };
  const { dungeon, already_locked } = await call("enter_blueprint", entry);

  assert.deepEqual([already_locked, dungeon.rooms[1].encounter.rating.forecast], [false, "hard"]);
  assert.deepEqual(printed("dungeon", "show", "The Tomb", "--campaign", "home"), dungeon);
  assert.deepEqual(await call("enter_blueprint", { ...entry, seed: 2 }), { dungeon, already_locked: true });
  assert.deepEqual((await call("list_campaigns")).campaigns[0].dungeons, ["The Tomb"]);
  assert.match(await refusal("save_blueprint", { blueprint: { ...blueprint, description: "New." } }), /`replace`/);
});

test("a party is replaced only when that is asked for", async () => {
  await call("set_party", { campaign: "away", party: "wizard 1" });
  assert.match(await refusal("set_party", { campaign: "away", party: PARTY }), /`replace`/);
  assert.equal((await call("get_party", { party: "away" })).party_size, 1);

  await call("set_party", { campaign: "away", party: PARTY, replace: true });
  assert.equal((await call("get_party", { party: "away" })).party_size, 3);
});

test("a monster is added, found, built with and rated", async () => {
  assert.match(await refusal("add_monster", { stat_block: HOUND.replace("45 (", "many (") }), /Hit Points/);
  await call("add_monster", { stat_block: HOUND, tags: ["Canine"] });
  assert.match(await refusal("add_monster", { stat_block: HOUND }), /`replace`/);

  const { monsters } = await call("search_bestiary", { tags: ["canine", "undead"] });
  assert.deepEqual(
    monsters.map(({ name, hp }) => [name, hp]),
    [["Barrow Hound", 45]],
  );
  assert.match((await call("get_monster", { name: "barrow hound" })).stat_block, /Hit points 45/);
  const built = await call("build_encounter", { party: PARTY, difficulty: "deadly", with: "barrow hound", seed: 1 });
  assert.ok(built.encounter.monsters.some(({ name }) => name === "Barrow Hound"));
  const { encounter } = await call("rate_encounter", { party: PARTY, monsters: "barrow hound", seed: 1 });
  const { forecast } = printed("encounter", "rate", "--party", PARTY, "--monsters", "barrow hound", "--seed", "1");
  assert.equal(encounter.forecast.cost.toFixed(4), forecast.cost.toFixed(4));
  assert.match(await refusal("rate_encounter", { party: PARTY, monsters: "gobiln" }), /Goblin/);
});

test("the tools follow the ruleset that is given, or a campaign's own", async () => {
  const ruleset = "2024";
  await call("set_party", { campaign: "revised", party: PARTY, ruleset });
  await call("add_monster", { stat_block: HOUND.replace("Barrow Hound", "Moor Hound"), ruleset });
  const blueprint = { name: "Moor", rooms: [{ id: 1, encounter_slot: { difficulty: "easy", tags: ["beast"] } }] };
  await call("save_blueprint", { blueprint, party: "revised" });

  assert.equal((await call("get_monster", { name: "goblin", ruleset })).monster.name, "Goblin Warrior");
  assert.equal((await call("search_bestiary", { words: "moor", ruleset })).found, 1);
  assert.equal((await call("search_bestiary", { words: "moor" })).found, 0);
  assert.equal((await call("get_blueprint", { name: "Moor" })).ruleset, "D&D 5e 2024");
  assert.ok(!(await call("blueprint_guide", { ruleset })).encounter_slot.tags.includes("orc"));
  await call("rate_encounter", { party: "revised", monsters: "moor hound" });
  await call("rate_encounter", { party: PARTY, ruleset, monsters: "moor hound" });
  assert.match(await refusal("get_party", { party: "revised", ruleset: "2014" }), /plays by D&D 5e 2024/);
});
