// The Import screen: gathers files and pasted text, shows what the server makes of them, and saves that.

import { all, element, make, on, setAttributes } from "./dom.js";
import "./prepare.js";
import { announce, announceOnNextPage } from "./prepare-notices.js";
import { live } from "./prepare-places.js";
import { reasonIn, request } from "./requests.js";

const MOST_BYTES = 128 << 20;
const TYPING_PAUSE_MS = 250;

const pasted = /** @type {HTMLTextAreaElement} */ (element("pasted"));
const replace = /** @type {HTMLInputElement} */ (element("replace"));
const joining = /** @type {HTMLInputElement} */ (element("joining"));
const preview = element("preview");
const fill = live(preview);

/** @type {Map<string, {name: string, base64: string}>} */
const files = new Map();
let pause = 0;

function asked() {
  const text = pasted.value.trim() ? [{ name: "Pasted text", text: pasted.value }] : [];
  const { ruleset } = document.body.dataset;
  return { files: [...files.values(), ...text], replace_built_in: replace.checked, campaign: joining.value, ruleset };
}

async function show() {
  clearTimeout(pause);
  element("chosen").replaceChildren(...[...files.keys()].map(chip));
  const reply = await fill(`POST /prepare/import/preview${location.search}`, asked());
  if (reply) preview.firstElementChild?.scrollIntoView({ block: "nearest" });
}

/** @param {string} name */
function chip(name) {
  const item = make("li", "", name);
  const attributes = { type: "button", "data-remove": name, "aria-label": `Remove ${name}` };
  setAttributes(item.appendChild(make("button", "tool", "×")), attributes);
  return item;
}

/**
 * The server works out the encoding, so it is sent the bytes.
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** @param {File[]} chosen */
async function add(chosen) {
  for (const file of chosen) {
    const held = [...files.values()].reduce((bytes, { base64 }) => bytes + base64.length * 0.75, 0);
    const base64 = held + file.size > MOST_BYTES ? null : await base64Of(file).catch(() => undefined);
    if (base64 === null) announce(`${file.name} is too large. Import at most ${MOST_BYTES >> 20} MiB at a time.`);
    else if (base64 === undefined) announce(`${file.name} cannot be read. If it is a folder, choose the files in it.`);
    else files.set(file.name, { name: file.name, base64 });
  }
  await show();
}

on("change", "#files", (field) => {
  const input = /** @type {HTMLInputElement} */ (field);
  add([...(input.files ?? [])]);
  input.value = "";
});
on("click", "[data-remove]", ({ dataset }) => {
  files.delete(dataset.remove ?? "");
  element("files").focus();
  show();
});
on("change", "#replace", show);
on("input", "#pasted, #joining", () => {
  preview.ariaBusy = "true";
  clearTimeout(pause);
  pause = setTimeout(show, TYPING_PAUSE_MS);
});

// A file that missed its mark would otherwise take the page's place.
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    const { dataTransfer } = /** @type {DragEvent} */ (event);
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    element("drop").classList.toggle("hovered", type === "dragover");
    if (type === "drop") add([...dataTransfer.files]);
  });
}

on("click", "#save", async (button) => {
  if (preview.ariaBusy === "true") return;
  preview.ariaBusy = "true";
  const skip = all("#arrivals :enabled[type=checkbox]:not(:checked)").map((box) => box.getAttribute("value"));
  const { answer, problem } = await request("POST /api/imports", { ...asked(), skip });
  preview.ariaBusy = "false";
  if (problem) return announce(reasonIn(problem));
  announceOnNextPage(answer.summary.join(" ") || "Nothing was imported.");
  const [blueprint, another] = answer.blueprints;
  const isOneMap = blueprint && !another && button.dataset.next === "/prepare/dungeons" && !answer.campaigns.length;
  const next = new URL(isOneMap ? `/prepare/blueprints/${blueprint.id}` : (button.dataset.next ?? ""), location.href);
  const campaign = answer.joined?.id ?? document.body.dataset.campaign;
  if (campaign && !answer.campaigns.length) next.searchParams.set("campaign", campaign);
  location.assign(next);
});

// The browser may have put back what was typed before a reload.
if (pasted.value) show();
