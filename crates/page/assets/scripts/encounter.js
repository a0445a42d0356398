// The builder's controls. Its state is kept in the address, and for as long as the tab is open.

import { all, element, make, on, setAttributes } from "./dom.js";
import { watch } from "./encounter-replay.js";
import { build, listOf, premises, rate, roster, showPins } from "./encounter-roster.js";
import "./prepare.js";
import { fieldsOf, send } from "./prepare-forms.js";
import { announce } from "./prepare-notices.js";
import { live } from "./prepare-places.js";
import { latest } from "./requests.js";

/** @typedef {import("./encounter-roster.js").Group} Group */

const SUGGESTIONS = 6;
const campaign = document.body.dataset.campaign ?? "";
const MEMORY = `encounter ${campaign}`;
const given = new URLSearchParams(location.search);
const words = /** @type {HTMLInputElement} */ (element("add").querySelector("input"));
const controls = () => /** @type {HTMLInputElement[]} */ (all("#request input"));
const pinned = () => roster.groups.filter((own) => own.pinned);
const view = live(element("viewed"));

/** @param {string} line @param {object} [body] */
function openViewer(line, body) {
  element("viewed").replaceChildren();
  /** @type {HTMLDialogElement} */ (element("viewer")).showModal();
  return view(line, body);
}

/** @type {Record<string, (group: Group, others: Group[], changed: (change: Partial<Group>) => Group[]) => unknown>} */
const ACTIONS = {
  more: ({ count }, _, changed) => rate(changed({ count: count + 1 })),
  fewer: ({ count }, others, changed) => rate(count > 1 ? changed({ count: count - 1 }) : others),
  remove: (_, others) => rate(others),
  look: ({ name }) => openViewer(`GET /prepare/bestiary/${encodeURIComponent(name)}/sheet?campaign=${campaign}`),
  pin(group) {
    group.pinned = !group.pinned;
    showPins();
  },
  async reroll({ name }, others) {
    if ((await build(others, [name])) && roster.groups.length === others.length) {
      announce("The rest make that difficulty by themselves, so nothing took its place.");
    }
  },
};

on("click", "[data-do]", (button) => {
  const group = roster.groups.find(({ name }) => name === button.closest("li")?.dataset.name);
  if (!group) return;
  const others = roster.groups.filter((own) => own !== group);
  const changed = (/** @type {Partial<Group>} */ change) =>
    roster.groups.map((own) => (own === group ? { ...own, ...change } : own));
  ACTIONS[button.dataset.do ?? ""]?.(group, others, changed);
});

on("change", "#request", (_, { target }) => {
  if (target instanceof HTMLSelectElement) {
    for (const box of controls()) box.checked ||= box.name === "tags[]" && box.value === target.value;
    target.value = "";
  }
  build(pinned());
});
on("change", "#premises", () => rate(roster.groups));
on("click", "#roll", () => build(pinned()));
on("click", "#clear", () => rate([]));
on("click", "#step-back", () => rate(roster.shown.splice(-2)[0] ?? []));

on("click", "[data-watch]", async ({ dataset }) => {
  const fight = { ...premises(), monsters: listOf(roster.groups), fight: Number(dataset.watch) };
  if ((await openViewer("POST /prepare/encounter/watch", fight))?.answer) watch();
});

// Adding by hand.

const suggest = latest();
const typed = () => /^(?:(\d+)\s*x?\s+)?(.*)$/.exec(words.value.trim()) ?? [];

async function showSuggestions() {
  const [, , name = ""] = typed();
  const query = new URLSearchParams({ campaign, q: name.slice(0, 100), limit: String(name ? SUGGESTIONS : 0) });
  const reply = await suggest(`GET /api/monsters?${query}`);
  if (reply) element("suggestions").replaceChildren(...(reply.answer ?? []).map(suggestion));
  return reply?.answer?.[0]?.name;
}

