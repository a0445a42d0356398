// Turns each form into its order. The server judges what was typed.

import { aimAtSquare } from "./aim.js";
import { closeDialog } from "./dialogs.js";
import { on } from "./dom.js";
import { give } from "./server.js";

/** @param {HTMLFormElement} form */
function read(form) {
  const data = new FormData(form);
  /** What is blank is left out of the order. */
  const text = (/** @type {string} */ name) => String(data.get(name) ?? "").trim() || undefined;
  return {
    text,
    number: (/** @type {string} */ name) => (text(name) === undefined ? undefined : Number(text(name))),
    numbers: (/** @type {string} */ name) => data.getAll(name).map(Number),
    flag: (/** @type {string} */ name) => data.has(name),
  };
}

/** @typedef {ReturnType<typeof read>} Answers */

/** @type {Record<string, (answers: Answers) => import("./server.js").Order>} */
const ORDERS = {
  say: ({ text, number }) => ({ order: "say", hero: number("hero"), text: text("text") ?? "" }),
  buy: ({ text, number }) => ({ order: "buy", hero: number("hero"), item: text("item") }),
  roll: ({ numbers }) => ({ order: "roll", faces: numbers("face") }),
  descent: ({ text, number, flag }) => ({
    order: "go_down",
    ...each(text, "dungeon", "theme", "table", "boss", "harshness"),
    rooms: number("rooms"),
    ...each(flag, "afresh", "evening"),
  }),
  improvise: (answers) => ({
    order: "improvise",
    ...each(answers.text, "name", "cost", "spends", "damage", "damage_type", "healing", "condition"),
    ...each(answers.number, "hero", "rounds", "push", "leap"),
    ...each(answers.flag, "cures", "keep"),
    roll: improvisedRoll(answers),
    targets: answers.numbers("targets"),
  }),
};

/**
 * @param {(name: string) => unknown} answer
 * @param {string[]} names
 */
const each = (answer, ...names) => Object.fromEntries(names.map((name) => [name, answer(name)]));

/** @param {Answers} answers */
function improvisedRoll({ text, number, flag }) {
  const kind = text("roll");
  const half = kind === "save" ? flag("half") : undefined;
  return kind && { kind, half, ...each(number, "bonus", "dc"), ...each(text, "skill", "ability") };
}

on("submit", "form[data-form]", async (match, event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (match);
  const order = ORDERS[form.dataset.form ?? ""]?.(read(form));
  if (!order) return;
  if (order.leap) {
    closeDialog();
    aimAtSquare((square) => ({ ...order, square }));
  } else if (await give(order)) {
    closeDialog();
    // The next roll may be asked for in the same words, and then its boxes are the same boxes.
    for (const box of document.querySelectorAll(`[data-form="${form.dataset.form}"]`)) {
      for (const input of box.querySelectorAll("input")) input.value = "";
    }
    if (order.order === "roll") askForDice();
  }
});

export function askForDice() {
  document.querySelector("form.roll")?.querySelector("input")?.focus();
}
