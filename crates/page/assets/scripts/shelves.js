// A long menu shows one shelf at a time, or whatever fits the words that are typed.

import { all, on } from "./dom.js";

const inFront = () => all("#choices .front > .offer");

/** The buttons in sight, in the order that they are numbered. */
export const numbered = () => inFront().filter((button) => button.offsetParent);

export const findBox = () => /** @type {HTMLInputElement | undefined} */ (all("#find")[0]);

/** @param {string | undefined} shelf */
function showShelf(shelf) {
  for (const button of inFront()) {
    const { shelves } = button.dataset;
    button.hidden = Boolean(shelves) && !shelves?.split(",").includes(shelf ?? "");
  }
  for (const tab of all("[data-shelf]")) tab.ariaPressed = String(tab.dataset.shelf === shelf);
}

/** @param {string} typed */
function find(typed) {
  const words = typed.toLowerCase().split(" ").filter(Boolean);
  const fits = (/** @type {HTMLElement} */ { textContent, dataset }) =>
    words.every((word) => `${textContent} ${dataset.ways ?? ""}`.toLowerCase().includes(word));
  showShelf(words.length ? undefined : all("[data-shelf]")[0]?.dataset.shelf);
  if (words.length) for (const button of inFront()) button.hidden = !fits(button);
  // What is folded away is found too, with the reason if it cannot be used.
  for (const fold of document.querySelectorAll("#choices details")) {
    const entries = all(".offer, dl > div", fold);
    for (const entry of entries) entry.hidden = !fits(entry);
    // Without its key, it does not stay open for the next turn.
    fold.removeAttribute("data-key");
    fold.toggleAttribute("open", words.length > 0 && entries.some(fits));
  }
}

on("click", "[data-shelf]", ({ dataset }) => {
  const box = findBox();
  if (box?.value) {
    box.value = "";
    find("");
  }
  showShelf(dataset.shelf);
});

on("input", "#find", () => find(findBox()?.value ?? ""));

on("keydown", "#find", (box, event) => {
  const { key } = /** @type {KeyboardEvent} */ (event);
  if (key === "Escape") box.blur();
  if (key !== "Enter") return;
  // The key would otherwise press whatever takes the focus next.
  event.preventDefault();
  all("#choices .options .offer")
    .find((button) => button.checkVisibility())
    ?.click();
});
