// Mouse and touch on the map. A mouse previews by hovering; a finger previews with one tap and acts with the next.

import { skipAnimations } from "./animation.js";
import { pan, spotAt, zoom } from "./camera.js";
import { element } from "./dom.js";
import { act, isPointedAt, point, stopPointing } from "./preview.js";

/** A press that strays further than this many pixels is a drag. */
const SLOP = 6;
const viewport = element("viewport");

/** @type {Map<number, PointerEvent>} */
const pressed = new Map();
let isDragging = false;

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

viewport.addEventListener("pointerdown", (event) => {
  pressed.set(event.pointerId, event);
  isDragging = pressed.size > 1;
  viewport.setPointerCapture(event.pointerId);
});

viewport.addEventListener("pointermove", (event) => {
  const last = pressed.get(event.pointerId);
  if (!last) return hover(event);
  isDragging ||= apart(last, event) > SLOP;
  if (!isDragging) return;
  stopPointing();
  const other = [...pressed.values()].find(({ pointerId }) => pointerId !== event.pointerId);
  if (other) zoom(apart(event, other) / Math.max(apart(last, other), 1), other);
  else pan(event.clientX - last.clientX, event.clientY - last.clientY);
  pressed.set(event.pointerId, event);
});

/** @param {PointerEvent} event */
function hover(event) {
  const spot = spotAt(event);
  if (spot) point(spot);
  else stopPointing();
}

viewport.addEventListener("pointerup", (event) => {
  if (!pressed.delete(event.pointerId) || isDragging || event.button !== 0) return;
  const spot = spotAt(event);
  skipAnimations();
  if (!spot) return stopPointing();
  if (event.pointerType === "touch" && !isPointedAt(spot)) return point(spot, "Tap again to do it.");
  point(spot);
  return act();
});

viewport.addEventListener("pointercancel", ({ pointerId }) => pressed.delete(pointerId));

viewport.addEventListener("pointerleave", ({ pointerType }) => {
  if (pointerType !== "touch") stopPointing();
});

viewport.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    stopPointing();
    zoom(1.0015 ** -event.deltaY, event);
  },
  { passive: false },
);
