// Opens the glossary from any rules word, in any page: by a click on a marked word, a right-click or a long press on a
// control, or the G key.

import { all, on, parse } from "./dom.js";
import { request } from "./requests.js";
import { CONTROLS, conceptAt, conceptsIn, markWords, textsIn } from "./words.js";

const { ruleset } = document.body.dataset;
const { answer } = await request(`GET /glossary/entries?${new URLSearchParams(ruleset ? { ruleset } : {})}`);
const panel = /** @type {HTMLDialogElement} */ (parse(answer ?? "<dialog></dialog>").firstElementChild);
const entries = all("[data-concept]", panel);

/**
 * @param {string} concept
 * @param {string | undefined} words
 */
const meanings = (concept, words) => (words ? words.split("|").map((word) => ({ concept, word })) : []);
markWords(
  entries.flatMap(({ dataset }) => [
    ...meanings(dataset.concept ?? "", dataset.words),
    ...meanings("", dataset.except),
  ]),
);

/**
 * Shows these entries, or with none, all of them. The panel is in the page only while it is open.
 * @param {string[]} concepts
 */
function open(concepts) {
  if (entries.length === 0) return;
  for (const entry of entries) entry.hidden = concepts.length > 0 && !concepts.includes(entry.dataset.concept ?? "");
  for (const input of panel.querySelectorAll("input")) input.value = "";
  for (const notice of all(".nothing-found", panel)) notice.hidden = true;
  if (!panel.open) {
    document.body.append(panel);
    panel.showModal();
  }
  all(concepts.length > 0 ? ".entries" : "input", panel)[0]?.focus();
}

panel.addEventListener("close", () => panel.open || panel.remove());
on("click", "[data-close-glossary]", () => panel.close());

/**
 * The concepts that are named in what can be seen of an element.
 * @param {Element} within
 */
function namedIn(within) {
  const shown = textsIn(within).filter(({ parentElement }) => parentElement?.checkVisibility());
  const text = [within.getAttribute("title"), ...shown.map((node) => node.textContent)].join(" ");
  return [...conceptsIn(text).keys()];
}

document.addEventListener("click", (event) => {
  const concept = conceptAt(event);
  const { left, right, top, bottom } = panel.getBoundingClientRect();
  const { clientX: x, clientY: y } = event;
  if (concept && getSelection()?.isCollapsed !== false) {
    event.preventDefault();
    open([concept]);
  } else if (event.target === panel && (x < left || x > right || y < top || y > bottom)) {
    panel.close();
  }
});

/** @type {Element | null} */
let pointedAt = null;
document.addEventListener("pointermove", (event) => {
  const own = event.target instanceof Element && conceptAt(event) ? event.target : null;
  if (own === pointedAt) return;
  pointedAt?.removeAttribute("data-at-word");
  pointedAt = own;
  own?.setAttribute("data-at-word", "");
});

// A link keeps the browser's own menu, and so does a field.
on("contextmenu", CONTROLS, (control, event) => {
  const isField = event.target instanceof Element && event.target.matches("input, textarea");
  const concepts = isField || control.matches("a") ? [] : namedIn(control);
  if (concepts.length === 0) return;
  event.preventDefault();
  open(concepts);
});

on("click", "[data-glossary]", () => open([]));

document.addEventListener("keydown", (event) => {
  const { target, key, ctrlKey, metaKey, altKey } = event;
  if (key.toLowerCase() !== "g" || ctrlKey || metaKey || altKey || !(target instanceof HTMLElement)) return;
  if (target.isContentEditable || target.matches("input:not([type=checkbox], [type=radio]), select, textarea")) return;
  event.preventDefault();
  const own = namedIn(target.closest("label, details[open]") ?? target);
  // A button with no rules word of its own, such as one that closes a sheet, stands for what is around it.
  open(own.length > 0 ? own : namedIn(target.closest("li, article, dialog, section") ?? document.body));
});

on("input", "[data-find-word]", (input) => {
  const within = input.closest("[data-entries]") ?? panel;
  const wanted = /** @type {HTMLInputElement} */ (input).value.trim().toLowerCase();
  const own = all("[data-concept]", within);
  const having = (/** @type {(entry: HTMLElement) => string} */ part) =>
    own.filter((entry) => part(entry).toLowerCase().includes(wanted));
  const named = having((entry) => `${entry.firstElementChild?.textContent}|${entry.dataset.words}`);
  const found = named.length > 0 ? named : having((entry) => entry.textContent);
  for (const entry of own) entry.hidden = !found.includes(entry);
  for (const notice of all(".nothing-found", within)) notice.hidden = found.length > 0;
});
