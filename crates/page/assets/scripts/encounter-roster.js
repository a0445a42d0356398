// The roster that is being built, and its forecast: a first look at once, and then a closer one.

import { all, element, make } from "./dom.js";
import { fieldsOf } from "./prepare-forms.js";
import { flag, unflag } from "./prepare-notices.js";
import { fill } from "./prepare-places.js";
import { latest, reasonIn } from "./requests.js";

/** @typedef {{name: string, count: number, pinned?: boolean}} Group */

const FIRST_LOOK = 32;
const CLOSER_LOOK = 1000;
const FORECAST = ["outlook", "glance"];

const ask = latest();
const party = Number(document.body.dataset.campaign);
const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

export const roster = {
  /** @type {Group[]} As it has been asked for, which may be ahead of what is shown. */
  groups: [],
  /** @type {Group[][]} Those that have been shown, with the present one last. */
  shown: [],
  seed: newSeed(),
};

/** @param {Group[]} groups */
export const listOf = (groups) => groups.map(({ name, count }) => `${count} ${name}`).join(", ");

/** What every request about this fight has. */
export const premises = () => ({ party, seed: roster.seed, ...fieldsOf(element("premises")) });

/**
 * Fills out the groups that are kept, to the difficulty that is asked for.
 * @param {Group[]} kept
 * @param {string[]} [without]
 */
export function build(kept, without) {
  roster.seed = newSeed();
  const pins = kept.length ? { with: listOf(kept), exact: true } : {};
  element("roster-place").ariaBusy = "true";
  return forecast("build", { ...fieldsOf(element("request")), ...pins, without }, kept, element("request"));
}

/**
 * @param {Group[]} groups
 * @param {string} [more] a list as it was typed, whose monsters are pinned
 */
export async function rate(groups, more) {
  roster.groups = groups;
  const monsters = [listOf(groups), more].filter(Boolean).join(", ");
  if (monsters) return forecast("rate", { monsters }, groups, element("add"), Boolean(more));
  ask.cancel();
  show([], { "roster-place": "", outlook: "", glance: "" });
  element("outlook").append(make("p", "muted", "Add a monster or roll an encounter, to see what will happen."));
  return true;
}

/**
 * @param {"build" | "rate"} verb
 * @param {object} fields
 * @param {Group[]} known whose pins are kept
 * @param {HTMLElement} form where a refusal is shown
 * @returns {Promise<boolean>} whether it was shown
 */
async function forecast(verb, fields, known, form, pinsTheRest = false) {
  markStale();
  const first = await ask(`POST /prepare/encounter/${verb}`, { ...premises(), ...fields, fights: FIRST_LOOK });
  if (!first) return false;
  if (first.problem) {
    await fallBack(first.problem, form, fields);
    return false;
  }
  const groups = first.answer.monsters.map((/** @type {Group} */ { name, count }) => {
    const before = known.find((own) => own.name === name);
    return { name, count, pinned: before ? before.pinned : pinsTheRest };
  });
  for (const id of ["request", "add"]) unflag(element(id));
  show(groups, first.answer.parts);
  refine();
  return true;
}

/** The roster's own markup is left alone, since only a build knows its roles and what was in its way. */
async function refine() {
  const monsters = listOf(roster.groups);
  const reply = await ask("POST /prepare/encounter/rate", { ...premises(), monsters, fights: CLOSER_LOOK });
  if (reply?.answer) fill(Object.fromEntries(FORECAST.map((id) => [id, reply.answer.parts[id]])));
}

/**
 * Goes back to the last roster that was shown, unless that is the very one that was refused.
 * @param {import("./requests.js").Problem} problem
 * @param {HTMLElement} form
 * @param {{monsters?: string}} refused
 */
async function fallBack(problem, form, refused) {
  const last = roster.shown.at(-1) ?? [];
  if (refused.monsters === listOf(last)) {
    show(last, { outlook: "", glance: "" });
    element("outlook").append(make("p", "notice", reasonIn(problem)));
    element("roster-place").ariaBusy = "false";
  } else if (await rate(last)) flag(form, problem);
}

function markStale() {
  for (const id of FORECAST) element(id).ariaBusy = "true";
  element("outlook").inert = true;
  element("uses").inert = true;
}

/**
 * @param {Group[]} groups
 * @param {Record<string, string>} parts
 */
function show(groups, parts) {
  roster.groups = groups;
  const before = roster.shown.at(-1);
  if (before && listOf(before) === listOf(groups)) roster.shown.pop();
  roster.shown.push(groups);
  const hadFocus = element("roster-place").contains(document.activeElement);
  fill(parts);
  if (hadFocus && document.activeElement === document.body) element("roll").focus();
  element("outlook").inert = false;
  element("uses").inert = false;
  showPins();
}

/** Brings the controls that depend on the roster up to date, and says that it has changed. */
export function showPins() {
  for (const button of all("[data-do=pin]")) {
    const name = button.closest("li")?.dataset.name;
    button.ariaPressed = String(roster.groups.some((own) => own.name === name && own.pinned));
  }
  element("step-back").toggleAttribute("disabled", roster.shown.length < 2);
  for (const button of all("#uses button, #clear")) button.toggleAttribute("disabled", !roster.groups.length);
  document.dispatchEvent(new Event("roster"));
}
