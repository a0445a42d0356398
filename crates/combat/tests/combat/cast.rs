//! Creatures for scenes: built-in ones, and plain ones to which a test adds what its rule needs.

use rules::{
    Ability, Action, Bestiary, Challenge, Creature, Hero, HeroSpec, Size, Speeds, Spellbook, Spellcasting, Trait,
};

pub fn monster(name: &str) -> Creature {
    Bestiary::built_in().get(name).unwrap().creature.clone()
}

pub fn hero(class: &str, level: u8) -> Creature {
    Hero::ready_made(class, level).unwrap().creature
}

/// A hero from the fields of a party file, on one line.
pub fn hero_of(fields: &str) -> Creature {
    Hero::new(inline::<HeroSpec>(fields)).unwrap().creature
}

/// A hero with Armor Class 10, 100 hit points, speed 30, no bonus to any roll and no attack.
pub fn dummy() -> Creature {
    Creature {
        name: "Dummy".into(),
        armor_class: 10,
        hit_points: 100,
        speed: Speeds::walking(30),
        ..Creature::default()
    }
}

/// The same as a monster.
pub fn foe() -> Creature {
    Creature { challenge: Some(Challenge::default()), ..dummy() }
}

pub fn inline<T: serde::de::DeserializeOwned>(fields: &str) -> T {
    let mut table: toml::Table = toml::from_str(&format!("value = {{ {fields} }}")).unwrap();
    table.remove("value").unwrap().try_into().unwrap()
}

pub trait Build: Sized {
    fn changed(self, change: impl FnOnce(&mut Creature)) -> Creature;

    fn armor_class(self, armor_class: u8) -> Creature {
        self.changed(|own| own.armor_class = armor_class)
    }

    fn hit_points(self, hit_points: u16) -> Creature {
        self.changed(|own| own.hit_points = hit_points)
    }

    fn size(self, size: Size) -> Creature {
        self.changed(|own| own.size = size)
    }

    fn score(self, ability: Ability, score: u8) -> Creature {
        self.changed(|own| own.scores.0[ability as usize] = score)
    }

    fn defenses(self, fields: &str) -> Creature {
        self.changed(|own| own.defenses = inline(fields))
    }

    fn modifier(self, modifier: &str) -> Creature {
        self.changed(|own| own.traits.push(inline::<Trait>(&format!("name = 'Gift', modifiers = [{modifier}]"))))
    }

    fn action(self, fields: &str) -> Creature {
        self.changed(|own| own.learn(&inline::<Action>(fields), 1))
    }

    fn weapon(self, name: &str, attack: &str, damage: &str) -> Creature {
        self.action(&format!(
            "name = '{name}', attack = {{ {attack} }}, impacts = [{{ damage = [{{ amount = '{damage}', type = 'slashing' }}] }}]"
        ))
    }

    /// A Sword at +0 that deals a flat 5.
    fn sword(self) -> Creature {
        self.weapon("Sword", "bonus = 0, reach = 5", "5")
    }

    /// A Glaive at +0 with a reach of 10 feet, which deals a flat 5.
    fn glaive(self) -> Creature {
        self.weapon("Glaive", "bonus = 0, reach = 10", "5")
    }

    /// A Bow at +0 with a range of 80/320, which deals a flat 3.
    fn bow(self) -> Creature {
        self.weapon("Bow", "bonus = 0, range = [80, 320]", "3")
    }

    /// Built-in spells at +0 and DC 13, with four slots of each of the first three levels.
    fn spells(self, names: &[&str]) -> Creature {
        self.changed(|own| {
            own.spellcasting = Some(Spellcasting {
                ability: Ability::Intelligence,
                level: 1,
                dc: 13,
                attack_bonus: 0,
                slots: vec![4; 3],
                spells: names.iter().map(|&name| name.into()).collect(),
                innate: Vec::new(),
                legendary: None,
            });
            Spellbook::built_in().teach(own);
        })
    }
}

impl Build for Creature {
    fn changed(mut self, change: impl FnOnce(&mut Creature)) -> Creature {
        change(&mut self);
        self
    }
}
