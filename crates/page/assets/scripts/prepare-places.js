// Fills places in the page, or all of it, with markup from the server.

import { element, make, parse } from "./dom.js";
import { morph } from "./morph.js";
import { latest, reasonIn } from "./requests.js";

/**
 * Puts markup in places, which are then current.
 * @param {Record<string, string>} parts by the ids of the places
 */
export function fill(parts) {
  for (const [id, markup] of Object.entries(parts)) {
    morph(element(id), parse(markup));
    element(id).ariaBusy = "false";
  }
}

/**
 * Makes a way to fill a place with markup from the server. From the moment of asking until the latest answer is in,
 * the place is `aria-busy`, and is greyed. A refusal is shown in place of the answer.
 * @param {HTMLElement} place
 */
export function live(place) {
  const ask = latest();
  return async (/** @type {string} */ line, /** @type {unknown} */ body = undefined) => {
    place.ariaBusy = "true";
    const reply = await ask(line, body);
    if (!reply) return null;
    if (reply.problem) place.replaceChildren(make("p", "notice", reasonIn(reply.problem)));
    else morph(place, parse(reply.answer));
    place.ariaBusy = "false";
    return reply;
  };
}

const askForPage = latest();

/** Draws the page again from what is stored. What has been typed stays. `redrawn` is then sent to the document. */
export async function redraw() {
  const reply = await askForPage(`GET ${location.pathname}${location.search}`);
  if (reply?.problem?.status) location.reload();
  if (!reply?.answer) return;
  const page = new DOMParser().parseFromString(reply.answer, "text/html");
  const hadFocus = element("workbench").contains(document.activeElement);
  for (const id of ["masthead", "workbench"]) morph(element(id), page.getElementById(id) ?? page.body);
  if (hadFocus && document.activeElement === document.body) element("workbench").focus({ preventScroll: true });
  document.title = page.title;
  document.dispatchEvent(new Event("redrawn"));
}
