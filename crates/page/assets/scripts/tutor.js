// A learner's first-time notes, and the questions that come before a move is shown.

import { all, element, make, on, parse } from "./dom.js";
import { reasonIn, request } from "./requests.js";
import { holdUpdatesFor, refuse } from "./server.js";

const { body } = document;
const narrow = matchMedia("(width < 62rem)");
const card = Object.assign(make("aside", "", ""), {
  id: "note",
  ariaLabel: "A new rule",
  ariaLive: "polite",
  hidden: true,
});
/** The notes that have yet to be read, by concept. The first is the one on the card. */
const notes = /** @type {Map<string, HTMLElement>} */ (new Map());
/** An answer that was on its way as a note was read may still hold it. */
const read = new Set();
const wants = { notes: false, work_it_out: false };

/** @param {string} query */
async function fetchTuition(query) {
  const { answer = "" } = await request(`GET /play/${body.dataset.campaign}/tutor?${query}`);
  const tuition = parse(answer);
  const { notes, workItOut } = all("[data-notes]", tuition)[0]?.dataset ?? {};
  if (notes) Object.assign(wants, { notes: notes === "true", work_it_out: workItOut === "true" });
  return tuition;
}

/**
 * @param {string} address
 * @param {object} fields
 */
async function post(address, fields) {
  const { answer, problem } = await request(`POST ${address}`, fields);
  if (problem) refuse(reasonIn(problem));
  return answer;
}

/** @param {Record<string, string | boolean>} change */
async function choose(change) {
  Object.assign(wants, change);
  if (!wants.notes) notes.clear();
  showNote();
  await post("/api/learner", change);
}

/**
 * The note on the card stays. The new ones come next, while their numbers are still in sight.
 * @param {ParentNode} tuition
 */
function addNotes(tuition) {
  const waiting = [...notes.values()];
  notes.clear();
  for (const note of [...waiting.slice(0, 1), ...all(".rule-note", tuition), ...waiting.slice(1)]) {
    const { concept = "" } = note.dataset;
    if (wants.notes && !notes.has(concept) && !read.has(concept)) notes.set(concept, note);
  }
  showNote();
}

function showNote() {
  const [first] = notes.values();
  const log = element("log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 2;
  if (first !== card.firstElementChild) card.replaceChildren(...(first ? [first] : []));
  card.hidden = !first;
  for (const more of all(".more-notes", card)) more.hidden = notes.size < 2;
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

on("click", "[data-note-read]", () => {
  const [concept = ""] = notes.keys();
  notes.delete(concept);
  read.add(concept);
  showNote();
  (all("[data-note-read]", card)[0] ?? element("dock")).focus({ preventScroll: true });
  post("/api/learner/notes", { concept, ruleset: document.body.dataset.ruleset });
});

on("click", "[data-notes-off]", () => {
  element("dock").focus({ preventScroll: true });
  choose({ notes: false });
});

on("change", "[data-aids] input", (input) => {
  const { name, type, checked, value } = /** @type {HTMLInputElement} */ (input);
  choose({ [name]: type === "checkbox" ? checked : value });
});
on("submit", "[data-aids]", (_, event) => event.preventDefault());

/**
 * Asks one question after another, until they run out or the learner has had enough.
 * @param {HTMLElement[]} questions
 */
function ask(questions) {
  const dialog = Object.assign(document.createElement("dialog"), { id: "quiz" });
  dialog.setAttribute("aria-labelledby", "quiz-title");
  dialog.setAttribute("aria-describedby", "quiz-question");
  const next = () => {
    const question = questions.shift();
    if (!question) return dialog.close();
    dialog.replaceChildren(question);
    all(".answers :is(input, button)", question)[0]?.focus();
  };
  dialog.addEventListener("click", ({ target }) => {
    const step = target instanceof HTMLElement ? target.dataset.quiz : undefined;
    if (step === "off") choose({ work_it_out: false });
    if (step === "next") next();
    else if (step) dialog.close();
  });
  body.append(dialog);
  dialog.showModal();
  next();
  return new Promise((resolve) => dialog.addEventListener("close", resolve)).then(() => dialog.remove());
}

on("submit", ".quiz", async (form, event) => {
  event.preventDefault();
  const { submitter } = /** @type {SubmitEvent} */ (event);
  const answer = new FormData(/** @type {HTMLFormElement} */ (form), submitter).get("answer");
  submitter?.classList.add("given");
  for (const answers of form.querySelectorAll("fieldset")) answers.disabled = true;
  const question = { revision: Number(form.dataset.revision), number: Number(form.dataset.number) };
  const marking = await post(`/api/campaigns/${body.dataset.campaign}/answers`, { ...question, answer });
  if (!marking) return form.closest("dialog")?.close();
  const verdict = marking.is_right ? "That is right." : `Not quite. The answer is ${marking.answer}.`;
  all(".marking", form)[0]?.append(
    make("p", marking.is_right ? "right" : "wrong", verdict),
    make("p", "", marking.explanation),
  );
  for (const button of all("[data-quiz=next]", form)) {
    button.hidden = false;
    button.focus();
  }
});

const isPlaying = !body.matches(".map-only");
// On a phone the log is far below, so the note goes by the choices.
const placeCard = () => element(narrow.matches ? "dock" : "log").before(card);
narrow.addEventListener("change", placeCard);
placeCard();
const known = isPlaying ? fetchTuition("").then(addNotes) : undefined;

/**
 * Settles once an update may be shown. Only questions hold it up.
 * @param {import("./server.js").Update} update
 * @param {number} since the revision that is on the screen
 */
async function beforeShowing({ revision, log, reset_log: isReset }, since) {
  if (!isPlaying || revision === since || (!log && !isReset)) return;
  await known;
  if (!wants.notes && !wants.work_it_out) return;
  const tuition = fetchTuition(`since=${since}&until=${revision}`);
  const questions = wants.work_it_out ? all(".quiz", await tuition) : [];
  if (questions.length > 0) await ask(questions);
  tuition.then(addNotes);
}

holdUpdatesFor(beforeShowing);
