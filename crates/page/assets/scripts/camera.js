// Which part of the map is in the window. Places are in squares, and the scale is in pixels a square.

import { element, tokens } from "./dom.js";

/** @typedef {import("./dom.js").Spot} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

const SCALES = { least: 8, comfortable: 44, smallestForFights: 30, most: 110 };
/** Room for the order of turns, which lies over the top of the map. */
const HEADROOM = 44;

const viewport = element("viewport");
const world = element("world");
/** A lesson's map is small, and its task may be anywhere on it. */
const isLesson = document.body.matches(".in-lesson");
const centre = { x: 0, y: 0 };
let scale = SCALES.comfortable;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** The size of the floor, which is nothing in town. */
function extent() {
  const { width = 0, height = 0 } = element("terrain").querySelector("svg")?.viewBox.baseVal ?? {};
  return { width, height };
}

function draw(glides = false) {
  const { width, height } = extent();
  centre.x = clamp(centre.x, 0, width);
  centre.y = clamp(centre.y, 0, height);
  const left = Math.round(viewport.clientWidth / 2 - centre.x * scale);
  const top = Math.round((viewport.clientHeight + HEADROOM) / 2 - centre.y * scale);
  world.classList.toggle("gliding", glides);
  Object.assign(world.style, {
    width: `${width * scale}px`,
    height: `${height * scale}px`,
    transform: `translate(${left}px, ${top}px)`,
  });
  for (const id of ["underlay", "overlay"]) element(id).setAttribute("viewBox", `0 0 ${width} ${height}`);
}

/**
 * The square under a point of the screen, if it is on the map.
 * @param {{clientX: number, clientY: number}} point
 */
export function spotAt({ clientX, clientY }) {
  const { left, top } = world.getBoundingClientRect();
  const [x, y] = [Math.floor((clientX - left) / scale), Math.floor((clientY - top) / scale)];
  return isOnMap({ x, y }) ? { x, y } : null;
}

/** @param {Spot} spot */
export function isOnMap({ x, y }) {
  const { width, height } = extent();
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** @type {(right: number, down: number) => void} */
export function pan(right, down) {
  centre.x -= right / scale;
  centre.y -= down / scale;
  draw();
}

/**
 * @param {number} factor
 * @param {{clientX: number, clientY: number}} [about] the point that stays still
 */
export function zoom(factor, about) {
  const next = clamp(scale * factor, SCALES.least, SCALES.most);
  if (about) {
    const { left, top, width, height } = viewport.getBoundingClientRect();
    centre.x += (about.clientX - left - width / 2) * (1 / scale - 1 / next);
    centre.y += (about.clientY - top - (height + HEADROOM) / 2) * (1 / scale - 1 / next);
  }
  scale = next;
  draw();
}

/**
 * @param {Box} box
 * @param {number} least
 * @param {number} most
 */
function frame({ x, y, width, height }, least, most) {
  const fit = Math.min(viewport.clientWidth / (width + 2), (viewport.clientHeight - HEADROOM) / (height + 2));
  scale = Math.floor(clamp(fit, least, most));
  Object.assign(centre, { x: x + width / 2, y: y + height / 2 });
  draw();
}

export function showAll(most = SCALES.comfortable) {
  const floor = element("terrain").querySelector(".floor");
  if (floor instanceof SVGGraphicsElement) frame(floor.getBBox(), SCALES.least, most);
}

/** @param {import("./dom.js").Token[]} shown */
function boxAround(shown) {
  const [x, y] = [Math.min(...shown.map((it) => it.x)), Math.min(...shown.map((it) => it.y))];
  const width = Math.max(...shown.map((it) => it.x + it.size)) - x;
  const height = Math.max(...shown.map((it) => it.y + it.size)) - y;
  return { x, y, width, height };
}

/** Frames the party, and in a fight as many of its foes as fit. */
export function showAction() {
  const shown = tokens();
  if (shown.length === 0) return draw();
  if (isLesson) return showAll(viewport.clientHeight / 8);

  // A big screen has room for more than the comfortable scale.
  const most = Math.max(SCALES.comfortable, viewport.clientHeight / (shown.length > 1 ? 11 : 17));
  frame(boxAround(shown), SCALES.smallestForFights, shown.length > 1 ? most : most * 0.8);
  followAction(false);
}

/** Keeps everyone in the window if they fit, and in any case whoever is acting. */
export function followAction(glides = true) {
  if (isLesson) return;
  const shown = tokens();
  const { width, height } = boxAround(shown);
  const everyoneFits =
    (width + 1) * scale <= viewport.clientWidth && (height + 1) * scale <= viewport.clientHeight - HEADROOM;
  for (const token of shown) if (everyoneFits) edgeToward(token, token.size);
  const active = shown.find((token) => token.isActive);
  if (active) edgeToward(active, active.id === "party" ? 5 : 1.5);
  draw(glides);
}

/** @param {Spot} spot */
export function reveal(spot) {
  edgeToward(spot, 1.5);
  draw();
}

/**
 * Moves as little as will put some squares between a spot and the window's edge.
 * @param {Spot} spot
 * @param {number} margin
 */
function edgeToward({ x, y }, margin) {
  const slack = (/** @type {number} */ pixels) => Math.max(pixels / scale / 2 - margin, 0);
  const [across, down] = [slack(viewport.clientWidth), slack(viewport.clientHeight - HEADROOM)];
  centre.x = clamp(centre.x, x + 0.5 - across, x + 0.5 + across);
  centre.y = clamp(centre.y, y + 0.5 - down, y + 0.5 + down);
}

new ResizeObserver(() => draw()).observe(viewport);
