// The ways in to the program. Each keeps the time of its last call, and knows the program's peak memory.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { DESKTOP, PROGRAM, serve, visit } from "../browser/harness.js";
import { SEED } from "./suite.js";

/** @import { Browser, Page } from "playwright-core" */
/** @typedef {{ cli: CommandLine, http: Http, guests: Guests, page: Tab, mcp: Assistant }} Doors */
/** @typedef {Awaited<ReturnType<typeof serve>>} Server */

const PATIENCE_MS = 120_000;
/** A person's pace, at which the last animation is over but a closer forecast may still be being played. */
const PAUSE_MS = 250;
const GUESTS = 6;

class Door {
  milliseconds = Number.NaN;

  /** @param {string} folder */
  constructor(folder) {
    this.folder = folder;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work
   */
  async time(work) {
    const start = performance.now();
    const answer = await work();
    this.milliseconds = performance.now() - start;
    return answer;
  }

  /**
   * Writes a file in the data folder, and gives its path.
   * @param {string} name
   * @param {string | object} contents
   */
  file(name, contents) {
    const path = join(this.folder, name);
    writeFileSync(path, typeof contents === "string" ? contents : JSON.stringify(contents));
    return path;
  }

  async close() {}
}

/** @param {number | null | undefined} pid */
const peakOf = (pid) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/^VmHWM:\s*(\d+)/m)?.[1]);

export class CommandLine extends Door {
  /** Those of the last command. */
  kilobytes = 0;

  /**
   * @param {string} command Words without spaces in them, and then any with.
   * @param {(string | number)[]} more
   */
  run(command, ...more) {
    return this.type(undefined, command, ...more);
  }

  /**
   * Runs a command that reads `lines` from its player.
   * @param {string | undefined} lines
   * @param {string} command
   * @param {(string | number)[]} more
   */
  async type(lines, command, ...more) {
    const words = [...command.split(" "), ...more.map(String)];
    const options = { cwd: this.folder, env: { ...process.env, UNDERCROFT_DATA: this.folder } };
    const [complaints, [status]] = await this.time(() => {
      const child = spawn("time", ["--format=%M", resolve(PROGRAM), ...words], options);
      child.stdin.end(lines);
      child.stdout.resume();
      return Promise.all([text(child.stderr), once(child, "close")]);
    });
    if (status !== 0) throw new Error(`undercroft ${words.join(" ")}: ${complaints}`);
    this.kilobytes = Number(complaints.trim().split("\n").at(-1));
  }
}

export class Http extends Door {
  /** @param {string} folder @param {Server} server */
  constructor(folder, server) {
    super(folder);
    this.server = server;
  }

  get kilobytes() {
    return peakOf(this.server.pid());
  }

