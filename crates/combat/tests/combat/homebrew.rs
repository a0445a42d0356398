//! Whatever passes validation is safe to play. Creatures are drawn from the schema itself, so that each new mechanic
//! is tried with no change here.

use combat::{Choice, Fight, Pending, Referee, Square};
use rules::{Ability, Action, Creature, Dice, Homebrew, Monster, Size, Skill, Spellbook, Stream, Trait};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::cast::*;
use crate::scene::Scene;

const ROOM: &str = "A....B.......... ................ ................ ................ ......o..#...... .........#...... \
                    ...,,........... ................ a....b.......... ................ ................ ................";

/// Far more than the most uses that a turn allows.
const MOST_DECISIONS_A_TURN: u32 = 2_000;

struct Muse<'s> {
    schema: &'s Value,
    dice: Dice,
}

impl Muse<'_> {
    fn pick<'a, T>(&mut self, among: &'a [T]) -> &'a T {
        &among[self.dice.below(among.len())]
    }

    /// A value that fits a schema. Numbers are mostly small, and often at the very end of their range.
    fn value(&mut self, schema: &Value, key: &str) -> Value {
        let any_of = ["oneOf", "anyOf", "allOf"].iter().find_map(|word| schema[word].as_array());
        let kind = schema["type"].as_str().or(schema["type"][0].as_str());
        if let Some(path) = schema["$ref"].as_str() {
            return match path.rsplit('/').next() {
                Some("Challenge") => json!(self.pick(&["0", "2", "30"])),
                Some("Amount" | "DiceExpression") => {
                    json!(self.pick(&["0", "1", "1d4", "2d6+3", "-1d4", "3d8", "200d100+9999", "-200d100-9999"]))
                }
                _ => self.value(self.schema.pointer(&path[1..]).unwrap(), key),
            };
        } else if let Some(choices) = any_of {
            let choices: Vec<_> = choices.iter().filter(|choice| choice["type"] != "null").collect();
            let choice = *self.pick(&choices);
            return self.value(choice, key);
        } else if let Some(words) = schema["enum"].as_array() {
            return self.pick(words).clone();
        }
        match kind.unwrap() {
            _ if !schema["const"].is_null() => schema["const"].clone(),
            "boolean" => json!(self.dice.roll(2) == 1),
            "string" if key == "creature" || key == "form" => {
                json!(self.pick(&["Wolf", "Ogre", "Ochre Jelly", "Mage"]))
            }
            "string" if key == "spells" => json!(self.pick(Spellbook::built_in().spells()).name),
            "string" => json!(self.pick(&["One", "Two", "Three"])),
            "integer" => {
                let (least, most) = (schema["minimum"].as_i64().unwrap(), schema["maximum"].as_i64().unwrap_or(9_999));
                json!(self.pick(&[0, 1, 1, 2, 3, 5, 5, 10, 12, 30, 60, 300, 500, 5_280, least, most]).min(&most))
            }
            "array" => {
                let length = schema["minItems"].as_u64().unwrap_or_else(|| self.dice.roll(2).into());
                (0..length).map(|_| self.value(&schema["items"], key)).collect()
            }
            _ => self.table(schema),
        }
    }

    fn table(&mut self, schema: &Value) -> Value {
        let mut table = Map::new();
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            let percent = match key.as_str() {
                _ if schema["required"].as_array().is_some_and(|keys| keys.contains(&json!(key))) => 100,
                "bonus" | "dc" | "reach" | "name" | "impacts" | "cost" | "modifiers" | "range" => 95,
                "target" | "effects" | "status" | "damage" | "is" | "touches" | "slots" => 60,
                "when" | "only" | "slot" | "check" | "chance" => 6,
                _ => 22,
            };
            if self.dice.roll(100) <= percent {
                table.insert(key.clone(), self.value(property, key));
            }
        }
        table.into()
    }

    /// Adds a part of this kind, trying until one is valid.
    fn add<T: DeserializeOwned>(&mut self, creature: &mut Creature, kind: &str, add: impl Fn(&mut Creature, T)) {
        loop {
            let value = self.value(&json!({ "$ref": format!("#/definitions/{kind}") }), "");
            let mut tried = creature.clone();
            add(&mut tried, serde_json::from_value(value.clone()).unwrap_or_else(|error| panic!("{error}: {value}")));
            tried.gather_companions();
            if Monster::new(tried.clone(), Spellbook::built_in()).is_ok() {
                return *creature = tried;
            }
        }
    }

    fn creature(&mut self, base: Creature) -> Creature {
        let mut creature = base.sword().hit_points(*self.pick(&[1, 30, 100, 400, 9_999]));
        creature.legendary_actions = *self.pick(&[0, 3, 12]);
        creature.speed.walk = *self.pick(&[0, 30, 30, 300]);
        creature.size = *self.pick(Size::ALL);
        creature.armor_class = *self.pick(&[1, 12, 15, 40]);
        creature.saves.insert(*self.pick(Ability::ALL), *self.pick(&[-50, 50]));
        creature.skills.insert(*self.pick(Skill::ALL), *self.pick(&[-50, 50]));
        self.add(&mut creature, "Spellcasting", |own, casting| own.spellcasting = Some(casting));
        self.add(&mut creature, "Defenses", |own, defenses| own.defenses = defenses);
        self.add(&mut creature, "Senses", |own, senses| own.senses = senses);
        for _ in 0..2 {
            self.add(&mut creature, "Trait", |own, new: Trait| own.traits.push(new));
        }
        for _ in 0..5 {
            self.add(&mut creature, "Action", |own, new: Action| own.learn(&new, 5));
        }
        Monster::new(creature, Spellbook::built_in()).unwrap().creature
    }
}

