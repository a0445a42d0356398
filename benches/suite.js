// The shape of a suite: some jobs, each done through every door that offers it, at a small and a large size.

/** @import { Doors } from "./doors.js" */

/**
 * One run of a job. Its last call to the door is the one that is timed, and the earlier ones set the scene.
 * `turn` counts the runs, which share a data folder and a server.
 * @template Size, Door
 * @typedef {(door: Door, size: Size, turn: number) => Promise<unknown>} Run
 */

/**
 * @typedef {object} Terms
 * @property {string} name
 * @property {number} [runs]
 * @property {boolean} [flat] Its work is the same at both sizes, so its time should be.
 * @property {boolean} [simple] Its command should exit within `SIMPLE_MS`.
 * @property {number} [frame] The milliseconds in which the page should answer 19 times in 20, at the first size.
 */

/**
 * @template Size
 * @typedef {Terms & { [Name in keyof Doors]?: Run<Size, Doors[Name]> }} Job
 */

/**
 * @template Size
 * @typedef {object} Suite
 * @property {string} title
 * @property {string} about
 * @property {Record<string, Size>} sizes One or two, under the headings of their columns.
 * @property {number} [growth] How many times as much work the second size is.
 * @property {(cli: Doors["cli"], size: Size) => Promise<unknown>} [prepare] Fills the folder that every job copies.
 * @property {Job<Size>[]} jobs
 */

export const USUAL_RUNS = 3;
export const SIMPLE_MS = 30;
/** Any will do, but for the small numbers that the tests and the tuning use. */
export const SEED = 860_000;
