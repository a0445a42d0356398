// Asks for the coach's advice and for the review of a fight.

import { stopAiming } from "./aim.js";
import { closeDialog, showInDialog } from "./dialogs.js";
import { all, element, make, on, parse } from "./dom.js";
import { drawOnMap, stopPointing } from "./preview.js";
import { fetchFragment, tryAgain } from "./server.js";

const { body } = document;
const panel = element("coach");
/** Counts the times that advice has been asked for or closed, so that a late answer is dropped. */
let asked = 0;

export function closeAdvice() {
  if (panel.hidden) return;
  asked++;
  const hadFocus = panel.contains(document.activeElement);
  panel.replaceChildren();
  panel.hidden = true;
  drawOnMap(null);
  if (hadFocus) (all("[data-coach]")[0] ?? element("dock")).focus({ preventScroll: true });
}

on("click", "[data-coach]", async () => {
  const own = ++asked;
  stopAiming();
  stopPointing();
  panel.replaceChildren(make("p", "muted", "The coach is playing the fight out…"));
  panel.hidden = false;
  panel.focus({ preventScroll: true });
  const markup = await fetchFragment(`/play/${body.dataset.campaign}/coach`);
  if (own !== asked) return;
  if (markup === null) return closeAdvice();
  panel.innerHTML = markup;
  draw(all("[data-drawing]", panel)[0]);
});

on("click", "[data-dismiss-coach]", closeAdvice);
document.addEventListener("keydown", ({ key }) => key === "Escape" && !all("dialog[open]")[0] && closeAdvice());

/** @param {HTMLElement | undefined} option */
function draw(option) {
  for (const other of all("[data-drawing]", panel)) other.classList.toggle("drawn", other === option);
  if (option) drawOnMap({ ...JSON.parse(option.dataset.drawing ?? ""), order: null });
}

on("pointerover", "[data-drawing]", draw);
on("focusin", "[data-drawing]", draw);

on("click", "[data-review]", async () => {
  const waiting = make("p", "muted", "The coach is going back over each turn…");
  showInDialog(make("h2", "", "One moment"), waiting);
  const markup = await fetchFragment(`/play/${body.dataset.campaign}/review`);
  if (markup !== null && waiting.checkVisibility()) showInDialog(parse(markup));
});

on("click", "[data-retry]", async ({ dataset }) => {
  if (await tryAgain(Number(dataset.retry))) closeDialog();
});
