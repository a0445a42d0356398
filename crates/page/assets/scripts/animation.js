// Shows what changed on the map. The new state is drawn first, so an animation never holds up play.

import { element, setAttributes, tokens } from "./dom.js";

const MOVE = { duration: 260, easing: "ease-out" };
const FLOAT = { duration: 1300, easing: "ease-out" };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {import("./dom.js").Token[]} before */
export function animateFrom(before) {
  if (prefersStillness.matches) return;
  const after = tokens();
  for (const token of after) {
    const old = before.find(({ id }) => id === token.id);
    if (!old) {
      token.node.animate({ opacity: [0, 1] }, MOVE);
      continue;
    }
    if (old.x !== token.x || old.y !== token.y) {
      token.node.animate({ translate: [`${old.x - token.x}px ${old.y - token.y}px`, "0 0"] }, MOVE);
    }
    if (old.health !== token.health) float(token, token.health - old.health);
  }
  for (const { node } of before.filter((old) => old.isFoe && !after.some(({ id }) => id === old.id))) {
    flash(node, { opacity: [1, 0] });
  }
}

/**
 * @param {import("./dom.js").Token} token
 * @param {number} change
 */
function float({ x, y, size }, change) {
  const figure = document.createElementNS("http://www.w3.org/2000/svg", "text");
  setAttributes(figure, {
    class: change > 0 ? "healed" : "hurt",
    transform: `translate(${x + size / 2} ${y})scale(.025)`,
  });
  figure.textContent = change > 0 ? `+${change}` : `−${-change}`;
  flash(figure, { translate: ["0 .4px", "0 -.3px"], opacity: [1, 1, 1, 0] });
}

/**
 * @param {Element} node
 * @param {PropertyIndexedKeyframes} keyframes
 */
function flash(node, keyframes) {
  element("effects").append(node);
  node.animate(keyframes, FLOAT).onfinish = () => node.remove();
}

export function skipAnimations() {
  for (const animation of element("world").getAnimations({ subtree: true })) animation.finish();
}
