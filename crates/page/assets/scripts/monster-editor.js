// Has the stat block and its damage a round follow what is typed.

import { element } from "./dom.js";
import "./prepare.js";
import { fieldsOf } from "./prepare-forms.js";
import { flag, unflag } from "./prepare-notices.js";
import { fill } from "./prepare-places.js";
import { latest } from "./requests.js";

/** Half-typed dice are no mistake, so a refusal waits this long for the next key. */
const PATIENCE_MS = 600;

const form = element("monster");
const ask = latest();
let complaint = 0;

async function sketch() {
  clearTimeout(complaint);
  for (const id of ["dpr", "sketch"]) element(id).ariaBusy = "true";
  const query = new URLSearchParams({ ruleset: document.body.dataset.ruleset ?? "" });
  const reply = await ask(`POST /prepare/sketch?${query}`, {
    based_on: form.dataset.basedOn,
    changes: fieldsOf(form).changes,
  });
  if (reply?.problem) complaint = setTimeout(flag, PATIENCE_MS, form, reply.problem);
  if (!reply?.answer) return;
  unflag(form);
  fill(reply.answer);
}

form.addEventListener("input", sketch);
sketch();
