// Starts Undercroft on a folder of its own, and Chromium to look at it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/** @import { ChildProcessByStdio } from "node:child_process" */
/** @import { Readable } from "node:stream" */
/** @import { Browser, BrowserContextOptions } from "playwright-core" */

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../target", import.meta.url));
export const PROGRAM = process.env.UNDERCROFT_PROGRAM ?? join(TARGET, "debug", "undercroft");
const PATIENCE_MS = 15_000;

/** A server on a folder that `stop` removes. `restart` brings it back on the same port and folder after `halt`. */
export async function serve({ seed = 1, lan = false, folder = mkdtempSync(join(tmpdir(), "undercroft-")) } = {}) {
  /** @type {ChildProcessByStdio<null, Readable, null>} */
  let child;
  /** @param {string} port */
  const start = async (port) => {
    const options = ["--json", "--no-open", "--port", port, "--data", folder, "--seed", String(seed)];
    child = spawn(PROGRAM, ["serve", ...options, ...(lan ? ["--lan"] : [])], { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(child.stdout)) return JSON.parse(line);
    throw new Error(`${PROGRAM} did not start.`);
  };
  const halt = () => child.kill() && once(child, "exit");
  const { url, invitation } = await start("0");
  const { origin, port } = new URL(url);
  return {
    origin,
    invitation,
    pid: () => child.pid,
    halt,
    restart: () => start(port),
    async stop() {
      await halt();
      rmSync(folder, { recursive: true });
    },
  };
}

export function launch() {
  // The shell is the same engine with no browser around it, and takes a quarter less work.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or give its path in CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * A page with cookies of its own.
 * @param {Browser} browser
 * @param {string} address
 * @param {BrowserContextOptions} options
 * @param {string[]} complaints Gathers what it complains of.
 */
export async function visit(browser, address, options = DESKTOP, complaints = []) {
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(address);
  return page;
}
