// Times the npm package dnd-combat-simulator on the small or the large fight, with the baseline's figures.
// Usage: node simulator.js small|large FIGHTS
const { Attack, Combat, Combatant, Party } = require("dnd-combat-simulator");

// Hit points, Armor Class, attack bonus, attacks, then the damage: dice, sides and bonus.
const kobold = [5, 12, 4, 1, 1, 4, 2];
const wight = [45, 14, 4, 2, 1, 8, 2];
const skeleton = [13, 13, 4, 1, 1, 6, 2];
const zombie = [22, 8, 3, 1, 1, 6, 1];
const ROSTERS = {
  small: {
    heroes: [[12, 18, 5, 1, 1, 8, 5], [10, 18, 4, 1, 1, 6, 2]],
    monsters: Array(3).fill(kobold),
  },
  large: {
    heroes: [[44, 18, 7, 2, 1, 8, 6], [38, 18, 7, 1, 2, 8, 0], [38, 16, 7, 1, 4, 6, 4], [32, 15, 7, 1, 2, 10, 0]],
    monsters: [wight, wight, ...Array(5).fill(skeleton), zombie, zombie],
  },
};

const [size, count] = process.argv.slice(2);
const combat = new Combat();
for (const [side, roster] of Object.entries(ROSTERS[size])) {
  const party = new Party();
  for (const [hitPoints, armorClass, toHit, attacks, dice, sides, bonus] of roster) {
    const member = new Combatant(side, hitPoints, armorClass, 0, toHit, sides, dice, bonus);
    for (let more = 1; more < attacks; more++) member.addAttack(new Attack(sides, dice, bonus));
    party.addMember(member);
  }
  combat.addParty(party, side);
}

function secondsFor(fights) {
  const start = performance.now();
  for (let fight = 0; fight < fights; fight++) {
    combat.runFight();
    combat.reset();
  }
  return (performance.now() - start) / 1000;
}

// The first run lets the compiler warm up.
secondsFor(Number(count));
console.log(JSON.stringify({ fights_per_second: Number(count) / secondsFor(Number(count)) }));
