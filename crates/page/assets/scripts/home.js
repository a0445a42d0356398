// Writes the party form's counts as the list that the server reads.

import { element } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (element("party-form"));
const level = /** @type {HTMLInputElement} */ (element("level"));
const counts = [...form.querySelectorAll("input")].filter((input) => input.dataset.count);

const party = () =>
  counts
    .filter((input) => input.valueAsNumber > 0)
    .map((input) => `${input.value} ${input.dataset.count} ${level.value}`)
    .join(", ");

form.addEventListener("input", () => counts[0]?.setCustomValidity(party() ? "" : "Take at least one hero."));
form.addEventListener("formdata", ({ formData }) => formData.set("party", party()));
