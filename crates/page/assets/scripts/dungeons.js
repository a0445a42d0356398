// The screens of dungeons and blueprints.

import { all, element, on } from "./dom.js";
import "./prepare.js";
import { fieldsOf, settled } from "./prepare-forms.js";
import { announceOnNextPage, flag, unflag } from "./prepare-notices.js";
import { live, redraw } from "./prepare-places.js";
import { request, watch } from "./requests.js";

/**
 * Handles a form in place of the browser, one sending at a time. A refusal that `send` returns is flagged.
 * @param {string} id
 * @param {(form: HTMLFormElement) => Promise<import("./requests.js").Problem | void>} send
 */
function onSubmit(id, send) {
  on("submit", `#${id}`, async (form, event) => {
    event.preventDefault();
    if (form.dataset.sending) return;
    form.dataset.sending = "true";
    unflag(form);
    const problem = await send(/** @type {HTMLFormElement} */ (form));
    delete form.dataset.sending;
    if (problem) flag(form, problem)?.focus();
  });
}

onSubmit("quick", async (form) => {
  const { party, ruleset, kind, tags = [], ...asked } = fieldsOf(form);
  const isFirst = !document.body.dataset.campaign;
  if (isFirst) {
    const { answer, problem } = await request("POST /api/campaigns", { party: party ?? "", ruleset });
    if (problem) return { ...problem, field: "party" };
    document.body.dataset.campaign = answer.id;
  }
  const choosing = element("choosing");
  const bar = /** @type {HTMLProgressElement} */ (choosing.querySelector("progress"));
  [choosing.hidden, bar.value] = [false, 0.05];
  const { answer, problem } = await watch(
    `POST /api/campaigns/${document.body.dataset.campaign}/dungeons`,
    { ...asked, tags: kind ? [kind, ...tags] : tags },
    (share) => Object.assign(bar, { value: Math.max(bar.value, share) }),
  );
  if (answer) return location.assign(`/prepare/dungeons/${answer.id}`);
  choosing.hidden = true;
  // The campaign stands, so the form no longer asks for a party.
  if (isFirst) await redraw();
  return problem;
});

onSubmit("import-campaign", async (form) => {
  const { name } = fieldsOf(form);
  const address = `/api/campaigns/import?${new URLSearchParams(name ? { name } : {})}`;
  const { answer, problem } = await request(`POST ${address}`, new FormData(form).get("file"));
  if (problem) return { field: "file", ...problem };
  announceOnNextPage(answer.summary.join(" "));
  location.assign(`/prepare/dungeons?campaign=${answer.id}`);
});

/**
 * Opens a printout in a tab of its own, and then the browser's dialog. The printout has no script to do that.
 * @param {string} address
 */
function print(address) {
  const tab = open(address);
  tab?.addEventListener("load", () => tab.document.fonts.ready.then(() => tab.print()));
}

on("click", "a[data-print]", (link, event) => {
  event.preventDefault();
  print(link.getAttribute("href") ?? "");
});

onSubmit("printing", async (form) => {
  const data = new FormData(form);
  // What does not apply to the other choices is hidden.
  const chosen = (/** @type {string} */ name) =>
    [...form.querySelectorAll(`[name="${name}[]"]:checked`)]
      .filter((box) => box.checkVisibility())
      .map((box) => box.getAttribute("value"))
      .join();
  const [parts, rooms] = [chosen("parts"), chosen("battle_rooms")];
  if (!parts) return { error: "no page is chosen", fix: "choose at least one", field: "parts[]" };
  const query = { format: "html", players: String(Boolean(data.get("players"))), parts, battle_rooms: rooms };
  print(`${form.action}?${new URLSearchParams(query)}`);
});

// Choosing another room of a blueprint keeps the page, so that a change that is being saved is not lost.
on("click", "#blueprint :is(.plan, .room-list) a", async (link, event) => {
  const { ctrlKey, metaKey } = /** @type {MouseEvent} */ (event);
  if (ctrlKey || metaKey) return;
  event.preventDefault();
  await settled();
  history.replaceState(null, "", link.getAttribute("href"));
  await redraw();
  showChosenRoom();
  // The page now has the latest revision, so its fields must show what that holds.
  for (const form of document.forms) if (!form.matches(":has(.flag), :focus-within")) form.reset();
});

function showChosenRoom() {
  const [list, chosen] = [all(".room-list")[0], all(".room-list [aria-current]")[0]];
  if (list && chosen) list.scrollTop = chosen.offsetTop - list.clientHeight / 2;
}
showChosenRoom();

// The day takes a moment to play, so it is fetched apart, and again whenever the dungeon or the party changes.
const forecast = document.getElementById("forecast");
if (forecast) {
  const fill = live(element("day"));
  let shown = "";
  const follow = () => {
    if (shown !== forecast.dataset.day) fill(`GET ${forecast.dataset.day}`);
    shown = forecast.dataset.day ?? "";
  };
  document.addEventListener("redrawn", follow);
  follow();
}
