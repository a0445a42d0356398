// Sends a form or a button that has `data-api="METHOD /api/…"` to the JSON API, and shows the outcome.
//
//   data-body   JSON that is sent as well as the fields
//   data-then   where to go afterwards, with `{id}` standing for that field of the answer; otherwise the page is redrawn
//   data-done   what to announce afterwards; an answer with `deleted` and `undo` announces itself
//   data-auto   on a form: it is sent whenever a field changes

import { all, on } from "./dom.js";
import { announce, announceOnNextPage, flag, unflag } from "./prepare-notices.js";
import { redraw } from "./prepare-places.js";
import { reasonIn, request } from "./requests.js";

const CONFLICT = 409;

/**
 * A form's fields as JSON. `a.b` nests, `a.0` and `a[]` make lists, and what is blank is left out. A lone checkbox is
 * true or false. A field with `data-json`, a numeric `inputmode` or the type `number` is a number if it reads as one.
 * One with `data-list` is split at its commas, and if that says `or-empty` it is sent even when blank.
 * @param {HTMLElement} form
 * @returns {Record<string, any>}
 */
export function fieldsOf(form) {
  const fields = {};
  for (const control of /** @type {HTMLInputElement[]} */ (all("[name]:enabled:not(button, fieldset)", form))) {
    const isListed = control.name.endsWith("[]");
    const isFlag = control.type === "checkbox" && !isListed;
    const isUnchosen = control.matches("[type=checkbox], [type=radio]") && !control.checked;
    const isBlank = !control.value.trim() && control.dataset.list !== "or-empty";
    if (!isFlag && (isUnchosen || isBlank)) continue;
    const path = control.name.replace("[]", ".0").split(".");
    const last = path.pop() ?? "";
    const holder = path.reduce((/** @type {any} */ outer, key, depth) => {
      outer[key] ??= /^\d+$/.test(path[depth + 1] ?? last) ? [] : {};
      return outer[key];
    }, fields);
    holder[isListed ? holder.length : last] = isFlag ? control.checked : typedIn(control);
  }
  return fields;
}

/** @param {HTMLInputElement} control */
function typedIn(control) {
  const text = control.value.trim();
  if (control.matches("[data-json]")) return JSON.parse(text);
  if (control.matches("[data-list]")) return text.split(/\s*,\s*/).filter(Boolean);
  const number = Number(text.replace("−", "-"));
  const isNumeric = control.matches("[type=number], [inputmode=numeric], [inputmode=decimal]");
  return isNumeric && Number.isFinite(number) ? number : text;
}

/** Changes are sent one at a time, so that each carries the revision that the one before it left. */
let queue = Promise.resolve();

/** Waits for the changes that are on their way. */
export const settled = () => queue;

/**
 * @param {HTMLElement} source a form or a button
 * @param {{dataset: DOMStringMap} | null} [submitter] its `data-` attributes come before the form's
 */
export function send(source, submitter) {
  if (source.dataset.sending && !("auto" in source.dataset)) return queue;
  source.dataset.sending = "true";
  queue = queue
    .then(() => deliver(source, { ...source.dataset, ...submitter?.dataset }))
    .catch(reportError)
    .finally(() => delete source.dataset.sending);
  return queue;
}

/**
 * @param {HTMLElement} source
 * @param {DOMStringMap} options
 */
async function deliver(source, { api = "", body = "{}", then, done }) {
  const form = source instanceof HTMLFormElement ? source : null;
  const fields = fieldsOf(source);
  const { answer, problem } = await request(api, { ...fields, ...JSON.parse(body) });
  if (problem) {
    if (problem.status === CONFLICT) await redraw();
    if (form?.isConnected) flag(form, problem)?.focus();
    else announce(reasonIn(problem));
    return;
  }
  const words = answer?.undo ? `Deleted ${answer.deleted}.` : answer?.restored ? `Restored ${answer.restored}.` : done;
  source.closest(".toast")?.remove();
  source.closest("dialog")?.close();
  if (words) (then ? announceOnNextPage : announce)(words, answer?.undo);
  if (then) return location.assign(then.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(answer[name])));
  if (form) unflag(form);
  const isAsSent = () => JSON.stringify(fieldsOf(source)) === JSON.stringify(fields);
  const mayReset = isAsSent();
  await redraw();
  if (mayReset && !(form && "auto" in form.dataset)) form?.reset();
}

on("submit", "form[data-api]", (form, event) => {
  event.preventDefault();
  send(form, /** @type {HTMLButtonElement | null} */ (/** @type {SubmitEvent} */ (event).submitter));
});
on("change", "form[data-api][data-auto]", (form) => send(form));
on("click", "button[data-api]", (button) => {
  const { form, type } = /** @type {HTMLButtonElement} */ (button);
  if (!(form && type === "submit")) send(button);
});
