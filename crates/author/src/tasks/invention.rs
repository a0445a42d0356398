//! A new monster. The model gives ideas and no numbers, and they are printed as a stat block around the balancer's.

use balance::{Difficulty, Measurements, Role};
use present::words::{capitalized, joined};
use rules::{CreatureType, DamageType, DiceExpression, Ruleset, Size, name_key, vocabulary};
use serde::Deserialize;
use serde_json::Value;
use statblock::{ParseError, Understood, pattern};

use super::{LONGEST_NAME, game, labels, title};
use crate::answer::{decode, one_line};
use crate::schema::{flag, list, object, or_null, text, word};
use crate::{Brief, Faults, Provenance, Task, Transcript, Work};

const MOST_OF_A_KIND: usize = 2;
/// What a blast deals to each creature in it, as a share of a round's attacks.
const BLAST_SHARE: f64 = 0.6;

#[derive(Debug)]
pub struct Invention<'a> {
    pub prompt: &'a str,
    pub ruleset: Ruleset,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Concept {
    pub name: String,
    size: Size,
    #[serde(rename = "type")]
    kind: CreatureType,
    pub role: Role,
    #[serde(default)]
    tags: Vec<String>,
    #[serde(default)]
    flies: bool,
    #[serde(default)]
    resistances: Vec<DamageType>,
    #[serde(default)]
    traits: Vec<Knack>,
    attacks: Vec<Blow>,
    blast: Option<Blast>,
    #[serde(skip)]
    ruleset: Ruleset,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
struct Blow {
    name: String,
    #[serde(default)]
    ranged: bool,
    damage_type: DamageType,
    rider: Option<Rider>,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
struct Blast {
    name: String,
    damage_type: DamageType,
}

vocabulary! {
    Knack as "trait" {
        MagicResistance = "magic resistance",
        MagicWeapons = "magic weapons",
        Regeneration = "regeneration",
        UndeadFortitude = "undead fortitude",
        NimbleEscape = "nimble escape",
    }
}

vocabulary! {
    Rider as "rider" {
        Prone = "prone",
        Grappled = "grappled",
        Poisoned = "poisoned",
        Frightened = "frightened",
        Drained = "drained",
    }
}

/// The difficulty in words like "a Hard fight" or "a Moderate encounter".
pub fn difficulty_in(prompt: &str) -> Option<Difficulty> {
    let said = pattern!(
        r"(?i)\b(?:(easy|medium|hard|deadly) (?:[a-z]+ )?|(low|moderate|high)(?:[ -]difficulty)? )",
        r"(?:fight|encounter|battle|challenge)\b"
    );
    said.find::<2>(prompt).and_then(|word| word.concat().parse().ok())
}

impl Task for Invention<'_> {
    fn brief(&self) -> Brief {
        let instructions = format!(
            "You invent a monster for {}, as JSON. A program works out all of its numbers. Give it up to \
             {MOST_OF_A_KIND} each of `resistances`, `traits` and `attacks`, and only what suits it.\n`size`: {}.\n`type`: {}.\n{}\n\
             `resistances` and `damage_type`: {}.\n`traits`: {}.\nAn attack has a short `name`, and a `rider` that is \
             null or one of: {}.\n`blast` is null, or a breath or the like that catches several heroes.",
            game(self.ruleset),
            joined(Size::ALL, ", "),
            joined(CreatureType::ALL, ", "),
            labels::instructions(),
            joined(DamageType::ALL, ", "),
            joined(Knack::ALL, ", "),
            joined(Rider::ALL, ", "),
        );
        let (name, damage_type) = (|| ("name", text(LONGEST_NAME)), || ("damage_type", word(DamageType::ALL)));
        let blow = object([name(), ("ranged", flag()), damage_type(), ("rider", or_null(word(Rider::ALL)))]);
        let schema = object([
            name(),
            ("size", word(Size::ALL)),
            ("type", word(CreatureType::ALL)),
            ("role", word(Role::ALL)),
            ("tags", labels::tags_schema()),
            ("flies", flag()),
            ("resistances", list(word(DamageType::ALL), 0, MOST_OF_A_KIND)),
            ("traits", list(word(Knack::ALL), 0, MOST_OF_A_KIND)),
            ("attacks", list(blow, 1, MOST_OF_A_KIND)),
            ("blast", or_null(object([name(), damage_type()]))),
        ]);
        Brief { instructions, request: format!("Invent this monster: {}", self.prompt), schema }
    }

    fn check(&self, answer: Value) -> Result<Work, Faults> {
        let (mut concept, mut faults) = (Concept { ruleset: self.ruleset, ..decode(answer)? }, Faults::default());
        let Concept { name, attacks, blast, traits, resistances, .. } = &mut concept;
        for (field, count) in [("attacks", attacks.len()), ("traits", traits.len()), ("resistances", resistances.len())]
        {
            if count > MOST_OF_A_KIND {
                faults.add(format!("it has too many `{field}` (keep them to {MOST_OF_A_KIND})"));
            }
        }
        if attacks.is_empty() {
            faults.add("it has no `attacks`");
        }
        traits.dedup();
        resistances.dedup();
        let mut taken = vec![name_key("Multiattack")];
        for own in attacks.iter_mut().map(|it| &mut it.name).chain(blast.iter_mut().map(|it| &mut it.name)) {
            *own = title(own);
            if own.is_empty() || taken.contains(&name_key(own)) {
                faults.add(format!("`{own}` cannot be an action's name (give each its own, in words)"));
            }
            taken.push(name_key(own));
        }
        *name = capitalized(one_line(name, 2 * LONGEST_NAME));
        if name_key(name).is_empty() {
            faults.add("it has no `name`");
        }
        faults.or(())?;
        concept.check_that_it_plays().map(|()| Work::Concept(Box::new(concept)))
    }
}

impl Concept {
    /// The monster that it is with these numbers.
    pub fn made(&self, measurements: Measurements) -> Result<Transcript, ParseError> {
        let mut understood =
            Understood { doubts: Vec::new(), ..statblock::read(&self.printed(measurements), self.ruleset)? };
        understood.monster.creature.name.clone_from(&self.name);
        let mut provenance = Provenance::default();
        provenance.accept("Name", &self.name);
        provenance.accept("Size and type", format!("{} {}", self.size, self.kind));
        let ideas = [
            ("Speed", if self.flies { "it flies".to_owned() } else { String::new() }),
            ("Resistances", joined(&self.resistances, ", ")),
            ("Traits", joined(&self.traits, ", ")),
        ];
        ideas.iter().filter(|(_, idea)| !idea.is_empty()).for_each(|(field, idea)| provenance.accept(field, idea));
        for Blow { name, damage_type, rider, .. } in &self.attacks {
            provenance.accept(name, joined([damage_type.word()].into_iter().chain(rider.map(Rider::word)), ", "));
        }
        self.blast.iter().for_each(|blast| provenance.accept(&blast.name, blast.damage_type));
        provenance.label(&mut understood.monster, &self.tags, Some(self.role));
        Ok(Transcript { understood, provenance })
    }

    /// A name such as "Spellcasting" or "Reactions" means more to the parser than was meant.
    fn check_that_it_plays(&self) -> Result<(), Faults> {
        let budget = balance::Budget { hp: 50.0, dpr: 20.0 };
        let sample = Measurements { budget, attacks: 2, armor_class: 13, attack_bonus: 5, save_dc: 13 };
        let creature = self.made(sample).map_err(Faults::one)?.understood.monster.creature;
        let mut names = self.attacks.iter().map(|it| &it.name).chain(self.blast.iter().map(|it| &it.name));
        let lost = names.find(|&name| creature.actions.iter().all(|action| action.name != *name));
        lost.map_or(Ok(()), |name| Err(Faults::one(format!("`{name}` cannot be an action's name (choose another)"))))
    }

    fn printed(&self, measurements: Measurements) -> String {
        let Measurements { budget, attacks, armor_class, attack_bonus, save_dc } = measurements;
        let (best, speed) = ((10 + attack_bonus).clamp(12, 26), if self.role == Role::Skirmisher { 40 } else { 30 });
        let is_deft = matches!(self.role, Role::Skirmisher | Role::Artillery);
        let (strength, dexterity) = if is_deft { (11, best) } else { (best, 11) };
        let mind = if matches!(self.role, Role::Leader | Role::Controller) { best - 2 } else { 10 };
        let mut lines = vec![
            format!("# Creature\n{} {}", capitalized(self.size), self.kind),
            format!("Armor Class {armor_class}\nHit Points {}", budget.hp),
            format!("Speed {speed} ft.{}", if self.flies { ", fly 40 ft." } else { "" }),
            format!("STR {strength} DEX {dexterity} CON {} INT 10 WIS {mind} CHA {mind}", best - 1),
            format!("Damage Resistances {}\nSenses darkvision 60 ft.", joined(&self.resistances, ", ")),
        ];
        lines.extend(
            self.traits.iter().map(|knack| format!("***{}.*** {}", title(knack.word()), knack.text(budget.hp))),
        );
        lines.push("## Actions".to_owned());
        lines.extend((attacks > 1).then(|| format!("***Multiattack.*** The creature makes {attacks} attacks.")));
        let each = DiceExpression::averaging(budget.dpr / f64::from(attacks));
        for Blow { name, ranged, damage_type, rider } in &self.attacks {
            let (kind, distance) = if *ranged { ("Ranged", "range 60/180") } else { ("Melee", "reach 5") };
            lines.push(format!(
                "***{name}.*** {kind} Weapon Attack: {attack_bonus:+} to hit, {distance} ft., one target. \
                 Hit: {each} {damage_type} damage. {}",
                rider.map(|rider| rider.text(save_dc)).unwrap_or_default()
            ));
        }
        lines.extend(self.blast.iter().map(|Blast { name, damage_type }| {
            let dice = DiceExpression::averaging(budget.dpr * BLAST_SHARE);
            format!(
                "***{name} (Recharge 5-6).*** Each creature in a 20-foot cone must make a DC {save_dc} Dexterity saving \
                 throw, taking {dice} {damage_type} damage on a failed save, or half as much damage on a successful one."
            )
        }));
        lines.join("\n\n")
    }
}

impl Knack {
    fn text(self, hit_points: f64) -> String {
        let wording = match self {
            Self::MagicResistance => {
                "The creature has advantage on saving throws against spells and other magical effects."
            }
            Self::MagicWeapons => "The creature's weapon attacks are magical.",
            Self::Regeneration => &format!(
                "The creature regains {} hit points at the start of its turn if it has at least 1 hit point.",
                (hit_points / 15.0).ceil()
            ),
            Self::UndeadFortitude => {
                "If damage reduces the creature to 0 hit points, it must make a Constitution saving throw with a DC of \
                 5 + the damage taken, unless the damage is radiant or from a critical hit."
            }
            Self::NimbleEscape => {
                "The creature can take the Disengage or Hide action as a bonus action on each of its turns."
            }
        };
        wording.to_owned()
    }
}

impl Rider {
    fn text(self, dc: u8) -> String {
        let (ability, fate) = match self {
            Self::Grappled => return format!("The target is grappled (escape DC {dc})."),
            Self::Prone => ("Strength", "be knocked prone"),
            Self::Poisoned => ("Constitution", "be poisoned until the end of its next turn"),
            Self::Frightened => ("Wisdom", "be frightened until the end of its next turn"),
            Self::Drained => {
                ("Constitution", "its hit point maximum is reduced by an amount equal to the damage taken")
            }
        };
        format!("The target must succeed on a DC {dc} {ability} saving throw or {fate}.")
    }
}
