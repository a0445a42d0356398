//! A monster's stat block and a hero's sheet.

mod abilities;

use rules::{Ability, Creature, Gate, Hero, Life, Modifier, Monster, Skill, Speeds, Test, Vitals};

use self::abilities::{Mind, buttons, sections};
use crate::mechanics::{damage_kinds, senses};
use crate::words::{self, aside, capitalized, joined, printable};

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
        let classes = if hero.spec.multiclass.is_empty() { hero.class.clone() } else { hero.title() };
        let imported = hero.spec.imported.iter();
        let subclasses = aside(imported.clone().flat_map(|imported| imported.subclasses()));
        let about = vec![format!("Level {} {race}{classes}{subclasses}", hero.level)];
        let mut sheet = Self::new(creature, about, health(creature, vitals));
        let dice = format!("hit dice {}", vitals.hit_dice_left(creature));
        let left = joined([dice].into_iter().chain(supplies(creature, vitals)), ", ");
        sheet.facts.splice(..0, labelled([("Left", left), ("Magic items", hero.spec.items.join(", "))]));
        sheet.sections.extend(buttons(hero));
        let noted = imported.filter(|imported| !imported.notes.is_empty());
        sheet.gaps.extend(noted.map(|imported| (format!("From {}", imported.source), imported.notes.join(" "))));
        sheet
    }

    /// Puts the body that a hero has taken before the rest of their sheet.
    pub fn add_form(&mut self, body: &Creature, hit_points: u16) {
        let figures = basics(body, format!("{hit_points}/{}", body.hit_points));
        let abilities = sections(body, Mind::Player).into_iter().flat_map(|(_, entries)| entries);
        self.sections
            .insert(0, (format!("As {}", words::body(&body.name)), figures.into_iter().chain(abilities).collect()));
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
            sections: sections(creature, if creature.challenge.is_some() { Mind::Procedure } else { Mind::Player }),
            gaps: labelled([
                ("Not played by the engine", creature.unmodelled.join(", ")),
                ("No effect in play", creature.no_effect_in_play.join(", ")),
            ]),
        }
    }

    /// For a terminal.
    pub fn text(self) -> String {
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

/// What is left of each level of slots and each counter, such as ki.
pub fn supplies(creature: &Creature, vitals: &Vitals) -> Vec<String> {
    let mut left: Vec<_> =
        slots(creature, vitals).map(|(level, slots)| format!("level-{level} slots {slots}")).collect();
    let counters = creature.counters().into_iter().zip(vitals.uses_spent);
    for (counter, spent) in counters.filter(|(counter, _)| counter.recovery != rules::Recovery::Turn) {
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
        ("Initiative", creature.initiative.map_or(String::new(), |bonus| format!("{bonus:+}"))),
        ("Hit points", hit_points),
        ("Speed", format!("{walk} ft{}", aside(others))),
    ])
}

/// As it is printed, and then as it is played if a trait gives advantage.
fn passive_perception(creature: &Creature) -> String {
    let score = 10 + creature.skill_bonus(Skill::Perception);
    let sharpens = |modifier: &Modifier| matches!(modifier, Modifier::Advantage { on, when } if on.contains(Test::Perception) && *when == Gate::default());
    let keen = creature.traits.iter().find(|own| own.modifiers.iter().any(sharpens));
    format!("passive Perception {score}{}", aside(keen.map(|own| format!("{} with {}", score + 5, own.name))))
}

fn facts(creature: &Creature) -> [(&'static str, String); 7] {
    let defenses = &creature.defenses;
    let against = |any, nonmagical| damage_kinds(defenses, any, nonmagical);
    let passive = passive_perception(creature);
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

/// The lines, safe to print and each ended, with long ones carried over under an indent.
pub(crate) fn wrapped(lines: &[String]) -> String {
    let options = textwrap::Options::new(WIDTH).subsequent_indent("      ");
    lines.iter().map(|line| textwrap::fill(&printable(line), &options) + "\n").collect()
}
