// Holds the samples against their targets, and makes lines for the terminal and tables for the manual.

import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem } from "node:os";
import { DOORS } from "./doors.js";
import { SIMPLE_MS } from "./suite.js";

/** @import { Doors } from "./doors.js" */
/** @import { Suite, Terms } from "./suite.js" */
/** @typedef {{ times: number[], kilobytes: number }} Sample */
/** @typedef {{ suite: Suite<any>, job: Terms, door: keyof Doors, samples: Sample[] }} Row */

const MANUAL = new URL("../docs/benchmarks.md", import.meta.url);
const MARK = "<!-- npm run bench -- --write replaces the rest of this page. -->";
/** A time or a peak may pass its bound by this factor, which is about how much two runs differ. */
const NOISE = 1.25;
/** With fewer runs than this, the 95th percentile is merely the worst. */
const MANY_RUNS = 20;

/** By the nearest rank. @param {Sample} sample @param {number} share */
const percentile = ({ times }, share) => times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? NaN;
/** @param {Sample} sample */
const median = (sample) => percentile(sample, 0.5);
/** @param {number} value */
const figure = (value) => value.toLocaleString("en", { maximumFractionDigits: value < 10 ? 1 : 0 });

/** @param {Row} row */
function misses({ suite: { growth = Infinity }, job, door, samples }) {
  const [small, large] = [samples[0], samples.at(-1)];
  if (!small || !large) return [];
  const checks = {
    "time grows": median(large) > median(small) * (job.flat ? 1 : growth) * NOISE,
    "memory grows": large.kilobytes > small.kilobytes * growth * NOISE,
    [`over ${SIMPLE_MS} ms`]: door === "cli" && job.simple && samples.some((own) => median(own) > SIMPLE_MS),
    [`over ${job.frame} ms`]: door === "page" && percentile(small, 0.95) > (job.frame ?? Infinity),
  };
  return Object.keys(checks).filter((miss) => checks[miss]);
}

/** @param {Row} row */
function cells(row) {
  const [small, large] = row.samples;
  const times = row.samples.map((sample) => {
    const tail = sample.times.length < MANY_RUNS ? "" : ` (${figure(percentile(sample, 0.95))})`;
    return figure(median(sample)) + tail;
  });
  const ratio = small && large ? [figure(median(large) / median(small))] : [];
  const peaks = row.samples.map(({ kilobytes }) => figure(kilobytes / 1000)).join(", ");
  return [row.job.name, DOORS[row.door].label, ...times, ...ratio, peaks, misses(row).join(", ")];
}

/** @param {Row} row */
export function describe(row) {
  const [name = "", door = "", ...figures] = cells(row);
  const missed = figures.pop();
  return `  ${name.padEnd(44)}${door.padEnd(17)}${figures.map((own) => own.padStart(15)).join("")} MB  ${missed}`;
}

/** @param {Suite<unknown>} suite @param {Row[]} rows */
function table({ title, about, sizes }, rows) {
  const times = Object.keys(sizes).map((size) => `${size}, ms`);
  const figures = [...times, ...(times.length > 1 ? ["Times as long"] : []), "Peak MB"];
  const head = [
    ["Job", "Through", ...figures, "Missed"],
    ["---", "---", ...figures.map(() => "--:"), "---"],
  ];
  const lines = [...head, ...rows.map(cells)].map((line) => `| ${line.join(" | ")} |`);
  return `### ${title}\n\n${about}\n\n${lines.join("\n")}`;
}

/** @param {Row[]} rows @param {string} chromium Its version. */
export function write(rows, chromium) {
  const machine =
    `These are from ${availableParallelism()} cores (${cpus()[0]?.model}) with ${figure(totalmem() / 2 ** 30)} GiB, ` +
    `and Chromium ${chromium}. The run took ${figure(process.uptime() / 60)} minutes, and ` +
    `${rows.filter((row) => misses(row).length === 0).length} of its ${rows.length} rows meet their targets.`;
  const suites = [...new Set(rows.map(({ suite }) => suite))];
  const rowsOf = (/** @type {Suite<unknown>} */ suite) => rows.filter((row) => row.suite === suite);
  const [prose] = readFileSync(MANUAL, "utf8").split(MARK);
  writeFileSync(MANUAL, `${[prose + MARK, machine, ...suites.map((own) => table(own, rowsOf(own)))].join("\n\n")}\n`);
}
