// Starts Undercroft on a folder of its own, and Chromium to look at it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../target", import.meta.url));
export const PROGRAM = process.env.UNDERCROFT_PROGRAM ?? join(TARGET, "debug", "undercroft");
const PATIENCE_MS = 15_000;

/** A server with no campaigns. `restart` brings it back on the same port and folder after `halt`. */
export async function serve({ seed = 1, lan = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "undercroft-"));
  let child;
  const start = async (port) => {
    const options = ["--json", "--no-open", "--port", port, "--data", folder, "--seed", String(seed)];
    child = spawn(PROGRAM, ["serve", ...options, ...(lan ? ["--lan"] : [])], { stdio: ["ignore", "pipe", "inherit"] });
    for await (const line of createInterface(child.stdout)) return new URL(JSON.parse(line).url);
    throw new Error(`${PROGRAM} did not start.`);
  };
  const halt = () => child.kill() && once(child, "exit");
  const { origin, port } = await start("0");
  return {
    origin,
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
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on PATH. Install it, or give its path in CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page with cookies of its own. What it complains of is gathered in `complaints`. */
export async function visit(browser, address, options = DESKTOP, complaints = []) {
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(address);
  return page;
}
