// The table's talk with the server: orders out, and updates in.

import { element } from "./dom.js";
import { reasonIn } from "./requests.js";

/** @typedef {{order: string} & Record<string, unknown>} Order */
/** @typedef {{revision: number, regions: Record<string, string>, log: string, reset_log: boolean}} Update */
/** @typedef {(update: Update, isNews: boolean) => void} Apply */
/**
 * @typedef {object} Preview
 * @property {string} text
 * @property {string[]} notes
 * @property {string | null} chance_text
 * @property {Order | null} order
 * @property {import("./dom.js").Spot[]} path
 * @property {import("./dom.js").Spot[]} area
 * @property {number[]} provokes
 * @property {number[]} caught
 */

const RETRY_MS = 1000;
const ATTEMPTS = 4;
const REFUSAL_MS = 7000;

const { body } = document;
const api = `/api/campaigns/${body.dataset.campaign}`;
const updates = new EventTarget();
let refusalTimer = 0;
/** @type {EventSource | undefined} */
let stream;
/** Updates are shown in order, each once the gate has let it through. */
let shown = Promise.resolve();
/** @type {(update: Update, since: number) => Promise<void>} */
let gate = async () => {};

/** @param {typeof gate} own */
export function holdUpdatesFor(own) {
  gate = own;
}

const revision = () => Number(body.dataset.revision);
const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

/**
 * The game master's page asks as the game master.
 * @param {string} address
 */
function inThisView(address) {
  const [url, view] = [new URL(address, location.href), new URLSearchParams(location.search).get("view")];
  if (view) url.searchParams.set("view", view);
  return url;
}

/**
 * Follows the game for as long as the page is open. Each new connection begins with the whole state.
 * @param {Apply} apply
 */
export function follow(apply) {
  connect(apply);
  // A phone that has slept may hold a dead connection, and a browser allows only a few to one server.
  document.addEventListener("visibilitychange", () => connect(apply));
}

/** @param {Apply} apply */
function connect(apply) {
  stream?.close();
  if (document.hidden) return;
  stream = new EventSource(`/play/${body.dataset.campaign}/stream${location.search}`);
  /** @param {Update} update */
  const show = async (update) => {
    await gate(update, revision());
    apply(update, update.revision !== revision());
    body.dataset.revision = String(update.revision);
    body.dataset.live = "true";
    element("offline").hidden = true;
    updates.dispatchEvent(new Event("update"));
  };
  stream.onmessage = ({ data }) => {
    shown = shown.then(() => show(JSON.parse(data))).catch(reportError);
  };
  stream.onerror = async () => {
    // The browser gives up after some failures, so every retry is ours. Leaving the page also ends the stream.
    const failed = stream;
    failed?.close();
    body.dataset.live = "false";
    await pause();
    if (stream !== failed) return;
    element("offline").hidden = false;
    connect(apply);
  };
}

/**
 * @param {Order} order
 * @returns {Promise<boolean>} whether it was carried out
 */
export const give = (order) => command("orders", { order });

/** @param {unknown} request */
export const askOfLesson = (request) => command("lesson", { request });
export const undo = () => command("undo", {});

/** @param {number} save */
export const tryAgain = (save) => command("retry", { save });

/** @param {object} claim */
export const claimHero = (claim) => post("claims", claim);

/**
 * @param {File} file
 * @param {string} name
 * @returns {Promise<{hero: number} | undefined>}
 */
export async function bringHero(file, name) {
  return (await send(`newcomers?${new URLSearchParams({ name })}`, file))?.json();
}

/**
 * Sends one command at a time, so that a double click is one order.
 * @param {string} path
 * @param {object} fields
 */
async function command(path, fields) {
  if (body.dataset.busy) return false;
  body.dataset.busy = "true";
  const before = revision();
  // `crypto.randomUUID` is missing from pages served over plain HTTP.
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  // The update may come before the answer does, and a lesson's tip or pause leaves the revision as it was.
  const updated = new Promise((resolve) => updates.addEventListener("update", resolve, { once: true }));
  const isDone = await post(path, { id, revision: before, ...fields });
  if (isDone && revision() === before) await Promise.race([updated, pause()]);
  delete body.dataset.busy;
  return isDone;
}

/**
 * @param {string} path
 * @param {object} fields
 */
const post = async (path, fields) => Boolean(await send(path, JSON.stringify(fields)));

/**
 * A request that gets no answer is sent again as it was. The server applies it once.
 * @param {string} path
 * @param {BodyInit} json
 * @returns {Promise<Response | null>} the answer, unless it is a refusal
 */
async function send(path, json) {
  refuse("");
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: json };
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const response = await fetch(`${api}/${path}`, request).catch(pause);
    if (!(response instanceof Response)) continue;
    if (!response.ok) {
      refuse(reasonIn(await response.json().catch(() => ({ error: response.statusText }))));
    }
    return response.ok ? response : null;
  }
  refuse("The server did not answer. Check that Undercroft is still running.");
  return null;
}

/**
 * Says why something was not done, in the dialog if one is open.
 * @param {string} reason
 */
export function refuse(reason) {
  clearTimeout(refusalTimer);
  const shown = element("dialog").hasAttribute("open") ? "dialog-refusal" : "refusal";
  for (const id of ["refusal", "dialog-refusal"]) {
    Object.assign(element(id), { hidden: !reason || id !== shown, textContent: reason });
  }
  if (reason && shown === "refusal") refusalTimer = setTimeout(() => refuse(""), REFUSAL_MS);
}

/**
 * @param {import("./dom.js").Spot} spot
 * @param {string | undefined} offer
 * @returns {Promise<Preview | null>}
 */
export async function fetchPreview({ x, y }, offer) {
  const query = new URLSearchParams({ x: String(x), y: String(y), ...(offer ? { offer } : {}) });
  const response = await fetch(inThisView(`${api}/preview?${query}`)).catch(() => null);
  return response?.ok ? response.json() : null;
}

/** @param {string} address */
export async function fetchFragment(address) {
  const response = await fetch(inThisView(address)).catch(() => null);
  if (!response?.ok) refuse("That could not be opened.");
  return response?.ok ? response.text() : null;
}