/// Plays to the end or to the last round given, with this share of the choices made at random and the rest by the tacticians.
fn play(scene: &Scene, seed: u64, percent_at_random: u8, last_round: u16) -> u16 {
    let [mut dice, mut whims] = [1, 2].map(|index| Dice::seeded(seed, Stream::Combat, index));
    let (mut fight, mut log) = (Fight::new(&scene.arena), Vec::new());
    let mut referee = Referee::new(&mut fight, &mut dice, Some(&mut log));
    referee.join(&scene.entrants);
    let (mut turn, mut decisions) = (None, 0);
    while !matches!(referee.fight().pending(), Pending::Over(_)) && referee.fight().round() <= last_round {
        let fight = referee.fight();
        let now = Some((fight.round(), fight.turn().who));
        decisions = if std::mem::replace(&mut turn, now) == now { decisions + 1 } else { 0 };
        assert!(decisions < MOST_DECISIONS_A_TURN, "a turn has no end");
        let choice = if whims.roll(100) <= percent_at_random {
            let walk = fight.path_to(Square::new(whims.below(16) as i16, whims.below(12) as i16)).map(Choice::Move);
            let mut choices = fight.choices();
            choices.extend(walk.ok().filter(|walk| fight.check(walk).is_ok()));
            choices[whims.below(choices.len())]
        } else {
            referee.suggest().unwrap()
        };
        if let Err(refusal) = referee.apply(choice) {
            panic!("{choice:?} is refused, as {refusal}, after {:?}", &log[log.len().saturating_sub(4)..]);
        }
    }
    referee.fight().round()
}

/// `HOMEBREW_FIGHTS=20000` tries more.
#[test]
fn random_valid_creatures_break_nothing() {
    let fights = std::env::var("HOMEBREW_FIGHTS").map_or(36, |count| count.parse().unwrap());
    let schema = &Homebrew::schema().into();
    let failing = (0..fights).filter(|&seed| {
        let mut muse = Muse { schema, dice: Dice::seeded(seed, Stream::Combat, 0) };
        let fight = std::panic::AssertUnwindSafe(|| {
            let scene = [('A', dummy()), ('B', dummy()), ('a', foe()), ('b', foe())]
                .into_iter()
                .fold(Scene::from_map(ROOM), |scene, (letter, base)| scene.with(letter, muse.creature(base)));
            play(&scene, seed, [0, 50, 100][seed as usize % 3], 8)
        });
        std::panic::catch_unwind(fight).is_err()
    });
    assert_eq!(failing.collect::<Vec<_>>(), [0; 0], "these seeds fail");
}

fn pair(creature: impl Fn(Creature) -> Creature) -> Scene {
    Scene::from_map("Aa").with('A', creature(dummy())).with('a', creature(foe()))
}

#[test]
fn an_action_that_pays_for_itself_cannot_be_used_for_ever() {
    let mut fight = pair(|own| {
        own.action("name = 'Again', cost = 'action', target = 'self', impacts = [{ effects = ['extra_action'] }]")
    })
    .begin();
    let last = (1..MOST_DECISIONS_A_TURN).find(|_| fight.perform("Again", "").is_turn_of('a'));
    assert_eq!(last, Some(200));
}

#[test]
fn free_actions_that_set_each_other_off_come_to_an_end() {
    let retort = "name = 'Retort', cost = 'free', trigger.hurt_within = 5, \
                  impacts = [{ damage = [{ amount = '1', type = 'fire' }], effects = [{ heal = '1' }] }]";
    let mut fight = pair(|own| own.action(retort)).begin();
    fight.hurt('a', "1 fire", "");
    let retorts = (0..MOST_DECISIONS_A_TURN).take_while(|_| {
        let other = if fight.is_prompted('a') { 'A' } else { 'a' };
        matches!(fight.act("Retort", other, "").pending(), Pending::Reaction { .. })
    });
    assert!((100..200).contains(&retorts.count()));
}

#[test]
fn a_fight_that_would_take_days_is_given_up_after_an_hour() {
    assert_eq!(
        play(&pair(|own| own.hit_points(9_999).weapon("Pin", "bonus = 20, reach = 5", "1")), 0, 0, u16::MAX),
        601
    );
}
