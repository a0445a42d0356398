// The form for a new level or for preparing spells. The server says what each answer leads to.

import { closeDialog } from "./dialogs.js";
import { all, on, parse } from "./dom.js";
import { latest, reasonIn } from "./requests.js";
import { give } from "./server.js";

const ask = latest();

/** @param {HTMLElement[]} questions */
function answersTo(questions) {
  const picks = (/** @type {HTMLElement} */ question) =>
    all("input:checked", question).map((input) => input.getAttribute("value"));
  return Object.fromEntries(questions.map((question) => [question.dataset.question, picks(question)]));
}

on("change", "[data-interview]", async (form, { target }) => {
  const questions = all("[data-question]", form);
  const place = questions.findIndex((question) => target instanceof Node && question.contains(target));
  const changed = questions[place];
  if (!changed) return;
  for (const tally of all(".tally", changed)) tally.textContent = String(all("input:checked", changed).length);
  // The questions after it are asked afresh, if it can change them.
  const isLevel = form.dataset.topic === "level_up";
  const answers = answersTo(isLevel ? questions.slice(0, place + 1) : questions);
  const outcome = await ask(`POST ${form.dataset.interview}`, answers);
  if (!outcome) return;
  const reply = outcome.answer ?? { refusal: outcome.problem };
  for (const notice of all(".notice", form)) {
    Object.assign(notice, { hidden: !reply.refusal, textContent: reply.refusal ? reasonIn(reply.refusal) : "" });
  }
  if (reply.refusal) return;
  const fresh = parse(reply.form);
  const asked = all("[data-question]", fresh);
  changed.querySelector("summary span")?.replaceWith(asked[place]?.querySelector("summary span") ?? "");
  form.querySelector(".gains")?.replaceWith(...all(".gains", fresh));
  if (!isLevel) return;
  for (const later of questions.slice(place + 1)) later.remove();
  changed.after(...asked.slice(place + 1));
});

on("submit", "[data-interview]", async (form, event) => {
  event.preventDefault();
  const { topic = "", hero } = form.dataset;
  for (const notice of all(".notice", form)) notice.hidden = true;
  if (await give({ order: topic, hero: Number(hero), answers: answersTo(all("[data-question]", form)) })) closeDialog();
});
