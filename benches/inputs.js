// Monsters, blueprints and parties that are made up here, so that nothing was tuned on them.

import { readFileSync } from "node:fs";

/** @param {string} path */
export const fixture = (path) =>
  readFileSync(new URL(`../crates/formats/tests/import/${path}`, import.meta.url), "utf8");

const HOUND = { text: fixture("hound/2014.txt"), record: JSON.parse(fixture("hound/5etools.json")).monster[0] };
const HOMES = ["Ash", "Bog", "Cairn", "Dune", "Fen", "Gale", "Mire", "Rime", "Salt", "Thorn", "Tomb"];
const TYPES = ["undead", "beast", "fiend", "monstrosity", "fey", "humanoid", "construct"];
const CLASSES = ["fighter", "cleric", "rogue", "wizard", "paladin", "druid", "monk", "sorcerer"];

/** Every fifth monster has these too, which makes the mix about as hard to read as a published bestiary. */
const MORE = Object.entries({
  Spellcasting:
    "The hound is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13). Cantrips (at will): " +
    "sacred flame, light 1st level (4 slots): bless, cure wounds, guiding bolt 2nd level (3 slots): hold person",
  Tail:
    "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 10 (2d6 + 3) bludgeoning damage, and the target is " +
    "grappled (escape DC 13). Until this grapple ends, the target is restrained, and it smells of the grave for a week.",
  Howl:
    "Each creature of the hound's choice within 60 feet must succeed on a DC 13 Wisdom saving throw or be frightened for " +
    "1 minute. A creature can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success.",
});

/**
 * @template T
 * @param {number} count
 * @param {(number: number) => T} make
 */
const many = (count, make) => Array.from({ length: count }, (_, number) => make(number));

/**
 * @template T
 * @param {T[]} options
 * @param {number} number
 */
export const inTurn = (options, number) => /** @type {T} */ (options[number % options.length]);

/** @param {number} number */
export const nameOf = (number) => `${inTurn(HOMES, number)} Hound ${number}`;

/** @param {number} number */
function figuresOf(number) {
  const [hitDice, biteDice] = [1 + (number % 29), 1 + (Math.floor((number % 29) / 8) + (number % 3))];
  return {
    name: nameOf(number),
    type: inTurn(TYPES, number),
    hp: { average: Math.floor(7.5 * hitDice), formula: `${hitDice}d8 + ${3 * hitDice}` },
    bite: { average: Math.floor(4.5 * biteDice) + 3, formula: `${biteDice}d8 + 3` },
    more: number % 5 === 0 ? MORE : [],
  };
}

/** @param {number} number */
export function statBlock(number) {
  const { name, type, hp, bite, more } = figuresOf(number);
  const block = HOUND.text
    .replace("Barrow Hound", name)
    .replace("undead", type)
    .replace("45 (6d8 + 18)", `${hp.average} (${hp.formula})`)
    .replace("7 (1d8 + 3)", `${bite.average} (${bite.formula})`);
  return block + more.map(([title, text]) => `${title}. ${text}\n`).join("");
}

/** @param {number} count */
export const statBlocks = (count) => many(count, statBlock).join("");

/** @param {number} count */
export function fiveTools(count) {
  const record = (/** @type {number} */ number) => {
    const { name, type, hp, more } = figuresOf(number);
    const action = [...HOUND.record.action, ...more.map(([title, text]) => ({ name: title, entries: [text] }))];
    return { ...HOUND.record, name, type, hp, action };
  };
  return JSON.stringify({ monster: many(count, record) }, null, 2);
}

/** @param {number} count */
export const spreadsheet = (count) =>
  `name,hp,ac,dpr\n${many(count, (number) => `${nameOf(number)},${5 + (number % 200)},14,${3 + (number % 60)}\n`).join("")}`;

/** The classic four come first. @param {number} size @param {number} level */
export const party = (size, level) => many(size, (place) => `${inTurn(CLASSES, place)} ${level}`).join(", ");

/**
 * Each room leads back to one of the three before it, and every tenth closes a loop.
 * @param {string} name
 * @param {number} rooms
 * @param {number} fights They are spread evenly, with one in the last room.
 */
export function blueprint(name, rooms, fights) {
  const room = (/** @type {number} */ id) => ({
    id: `r${id}`,
    description: `The walls of room ${id} are wet.`,
    exits: [id - 1 - (id % 3), ...(id % 10 === 9 ? [id - 5] : [])]
      .map((other) => Math.max(other, 0))
      .filter((other) => other !== id)
      .map((other) => `r${other}`),
    ...((id + 1) % (rooms / fights) === 0 && {
      encounter_slot: { difficulty: inTurn(["easy", "medium", "easy"], id), tags: [inTurn(TYPES.slice(0, 3), id)] },
    }),
  });
  return { name, rooms: many(rooms, room) };
}
