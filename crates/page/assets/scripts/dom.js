// Finding and making elements.

/** @typedef {{x: number, y: number}} Spot */

/**
 * An element that the page's frame always has.
 * @param {string} id
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);
}

/**
 * Listens for an event on whatever matches a selector, now or after a region is swapped.
 * @param {string} type
 * @param {string} selector
 * @param {(match: HTMLElement, event: Event) => void} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const match = event.target instanceof Element ? event.target.closest(selector) : null;
    if (match && match.ariaDisabled !== "true") handle(/** @type {HTMLElement} */ (match), event);
  });
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} text
 */
export function make(tag, className, text) {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/**
 * @param {Element} target
 * @param {Record<string, string | number>} attributes
 */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
}

/** @param {string} markup */
export const parse = (markup) => Object.assign(document.createElement("template"), { innerHTML: markup }).content;

/** @param {Element} template */
export function copyOf(template) {
  return /** @type {HTMLTemplateElement} */ (template).content.cloneNode(true);
}

/** The tokens on the map, with the fallen first. */
export function tokens() {
  return all("#tokens .token").map((node) => ({
    node,
    id: node.dataset.token ?? "",
    x: Number(node.dataset.x),
    y: Number(node.dataset.y),
    size: Number(node.dataset.size),
    health: Number(node.dataset.health ?? 0),
    isActive: node.matches(".active"),
    isFoe: node.matches(".foe:not(.down)"),
  }));
}

/** @typedef {ReturnType<typeof tokens>[number]} Token */

/** @param {Spot} spot */
export function tokenAt({ x, y }) {
  return tokens().findLast((it) => x >= it.x && x < it.x + it.size && y >= it.y && y < it.y + it.size);
}
