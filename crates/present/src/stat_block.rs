//! A monster's stat block and a hero's sheet.

use rules::{Ability, Action, Cost, Creature, Hero, Life, Monster, Skill, Speeds, SpellFacts, Vitals};

use crate::mechanics::{
    cost, damage_kinds, describe_action, describe_modifiers, describe_upcast, describe_uses, senses,
};
use crate::words::{all_of, aside, capitalized, counted, joined, printable};

/// The columns that text for a terminal is wrapped to.
pub const WIDTH: usize = 100;

/// A name, and what is said of it.
type Entry = (String, String);

/// The words of a stat block or a character sheet, for whoever lays them out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    /// What kind of creature it is.
    pub about: Vec<String>,
    /// Armor Class, hit points and speed.
    pub basics: Vec<Entry>,
    pub scores: Vec<Entry>,
    pub facts: Vec<Entry>,
    /// Traits, actions and spells, under their headings.
    pub sections: Vec<(String, Vec<Entry>)>,
    /// What the engine does not play.
    pub gaps: Vec<Entry>,
}

impl Sheet {
    /// A monster's numbers, and what each of its abilities does in play.
    pub fn of_monster(monster: &Monster) -> Self {
        let Monster { creature, cr, xp, dpr, .. } = monster;
        let about = vec![
            format!("{} {}{}", capitalized(creature.size), creature.kind, aside(&creature.tags)),
            format!("Challenge {cr} ({xp} XP), about {dpr:.0} damage a round if everything hits"),
        ];
        Self::new(creature, about, creature.hit_points.to_string())
    }

    /// A hero's numbers and abilities, with what is left of them.
    pub fn of_hero(hero: &Hero, vitals: &Vitals) -> Self {
        let creature = &hero.creature;
        let race = hero.spec.race.as_ref().map_or(String::new(), |race| format!("{race} "));
        let about = vec![format!("Level {} {race}{}", hero.level, hero.class)];
        let mut sheet = Self::new(creature, about, health(creature, vitals));
        sheet.facts.insert(0, ("Left".to_owned(), joined(supplies(creature, vitals), ", ")));
        sheet
    }

    fn new(creature: &Creature, about: Vec<String>, hit_points: String) -> Self {
        let score = |&ability: &Ability| {
            let name = ability.word()[..3].to_uppercase();
            (name, format!("{} ({:+})", creature.scores.score(ability), creature.modifier(ability)))
        };
        Self {
            name: creature.name.clone(),
            about,
            basics: basics(creature, hit_points),
            scores: Ability::ALL.iter().map(score).collect(),
            facts: labelled(facts(creature)),
            sections: sections(creature),
            gaps: labelled([
                ("Not played by the engine", creature.unmodelled.join(", ")),
                ("No effect in play", creature.no_effect_in_play.join(", ")),
            ]),
        }
    }

    fn text(self) -> String {
        let row = |entries: &[Entry], gap| joined(entries.iter().map(|(name, figure)| format!("{name} {figure}")), gap);
        let line = |(name, text): &Entry| format!("{name}: {text}");
        let mut lines = vec![self.name];
        lines.extend(self.about);
        lines.extend([row(&self.basics, "   "), row(&self.scores, "  ")]);
        lines.extend(self.facts.iter().map(line));
        for (heading, entries) in self.sections {
            lines.extend([String::new(), heading]);
            lines.extend(entries.iter().map(|entry| format!("  {}", line(entry))));
        }
        lines.extend(self.gaps.first().map(|_| String::new()));
        lines.extend(self.gaps.iter().map(line));
        wrapped(&lines)
    }
}

/// A monster's [`Sheet`] for a terminal.
pub fn stat_block(monster: &Monster) -> String {
    Sheet::of_monster(monster).text()
}

/// A hero's [`Sheet`] for a terminal.
pub fn hero_sheet(hero: &Hero, vitals: &Vitals) -> String {
    Sheet::of_hero(hero, vitals).text()
}

