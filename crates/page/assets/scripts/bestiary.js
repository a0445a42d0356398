// Keeps the search in the address, and has the page drawn again from it.

import { element, on, setAttributes } from "./dom.js";
import "./prepare.js";
import { redraw } from "./prepare-places.js";

/** How near a dot the pointer must be, in the plot's units. */
const REACH = 14;

/**
 * @param {Record<string, string>} changes a blank one is taken out of the search
 * @param {string} [monster] the one to show
 */
async function look(changes, monster) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  if (monster) address.pathname = `/prepare/bestiary/${encodeURIComponent(monster)}`;
  history.replaceState(null, "", address);
  element("results").ariaBusy = "true";
  await redraw();
}

/** @param {string | undefined} monster */
async function show(monster) {
  if (!monster) return;
  await look({}, monster);
  element("specimen").scrollTop = 0;
  // On a narrow screen it is above the list, and perhaps out of sight.
  if (getComputedStyle(element("specimen")).position !== "sticky") document.getElementById("stat-block")?.focus();
}

on("input", "#search [name]", (match) => {
  const { name, value } = /** @type {HTMLInputElement} */ (match);
  look({ [name]: value.trim().slice(0, 100), limit: "" });
});

on("submit", "#search", async (_, event) => {
  event.preventDefault();
  await look({});
  show(document.querySelector("[data-monster]")?.getAttribute("data-monster") ?? undefined);
});

on("click", "[data-sort]", (button) => {
  const isAscending = button.parentElement?.ariaSort === "ascending";
  look({ sort: button.dataset.sort ?? "", descending: isAscending ? "true" : "" });
});

on("click", "[data-limit]", ({ dataset }) => look({ limit: dataset.limit ?? "" }));

on("click", "tr[data-monster]", ({ dataset }, event) => {
  const { ctrlKey, metaKey, shiftKey } = /** @type {MouseEvent} */ (event);
  if (ctrlKey || metaKey || shiftKey) return;
  event.preventDefault();
  show(dataset.monster);
});

/**
 * @param {Element} plot
 * @param {Event} event
 */
function dotAt(plot, event) {
  const { clientX, clientY } = /** @type {MouseEvent} */ (event);
  const at = new DOMPoint(clientX, clientY).matrixTransform(
    /** @type {SVGSVGElement} */ (plot).getScreenCTM()?.inverse(),
  );
  /** @type {[number, number, string][]} */
  const dots = JSON.parse(plot.getAttribute("data-dots") ?? "[]");
  const near = dots.map(([x, y, name]) => ({ x, y, name, distance: Math.hypot(x - at.x, y - at.y) }));
  return near.filter(({ distance }) => distance < REACH).sort((a, b) => a.distance - b.distance)[0];
}

on("pointermove", "[data-dots]", (plot, event) => {
  const dot = dotAt(plot, event);
  if (!dot) return element("pointed").replaceChildren();
  const [ring, label] = ["circle", "text"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  if (!(ring && label)) return;
  setAttributes(ring, { class: "ring", cx: dot.x, cy: dot.y, r: 5 });
  setAttributes(label, { class: dot.x > 240 ? "named end" : "named", x: dot.x, y: dot.y + (dot.y < 30 ? 20 : -10) });
  label.textContent = dot.name;
  element("pointed").replaceChildren(ring, label);
});
on("pointerout", "[data-dots]", () => element("pointed").replaceChildren());
on("click", "[data-dots]", (plot, event) => show(dotAt(plot, event)?.name));

// Typing can begin before this script has loaded.
const words = /** @type {HTMLInputElement} */ (element("search").querySelector("input"));
if (words.value !== words.defaultValue) look({ q: words.value.trim() });
