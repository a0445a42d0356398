// Swaps in new markup. An element with a `data-key` keeps its focus, its scroll, what was typed and whether it is open.

import { all, element } from "./dom.js";

const KEPT = ["value", "open", "scrollLeft", "scrollTop"];

/** @param {Record<string, string>} regions */
export function swap(regions) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  for (const [id, markup] of Object.entries(regions)) {
    const region = element(id);
    const keyed = () => [region, ...all("[data-key]", region)].filter((node) => node.dataset.key);
    const states = new Map(keyed().map((node) => [node.dataset.key, stateOf(node)]));
    region.innerHTML = markup;
    for (const node of keyed()) Object.assign(node, states.get(node.dataset.key));
    if (region instanceof HTMLSelectElement && region.selectedIndex < 0) region.selectedIndex = 0;
  }
  if (focused && !focused.isConnected) {
    const successor = all("[data-key]").find((node) => node.dataset.key === focused.dataset.key);
    (successor ?? element("dock")).focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} node */
function stateOf(node) {
  if (node instanceof HTMLButtonElement) return {};
  return Object.fromEntries(KEPT.map((name) => [name, Reflect.get(node, name)]).filter(([, value]) => value));
}