/// Hit points out of the maximum, with whatever else bears on them: "0/12, dying (1 success, 2 failures)".
pub fn health(creature: &Creature, vitals: &Vitals) -> String {
    let life = match vitals.life {
        Life::Up => None,
        Life::Dying { successes, failures } => Some(format!("dying ({})", death_saves(successes, failures))),
        Life::Stable => Some("stable".to_owned()),
        Life::Regenerating => Some("regenerating".to_owned()),
        Life::Dead => return "dead".to_owned(),
    };
    let temporary = (vitals.temporary_hit_points > 0).then(|| format!("{} temporary", vitals.temporary_hit_points));
    let points = format!("{}/{}", vitals.hit_points, vitals.maximum(creature));
    joined([points].into_iter().chain(temporary).chain(life), ", ")
}

pub(crate) fn death_saves(successes: u8, failures: u8) -> String {
    format!("{successes} of 3 saves made, {failures} of 3 failed")
}

/// What is left of the spell slots, from the 1st level: "3/4", "2/2".
fn slots(creature: &Creature, vitals: &Vitals) -> impl Iterator<Item = (u8, String)> {
    let levels = (1..=9).filter(|&level| creature.slots(level) > 0);
    levels.map(|level| (level, format!("{}/{}", vitals.slots_left(creature, level), creature.slots(level))))
}

fn supplies(creature: &Creature, vitals: &Vitals) -> Vec<String> {
    let mut left = vec![format!("hit dice {}", vitals.hit_dice_left(creature))];
    left.extend(slots(creature, vitals).map(|(level, slots)| format!("level-{level} slots {slots}")));
    for (counter, spent) in creature.counters().iter().zip(vitals.uses_spent) {
        left.push(format!("{} {}/{}", counter.name, counter.count.saturating_sub(spent), counter.count));
    }
    left.extend((vitals.exhaustion > 0).then(|| format!("with exhaustion {}", vitals.exhaustion)));
    left
}

fn basics(creature: &Creature, hit_points: String) -> Vec<Entry> {
    let Speeds { walk, burrow, climb, fly, swim } = creature.speed;
    let others = [("burrow", burrow), ("climb", climb), ("fly", fly), ("swim", swim)];
    let others = others.into_iter().filter(|&(_, feet)| feet > 0).map(|(name, feet)| format!("{name} {feet} ft"));
    labelled([
        ("AC", creature.standing_armor_class().to_string()),
        ("Hit points", hit_points),
        ("Speed", format!("{walk} ft{}", aside(others))),
    ])
}

fn sections(creature: &Creature) -> Vec<(String, Vec<Entry>)> {
    let traits = creature.traits.iter().map(|own| {
        let effect = match own.modifiers.as_slice() {
            [] => "Already counted in the numbers here".to_owned(),
            modifiers => capitalized(describe_modifiers(modifiers)),
        };
        (format!("{}{}", own.name, aside(own.uses.iter().map(describe_uses))), format!("{effect}."))
    });

    // A spell is learned once for each level of slot, lowest first.
    let mut actions: Vec<&Action> = creature.actions.iter().collect();
    actions.dedup_by(|higher, lowest| higher.name == lowest.name && higher.slot > lowest.slot);
    let (legendary, actions): (Vec<_>, Vec<_>) =
        actions.into_iter().partition(|action| matches!(action.cost, Cost::Legendary(_)));
    let (mut spells, actions): (Vec<_>, Vec<_>) = actions.into_iter().partition(|action| action.spell.is_some());
    spells.sort_by_key(|spell| spell.spell.as_ref().map(|facts| facts.level));
    let mut sections: Vec<(String, Vec<Entry>)> = vec![
        ("Traits".to_owned(), traits.collect()),
        ("Actions".to_owned(), routines(creature).into_iter().chain(actions.into_iter().map(entry)).collect()),
        (spells_heading(creature), spells.into_iter().map(entry).collect()),
        (
            format!("Legendary actions ({} a round, after others' turns)", creature.legendary_actions),
            legendary.into_iter().map(entry).collect(),
        ),
    ];
    sections.retain(|(_, entries)| !entries.is_empty());
    sections
}

