// Times every job of every suite, through each door that offers it. See docs/benchmarks.md.

import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launch } from "../browser/harness.js";
import { CommandLine, DOORS } from "./doors.js";
import { describe, write } from "./report.js";
import { USUAL_RUNS } from "./suite.js";
import { bestiary, importing } from "./suites/bestiary.js";
import { blueprints } from "./suites/blueprints.js";
import { campaigns } from "./suites/campaigns.js";
import { fights, highLevels } from "./suites/fights.js";
import { floors } from "./suites/floors.js";
import { others } from "./suites/others.js";

/** @import { Doors } from "./doors.js" */
/** @import { Row, Sample } from "./report.js" */
/** @import { Job, Run, Suite } from "./suite.js" */

/** @type {Suite<any>[]} */
const SUITES = [bestiary, importing, blueprints, floors, campaigns, fights, highLevels, others];
const DOOR_NAMES = /** @type {(keyof Doors)[]} */ (Object.keys(DOORS));

const { values, positionals: words } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
if (values.write && words.length > 0) throw new Error("--write needs a whole run, with no words to filter it.");

/** @param {string} heading */
const isWanted = (heading) => words.every((word) => heading.toLowerCase().includes(word.toLowerCase()));

/**
 * Runs a job in a copy of the folder that was prepared for its size, with a process of its own.
 * @template Size
 * @param {Job<Size>} job
 * @param {keyof Doors} name
 * @param {{ size: Size, folder: string }} scene
 * @returns {Promise<Sample>}
 */
async function sample(job, name, { size, folder }) {
  const copy = join(scratch, "copy");
  cpSync(folder, copy, { recursive: true });
  const door = await DOORS[name].open(copy, browser);
  try {
    const run = /** @type {Run<Size, typeof door>} */ (job[name]);
    const times = [];
    for (let turn = 0; turn < (job.runs ?? USUAL_RUNS); turn++) {
      await run(door, size, turn);
      times.push(door.milliseconds);
    }
    return { times, kilobytes: door.kilobytes };
  } finally {
    await door.close();
    rmSync(copy, { recursive: true, force: true });
  }
}

/**
 * @template Size
 * @param {Suite<Size>} suite
 */
async function measure(suite) {
  const wanted = suite.jobs
    .flatMap((job) => DOOR_NAMES.filter((name) => job[name]).map((name) => ({ job, name })))
    .filter(({ job, name }) => isWanted(`${suite.title} ${job.name} ${DOORS[name].label}`));
  if (wanted.length === 0) return [];

  console.log(suite.title);
  const scenes = Object.entries(suite.sizes).map(([label, size]) => ({
    size,
    folder: join(scratch, suite.title + label),
  }));
  for (const { size, folder } of scenes) {
    mkdirSync(folder);
    await suite.prepare?.(new CommandLine(folder), size);
  }
  /** @type {Row[]} */
  const rows = [];
  for (const { job, name } of wanted) {
    const samples = [];
    for (const scene of scenes) samples.push(await sample(job, name, scene));
    const row = { suite, job, door: name, samples };
    console.log(describe(row));
    rows.push(row);
  }
  return rows;
}

const [scratch, browser] = [mkdtempSync(join(tmpdir(), "undercroft-")), await launch()];
try {
  const rows = [];
  for (const suite of SUITES) rows.push(...(await measure(suite)));
  if (rows.length === 0) throw new Error(`No job has all of these words: ${words.join(", ")}.`);
  if (values.write) write(rows, browser.version());
} finally {
  await browser.close();
  rmSync(scratch, { recursive: true });
}
