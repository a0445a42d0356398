// The keyboard: a cursor on the map, and a key for each button that has a `data-hotkey`.

import { stopAiming } from "./aim.js";
import { skipAnimations } from "./animation.js";
import { isOnMap, pan, reveal } from "./camera.js";
import { all, element, tokenAt, tokens } from "./dom.js";
import { act, cursor, point, stopPointing } from "./preview.js";
import { findBox, numbered } from "./shelves.js";

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_PIXELS = 80;
const viewport = element("viewport");

/** @param {import("./dom.js").Spot | undefined} spot */
function moveCursor(spot) {
  if (!spot || !isOnMap(spot)) return;
  viewport.focus({ preventScroll: true });
  reveal(spot);
  point(spot, "Press Enter to do it.");
}

function nextFoe() {
  const foes = tokens().filter((token) => token.isFoe);
  const spot = cursor();
  const current = spot && tokenAt(spot);
  return foes[(foes.findIndex(({ id }) => id === current?.id) + 1) % foes.length];
}

viewport.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  const from = cursor() ?? tokens().find((token) => token.isActive);
  if (step && event.shiftKey) pan(-step[0] * PAN_PIXELS, -step[1] * PAN_PIXELS);
  else if (step) moveCursor(from && { x: from.x + step[0], y: from.y + step[1] });
  else if (event.key === "Enter" || event.key === " ") act();
  else return;
  event.preventDefault();
});

viewport.addEventListener("blur", stopPointing);

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key === "=" ? "+" : event.key.toLowerCase();
  if (key === "escape") {
    skipAnimations();
    stopAiming();
    stopPointing();
  } else if (key === "m") {
    viewport.focus();
  } else if (key === "n") {
    moveCursor(nextFoe());
  } else if (key === "/") {
    event.preventDefault();
    findBox()?.focus();
  } else {
    const button =
      numbered()[Number(key) - 1] ??
      all("[data-hotkey]").find((node) => node.dataset.hotkey === key && node.offsetParent);
    if (!button || (event.repeat && !button.dataset.camera)) return;
    event.preventDefault();
    button.click();
  }
});
