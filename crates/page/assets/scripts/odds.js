// Fetches the odds of the floor ahead, which the server has to play first.

import { all, make, on } from "./dom.js";
import { request } from "./requests.js";

/** Fills each place for odds that is new to the page. */
export function showOdds() {
  for (const place of all("[data-odds]:not([aria-busy])")) fill(place, place.dataset.odds ?? "");
}

/**
 * @param {HTMLElement} place
 * @param {string} address
 */
async function fill(place, address) {
  place.ariaBusy = "true";
  place.dataset.asked = address;
  const { answer } = await request(`GET ${address}`);
  if (place.dataset.asked !== address) return;
  if (answer) place.innerHTML = answer;
  else place.replaceChildren(make("p", "muted", "The odds could not be found."));
  place.ariaBusy = "false";
}

/** @param {Element} within */
const placeIn = (within) => all(".odds", within.closest("form") ?? within)[0];

on("click", "[data-odds-of-form]", (button) => {
  const query = new URLSearchParams();
  for (const [name, value] of new FormData(button.closest("form") ?? undefined)) {
    if (String(value).trim()) query.set(name, name === "evening" ? "true" : String(value));
  }
  const place = placeIn(button);
  place?.replaceChildren(make("p", "muted", "Playing that delve, to find the odds…"));
  if (place) fill(place, `${button.dataset.oddsOfForm}?${query}`);
});

// Odds that were found for other answers would mislead.
on("input", "[data-form=descent]", (form) => {
  const place = placeIn(form);
  place?.replaceChildren();
  delete place?.dataset.asked;
});
