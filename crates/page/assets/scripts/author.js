// The Author screen: asks a model or carries a chat's answer, shows the draft, and saves it.

import { element, on } from "./dom.js";
import "./prepare.js";
import { fieldsOf } from "./prepare-forms.js";
import { announce, announceOnNextPage, flag, unflag } from "./prepare-notices.js";
import { fill } from "./prepare-places.js";
import { reasonIn, request, watch } from "./requests.js";

const REMEMBERED = "author-writer";
/** A slow local model needs long, and there is a button to call it off. */
const TIMEOUT_SECONDS = 1800;

/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (element(id));
const provider = () => /** @type {HTMLSelectElement} */ (element("provider"));
const commission = () => fieldsOf(element("commission"));

/** @type {AbortController | undefined} */
let working;
/** What saves the draft that is shown, whatever has been typed since. */
let drafted = {};

function showWriter() {
  const { value, dataset } = /** @type {HTMLOptionElement} */ (provider().selectedOptions[0]);
  for (const [id, isShown] of Object.entries({
    endpoint: value === "server",
    model: value === "server" || dataset.usual,
  })) {
    control(id).disabled = !isShown;
    control(id).closest("label")?.toggleAttribute("hidden", !isShown);
  }
  control("endpoint").required = true;
  control("model").placeholder = dataset.usual ?? "As the server names it";
  element("about-writer").textContent = dataset.about ?? "";
  element("write").lastElementChild?.replaceChildren(value === "chat" ? "Make the prompt" : "Write it");
  if (value !== "chat") element("relay").hidden = true;
}

function chosenModel() {
  const [{ value }, name] = [provider(), control("model").value.trim()];
  if (value === "standing") return {};
  return value === "server" ? { endpoint: control("endpoint").value, model: name } : { model: `${value}:${name}` };
}

/** @param {AbortController | undefined} now */
function setWorking(now) {
  working = now;
  element("cancel").hidden = element("writing").hidden = !now;
  element("write").ariaDisabled = element("draft").ariaBusy = String(Boolean(now));
  element("step").textContent = "";
}

/**
 * @param {HTMLElement} form where a refusal is shown
 * @param {object} writer a model, or an answer
 */
async function draft(form, writer) {
  if (working) return;
  const [asked, own] = [commission(), new AbortController()];
  setWorking(own);
  const tell = (/** @type {string} */ step) => element("step").replaceChildren(`${step}…`);
  const { answer, problem } = await watch("POST /prepare/author/draft", { ...asked, ...writer }, tell, own.signal);
  setWorking(undefined);
  if (own.signal.aborted) return element("step").replaceChildren("Called off. Nothing was saved.");
  if (problem) return void flag(form, problem);
  drafted = { ...asked, answer: answer.answer, seed: answer.seed };
  fill({ draft: answer.markup });
  element("draft").scrollIntoView();
  element("draft").querySelector("h2")?.focus({ preventScroll: true });
}

async function showPrompt() {
  const { answer, problem } = await request("POST /api/author/prompt", commission());
  if (problem) return void flag(element("request"), problem);
  control("prompt-to-copy").value = answer.prompt;
  element("relay").hidden = false;
  element("copy").focus();
}

on("submit", "#commission", (_, event) => {
  event.preventDefault();
  unflag(element("request"));
  if (provider().value === "chat") showPrompt();
  else draft(element("request"), { ...chosenModel(), timeout: TIMEOUT_SECONDS });
});
on("submit", "#pasting", (form, event) => {
  event.preventDefault();
  unflag(form);
  draft(form, fieldsOf(form));
});
on("click", "#cancel", () => {
  working?.abort();
  element("write").focus();
});
on("click", "#copy", () => {
  control("prompt-to-copy").select();
  navigator.clipboard.writeText(control("prompt-to-copy").value).then(
    () => announce("The prompt is copied."),
    () => announce("The browser would not copy it. It is selected, so copy it yourself."),
  );
});
on("change", "#writer", (_, { target }) => {
  if (target === provider()) control("model").value = "";
  localStorage.setItem(REMEMBERED, JSON.stringify(["provider", "endpoint", "model"].map((id) => control(id).value)));
  showWriter();
});

on("click", "#keep", async () => {
  if (element("draft").ariaBusy === "true") return;
  element("draft").ariaBusy = "true";
  const { answer, problem } = await request("POST /api/author", drafted);
  element("draft").ariaBusy = "false";
  if (problem) return announce(reasonIn(problem));
  announceOnNextPage("Saved.");
  const next = (element("commission").dataset.next ?? "").replace("{id}", answer.id);
  location.assign(next.replaceAll("{name}", encodeURIComponent(answer.monster?.saved_as)));
});

// With no party to fit a monster to, there is no form.
if (document.getElementById("commission")) {
  const [chosen, endpoint, model] = JSON.parse(localStorage.getItem(REMEMBERED) ?? "[]");
  if ([...provider().options].some(({ value }) => value === chosen)) {
    [provider().value, control("endpoint").value, control("model").value] = [chosen, endpoint, model];
  }
  showWriter();
}
