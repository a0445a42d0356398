// The log only grows, so that a screen reader reads each line once.

import { all, element, make } from "./dom.js";

const MOST_LINES = 600;
const TICKER_LINES = 3;
const log = element("log");

/**
 * @param {import("./server.js").Update} update
 * @param {boolean} isNews
 */
export function extendLog({ log: markup, reset_log: isReset }, isNews) {
  if (!markup && !isReset) return;
  const isReading = log.scrollHeight - log.scrollTop - log.clientHeight > log.clientHeight / 2;
  // What is only being redrawn is not read out.
  log.ariaLive = isReset ? "off" : "polite";
  if (isReset) log.replaceChildren();
  for (const line of all(".fresh", log)) line.classList.remove("fresh");
  const known = log.childElementCount;
  log.insertAdjacentHTML("beforeend", markup);

  const fresh = isNews && !isReset ? [...log.children].slice(known) : [];
  for (const line of fresh) line.classList.add("fresh");
  const told = fresh.filter((line) => !line.matches(".minor, .heading")).slice(-TICKER_LINES);
  element("ticker").replaceChildren(...told.map((line) => make("p", "", (line.firstElementChild ?? line).textContent)));

  while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
  if (isReset || !isReading) log.scrollTop = log.scrollHeight;
}

log.scrollTop = log.scrollHeight;

log.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const lines = all("summary", log);
  const place = lines.indexOf(/** @type {HTMLElement} */ (event.target));
  (place < 0 ? lines.at(-1) : lines[place + step])?.focus();
});