fn facts(creature: &Creature) -> [(&'static str, String); 7] {
    let defenses = &creature.defenses;
    let against = |any, nonmagical| damage_kinds(defenses, any, nonmagical);
    let passive = format!("passive Perception {}", 10 + creature.skill_bonus(Skill::Perception));
    [
        ("Saves", joined(creature.saves.iter().map(|(save, bonus)| format!("{} {bonus:+}", capitalized(save))), ", ")),
        (
            "Skills",
            joined(creature.skills.iter().map(|(skill, bonus)| format!("{} {bonus:+}", capitalized(skill))), ", "),
        ),
        ("Takes double from", joined(defenses.vulnerabilities, ", ")),
        ("Takes half from", against(defenses.resistances, defenses.nonmagical_resistances)),
        ("Takes nothing from", against(defenses.immunities, defenses.nonmagical_immunities)),
        ("Immune to", joined(defenses.condition_immunities, ", ")),
        ("Senses", joined(senses(creature.senses).into_iter().chain([passive]), ", ")),
    ]
}

fn labelled<const N: usize>(facts: [(&str, String); N]) -> Vec<Entry> {
    facts.into_iter().filter(|(_, fact)| !fact.is_empty()).map(|(label, fact)| (label.to_owned(), fact)).collect()
}

fn routines(creature: &Creature) -> Option<Entry> {
    if creature.multiattack.is_empty() {
        let attacks = creature.extra_attacks.saturating_add(1);
        return (attacks > 1).then(|| ("Extra Attack".to_owned(), format!("{attacks} attacks with one action.")));
    }
    let routines = creature.multiattack.iter().map(|routine| {
        all_of(routine.chunk_by(|a, b| a == b).map(|same| match same.len() {
            1 => same[0].clone(),
            2 => format!("{} twice", same[0]),
            times => format!("{} {times} times", same[0]),
        }))
    });
    Some(("Multiattack".to_owned(), joined(routines, "; or ") + "."))
}

fn spells_heading(creature: &Creature) -> String {
    let levels = (1..=9).filter(|&level| creature.slots(level) > 0);
    format!("Spells{}", aside(levels.map(|level| counted(creature.slots(level), &format!("level-{level} slot")))))
}

fn entry(action: &Action) -> Entry {
    let level = match (&action.spell, action.slot) {
        (Some(facts), _) if facts.level == 0 => Some("cantrip".to_owned()),
        (Some(_), 0) => action.uses.is_none().then(|| "at will".to_owned()),
        (None, 0) => None,
        (_, slot) => Some(format!("level {slot}")),
    };
    let notes = level.into_iter().chain(cost(action.cost)).chain(action.uses.iter().map(describe_uses));
    let notes = notes.chain(action.concentration.then(|| "concentration".to_owned()));
    let notes = notes.chain(action.spell.as_ref().map(components));
    let upcast = action.upcast.iter().filter(|_| action.slot > 0).map(describe_upcast);
    (format!("{}{}", action.name, aside(notes)), joined([describe_action(action)].into_iter().chain(upcast), " "))
}

/// As the rules write them: verbal, somatic and material.
fn components(spell: &SpellFacts) -> String {
    let needed = [("V", !spell.silent), ("S", !spell.still), ("M", spell.material)];
    let letters: String = needed.into_iter().filter_map(|(letter, needed)| needed.then_some(letter)).collect();
    match spell.gold {
        _ if letters.is_empty() => "no components".to_owned(),
        0 => letters,
        gold => format!("{letters} that costs {gold} gp"),
    }
}

/// The lines, safe to print and each ended, with long ones carried over under an indent.
pub(crate) fn wrapped(lines: &[String]) -> String {
    let options = textwrap::Options::new(WIDTH).subsequent_indent("      ");
    lines.iter().map(|line| textwrap::fill(&printable(line), &options) + "\n").collect()
}