  /**
   * Gives the answer's JSON, if it is that.
   * @param {string} method
   * @param {string} path
   * @param {{ body?: object, cookie?: string }} options
   * @returns {Promise<any>}
   */
  async send(method, path, { body, cookie } = {}) {
    const headers = { "content-type": "application/json", ...(cookie && { cookie }) };
    const request = { method, headers, body: JSON.stringify(body) };
    const { response, bytes } = await this.time(async () => {
      const response = await fetch(this.server.origin + path, request);
      return { response, bytes: Buffer.from(await response.arrayBuffer()) };
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${bytes}`);
    return response.headers.get("content-type") === "application/json" ? JSON.parse(String(bytes)) : undefined;
  }

  /** @param {string} route Under `/api`. */
  get(route) {
    return this.send("GET", `/api/${route}`);
  }

  /** @param {string} route @param {object} body */
  post(route, body = {}) {
    return this.send("POST", `/api/${route}`, { body });
  }

  /**
   * Gives an order at a table, or without one takes the last back.
   * @param {number} table
   * @param {object} [order]
   */
  async order(table, order) {
    const { revision } = await this.get(`campaigns/${table}/screen`);
    return this.post(`campaigns/${table}/${order ? "orders" : "undo"}`, { id: crypto.randomUUID(), revision, order });
  }

  /**
   * Gives the orders that `next` chooses for each screen, until it has none. Returns that screen.
   * @param {number} table
   * @param {(screen: any) => object | false} next
   */
  async playOn(table, next) {
    for (;;) {
      const { screen } = await this.get(`campaigns/${table}/screen`);
      const order = next(screen);
      if (!order) return screen;
      await this.order(table, order);
    }
  }

  /** From starting the process until this page has been read. @param {string} path */
  async restart(path) {
    await this.server.halt();
    await this.time(() => this.server.restart().then(() => this.send("GET", path)));
  }

  /** @override */
  close() {
    return this.server.stop();
  }
}

/** The first table, with six guests who each follow it as their page would. */
export class Guests extends Http {
  /** @type {ReadableStreamDefaultReader<string>[]} */
  #streams = [];

  async seat() {
    await this.send("GET", "/play/1");
    const { pathname, search } = new URL(this.server.invitation);
    for (let hero = 0; hero < GUESTS; hero++) {
      const joined = await fetch(this.server.origin + pathname + search, { redirect: "manual" });
      const cookie = joined.headers.get("set-cookie")?.split(";")[0] ?? "";
      const { body } = await fetch(`${this.server.origin}/play/1/stream`, { headers: { cookie } });
      if (!body) throw new Error("The table has no stream.");
      this.#streams.push(body.pipeThrough(new TextDecoderStream()).getReader());
      await this.send("POST", "/api/campaigns/1/claims", { body: { hero, claim: true }, cookie });
    }
    return this;
  }

  /**
   * It is timed until every guest has the whole of the update.
   * @override
   * @param {number} table
   * @param {object} [order]
   */
  async order(table, order) {
    const outcome = await super.order(table, order);
    const answered = this.milliseconds;
    await this.time(() => Promise.all(this.#streams.map((stream) => readUpdate(stream, outcome.revision))));
    this.milliseconds += answered;
    return outcome;
  }

  /** @override */
  async close() {
    await Promise.all(this.#streams.map((stream) => stream.cancel()));
    await super.close();
  }
}

/** @param {ReadableStreamDefaultReader<string>} stream @param {number} revision */
async function readUpdate(stream, revision) {
  for (let read = ""; !(read.endsWith("\n\n") && read.includes(`{"revision":${revision},`)); ) {
    const { value, done } = await stream.read();
    if (done) throw new Error("The table's stream ended.");
    read += value;
  }
}

/** Playwright sets no limit on a script that it runs in the page. @param {Promise<number>} time */
function patiently(time) {
  const late = sleep(PATIENCE_MS, null, { ref: false }).then(() =>
    Promise.reject(new Error("The page never showed it.")),
  );
  return Promise.race([time, late]);
}

/** A tab of Chromium. The memory is the server's. */
export class Tab extends Door {
  /** @param {Http} api @param {Page} page */
  constructor(api, page) {
    super(api.folder);
    this.api = api;
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
  }

  get kilobytes() {
    return this.api.kilobytes;
  }

  /**
   * From asking for an address until the frame that shows `outcome`.
   * @param {string} path
   * @param {string} outcome A selector.
   */
  async load(path, outcome) {
    await this.page.goto(this.api.server.origin + path, { waitUntil: "commit" });
    this.milliseconds = await patiently(this.page.evaluate(shown, outcome));
    await this.page.waitForLoadState();
  }

  /**
   * From the last click or key of `act` until the frame in which `outcome` has come to be, or come back.
   * @param {(page: Page) => Promise<unknown>} act
   * @param {string} outcome A selector.
   */
  async answer(act, outcome) {
    await this.page.waitForTimeout(PAUSE_MS);
    const stopwatch = await this.page.evaluateHandle(timeNextAnswer, outcome);
    await act(this.page);
    this.milliseconds = await patiently(stopwatch.evaluate(({ milliseconds }) => milliseconds));
  }

  /** A click at the table, until the frame that shows the next revision. @param {(page: Page) => Promise<unknown>} act */
  async move(act) {
    const revision = await this.page.locator("body").getAttribute("data-revision");
    await this.answer(act, `body:not([data-revision="${revision}"], [data-busy])`);
  }

  /**
   * For a click that leads to another address. It is timed from outside the browser.
   * @param {string} name The button's.
   * @param {string} outcome A selector.
   */
  async follow(name, outcome) {
    await this.page.getByRole("button", { name }).first().click();
    const isThere = (/** @type {string} */ selector) => document.querySelector(selector);
    await this.time(() => this.page.waitForFunction(isThere, outcome, { polling: 10 }));
  }

  /** @override */
  async close() {
    await this.page.context().close();
    await this.api.close();
  }
}

/**
 * Runs in the page. The timer after the animation frame fires once that frame has been painted.
 * @param {string} selector
 * @returns {Promise<number>}
 */
async function shown(selector) {
  while (!document.querySelector(selector)) await new Promise((later) => setTimeout(later, 2));
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(performance.now()))));
}

/** Runs in the page. @param {string} selector */
function timeNextAnswer(selector) {
  let [began, wasAbsent] = [Number.NaN, !document.querySelector(selector)];
  for (const type of ["keydown", "pointerup", "change"]) {
    addEventListener(type, ({ timeStamp }) => (began = type === "change" && began ? began : timeStamp), true);
  }
  /** @type {Promise<number>} */
  const milliseconds = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const isPresent = document.querySelector(selector);
      wasAbsent ||= !isPresent;
      if (!isPresent || !wasAbsent || !began) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true });
  });
  return { milliseconds };
}

export class Assistant extends Door {
  #client = new Client({ name: "benchmark", version: "1" });
  #transport = new StdioClientTransport({ command: PROGRAM, args: ["mcp", "--data", this.folder] });

  get kilobytes() {
    return peakOf(this.#transport.pid);
  }

  async connect() {
    await this.#client.connect(this.#transport);
    return this;
  }

  /** @param {string} name @param {Record<string, unknown>} given */
  async call(name, given = {}) {
    const call = () => this.#client.callTool({ name, arguments: given }, { timeout: PATIENCE_MS });
    const { isError, content } = await this.time(call);
    if (isError) throw new Error(`${name}: ${JSON.stringify(content)}`);
  }

  /** @override */
  close() {
    return this.#client.close();
  }
}

/** @type {{ [Name in keyof Doors]: { label: string, open(folder: string, browser: Browser): Promise<Doors[Name]> } }} */
export const DOORS = {
  cli: { label: "Command", open: async (folder) => new CommandLine(folder) },
  http: { label: "HTTP", open: async (folder) => new Http(folder, await serve({ folder, seed: SEED })) },
  guests: {
    label: "HTTP, six guests",
    open: async (folder) => new Guests(folder, await serve({ folder, seed: SEED, lan: true })).seat(),
  },
  page: {
    label: "Page",
    open: async (folder, browser) =>
      new Tab(await DOORS.http.open(folder, browser), await visit(browser, "about:blank", DESKTOP)),
  },
  mcp: { label: "MCP", open: (folder) => new Assistant(folder).connect() },
};
