// Says what was done or refused: beside the field at fault, or at the foot of the window.

import { all, element, make, on, setAttributes } from "./dom.js";
import { reasonIn } from "./requests.js";

/** @typedef {import("./requests.js").Problem} Problem */

const CARRIED = "notice";
const MOST_NOTICES = 3;
const PLAIN_NOTICE_MS = 8000;
const notices = element("notices");

/**
 * A notice that offers an undo stays until it is dismissed. Any other soon goes, or gives way to the next.
 * @param {string} words
 * @param {string} [undo] the address that takes a deletion back
 */
export function announce(words, undo) {
  for (const plain of all(".toast:not(:has([data-api]))", notices)) plain.remove();
  const toast = make("div", "toast", "");
  toast.append(make("span", "", words));
  if (undo) setAttributes(toast.appendChild(make("button", "primary", "Undo")), { "data-api": `POST ${undo}` });
  setAttributes(toast.appendChild(make("button", "tool", "×")), { "data-dismiss": "", "aria-label": "Dismiss" });
  notices.append(toast);
  if (!undo) setTimeout(() => toast.remove(), PLAIN_NOTICE_MS);
  if (notices.children.length > MOST_NOTICES) notices.firstElementChild?.remove();
}

/** @type {typeof announce} */
export const announceOnNextPage = (...notice) => sessionStorage.setItem(CARRIED, JSON.stringify(notice));

/**
 * Puts a refusal beside the field that it names, or else at the end of the form. Nothing typed is touched.
 * @param {HTMLElement} form
 * @param {Problem} problem
 * @returns {HTMLElement | undefined} the field
 */
export function flag(form, problem) {
  unflag(form);
  const control = fieldAtFault(form, problem);
  // The API calls a field by its key, and the page by its label.
  const label = control?.closest(".field")?.querySelector("span")?.textContent;
  const words = reasonIn(problem).replaceAll(`\`${control?.name.split(".").at(-1)}\``, (key) => label ?? key);
  const note = Object.assign(make("p", "flag", words.replaceAll("`", "")), { role: "alert", id: `flag-${form.id}` });
  if (!control) return void form.append(note);
  setAttributes(control, { "aria-invalid": "true", "aria-describedby": note.id });
  (control.closest(".field") ?? control.parentElement)?.append(note);
  control.closest("details")?.setAttribute("open", "");
  return control;
}

/** @param {HTMLElement} form */
export function unflag(form) {
  for (const note of all(".flag", form)) note.remove();
  for (const control of all("[aria-invalid]", form)) {
    for (const name of ["aria-invalid", "aria-describedby"]) control.removeAttribute(name);
  }
}

/**
 * The problem gives the field's name or its last part, or else quotes what was typed there.
 * @param {HTMLElement} form
 * @param {Problem} problem
 */
function fieldAtFault(form, { field, error, fix }) {
  const controls = /** @type {HTMLInputElement[]} */ (all("[name]:not([type=hidden])", form));
  const called = (/** @type {string | undefined} */ name) => controls.find((it) => `.${it.name}`.endsWith(`.${name}`));
  const holds = (/** @type {string} */ words) =>
    controls.find(({ type, value }) => type !== "checkbox" && ` ${value.replaceAll(",", " ")} `.includes(` ${words} `));
  const byName = [field, field?.replace(/\.\d+$/, ""), ...quotedIn(error)].map(called);
  return [...byName, ...quotedIn(error).map(holds), ...quotedIn(fix).map(called)].find(Boolean);
}

const quotedIn = (text = "") => [...text.matchAll(/`([^`]+)`/g)].map(([, words = ""]) => words);

on("click", ".toast [data-dismiss]", (button) => button.closest(".toast")?.remove());

const [words, undo] = JSON.parse(sessionStorage.getItem(CARRIED) ?? "[]");
sessionStorage.removeItem(CARRIED);
if (words) announce(words, undo);