/** @param {{name: string, cr: number, hp: number, dpr: number}} monster */
function suggestion({ name, cr, hp, dpr }) {
  const [row, add, boss] = [make("li", "", ""), make("button", "quiet", name), make("button", "toggle", "As the boss")];
  add.append(make("small", "", `CR ${cr > 0 && cr < 1 ? `1/${1 / cr}` : cr} · ${hp} HP · ${Math.round(dpr)} DPR`));
  setAttributes(add, { type: "button", "data-add": name });
  setAttributes(boss, { type: "button", "data-boss": name, "aria-label": `${name} as the boss` });
  row.append(add, boss);
  return row;
}

/** @param {Promise<boolean>} change */
async function clearIfDone(change) {
  const asSent = words.value;
  words.focus();
  if (!(await change) || words.value !== asSent) return;
  words.value = "";
  showSuggestions();
}

/** @param {string | undefined} name */
const add = (name) => clearIfDone(rate(roster.groups, name ? `${typed()[1] ?? 1} ${name}` : words.value));

words.addEventListener("input", showSuggestions);
on("click", "[data-add]", ({ dataset }) => add(dataset.add));
on("click", "[data-boss]", ({ dataset }) => clearIfDone(build([{ name: dataset.boss ?? "", count: 1, pinned: true }])));
on("submit", "#add", async (_, event) => {
  event.preventDefault();
  if (words.value.trim()) add(await showSuggestions());
});

// Using it.

/** @param {HTMLElement} button @param {string} api @param {object} fields @param {string} destination */
function use(button, api, fields, destination) {
  const body = JSON.stringify({ ...fields, monsters: listOf(roster.groups) });
  setAttributes(button, { "data-body": body, "data-then": destination });
  send(button, { dataset: { api } });
}

const [dungeon, room] = ["dungeon", "room"].map((name) => encodeURIComponent(given.get(name) ?? ""));
element("save-here").hidden = !(dungeon && room);

on("click", "#play", (button) => use(button, "POST /api/encounters/play", { party: Number(campaign) }, "/play/{id}"));
on("click", "#save-here", (button) => {
  use(button, `POST /api/dungeons/${dungeon}/rooms/${room}`, {}, `/prepare/dungeons/${dungeon}?campaign=${campaign}`);
});
on("click", "#save", () => {
  location.assign(`/prepare/dungeons/place?${new URLSearchParams({ campaign, monsters: listOf(roster.groups) })}`);
});

// Keeping it.

document.addEventListener("roster", () => {
  const { difficulty, shape, tags, roles } = fieldsOf(element("request"));
  const pins = pinned().map(({ name }) => name);
  const state = { campaign, monsters: listOf(roster.groups), pinned: pins.join("|"), difficulty, shape, tags, roles };
  const query = (/** @type {object} */ parts) =>
    new URLSearchParams(Object.entries(parts).filter(([, value]) => value?.length));
  sessionStorage.setItem(MEMORY, String(query(state)));
  history.replaceState(null, "", `?${query({ ...state, dungeon: given.get("dungeon"), room: given.get("room") })}`);
});

// The party or a monster may have been changed in another tab.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && element("outlook").ariaBusy !== "true") rate(roster.groups);
});

async function start() {
  const isFresh = ["monsters", "difficulty", "room"].some((name) => given.has(name));
  const state = isFresh ? given : new URLSearchParams(sessionStorage.getItem(MEMORY) ?? "");
  for (const box of controls()) {
    const chosen = state.get(box.name.replace("[]", ""))?.toLowerCase().split(",");
    if (chosen?.includes(box.value)) box.checked = true;
  }
  const [monsters, added] = [state.get("monsters"), given.get("add")];
  if (!(monsters || added)) return build([]);
  if (!(await rate([], [monsters, added].filter(Boolean).join(", ")))) return;
  const pins = [...(state.get("pinned")?.split("|") ?? []), added];
  for (const group of roster.groups) group.pinned = pins.includes(group.name);
  showPins();
}

start();
