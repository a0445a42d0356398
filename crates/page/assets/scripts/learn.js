// The pages of Learn. Their buttons work as Prepare's do; this adds the edition, a lesson's file, and printing.

import { element, on } from "./dom.js";
import { announce, flag, unflag } from "./prepare-notices.js";
import { redraw } from "./prepare-places.js";
import { request } from "./requests.js";
import "./prepare.js";

on("click", "[data-print]", () => print());

on("change", "#edition input", async (control) => {
  const { problem } = await request("POST /api/learner", { ruleset: control.getAttribute("value") });
  if (problem) return void flag(element("edition"), problem);
  // The glossary changes too, which redrawing the page would leave as it is.
  location.reload();
});

on("change", "#own-lesson input", async (control) => {
  const input = /** @type {HTMLInputElement} */ (control);
  const file = input.files?.[0];
  if (!file) return;
  const { answer, problem } = await request(`POST /api/lessons?file=${encodeURIComponent(file.name)}`, file);
  // The same file can then be chosen again, once it is mended.
  input.value = "";
  if (problem) return void flag(element("own-lesson"), { ...problem, field: "file" });
  unflag(element("own-lesson"));
  await redraw();
  announce(`Added ${answer.title}.`);
});
