//! The creatures that another summons or turns into. They travel inside it, so a save needs no bestiary.

use std::sync::OnceLock;

use serde::Deserialize;
use toml::Table;

use crate::hero::template::{Scope, expanded};
use crate::ruleset::ByEdition;
use crate::{
    Action, Creature, Effect, Modifier, Ruleset, Spellbook, base_and_variant, bestiary, proficiency_bonus, same_name,
};

static FILES: ByEdition<&str> = ByEdition(content::COMPANIONS);

/// Creatures that are met only when someone calls them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Conjured {
    companion: Vec<Creature>,
    #[serde(deserialize_with = "expanded")]
    spirit: Vec<Spirit>,
}

impl Conjured {
    fn of(ruleset: Ruleset) -> &'static Self {
        static READ: ByEdition<OnceLock<Conjured>> = ByEdition::unread();
        READ[ruleset].get_or_init(|| {
            let mut file: Self = toml::from_str(FILES[ruleset]).expect("tests read the companions");
            file.companion.iter_mut().for_each(|own| own.ruleset = ruleset.edition());
            file
        })
    }
}

/// A creature whose figures are formulas of the spell's `level`, and of its caster's `attack`, `dc` and `mod`.
#[derive(Deserialize)]
struct Spirit {
    name: String,
    least_level: u8,
    #[serde(flatten)]
    figures: Table,
}

impl Spirit {
    /// The creature that `name`, such as `Draconic Spirit (level 5)`, stands for.
    fn called(&self, name: &str, caster: &Creature) -> Option<Creature> {
        let (kind, level) = kind_and_level(name)?;
        let is_it = same_name(kind, &self.name) && (self.least_level..=9).contains(&level);
        let casting = caster.spellcasting.as_ref().filter(|_| is_it)?;
        let values = Table::from_iter([
            ("attack".to_owned(), casting.attack_bonus.into()),
            ("dc".to_owned(), casting.dc.into()),
            ("mod".to_owned(), caster.modifier(casting.ability).into()),
        ]);
        let mut figures = self.figures.clone();
        figures.insert("name".to_owned(), format!("{} (level {level})", self.name).into());
        let proficiency = proficiency_bonus(casting.level);
        Some(Scope { level, proficiency, scores: caster.scores, columns: None, values: &values }.fill(&figures))
    }
}

fn kind_and_level(name: &str) -> Option<(&str, u8)> {
    let (kind, variant) = base_and_variant(name);
    Some((kind, variant?.strip_prefix("level ")?.parse().ok()?))
}

/// Raises the level in a name like `Draconic Spirit (level 5)`.
pub(crate) fn raise_level(name: &mut String, by: u8) {
    if let Some((kind, level)) = kind_and_level(name) {
        *name = format!("{kind} (level {})", level.saturating_add(by));
    }
}

impl Action {
    /// The companions that it summons or gives the form of.
    pub fn companion_names(&self) -> impl Iterator<Item = &str> {
        self.with_granted().flat_map(|action| {
            let summoned = action.effects().filter_map(|effect| match effect {
                Effect::Summon { creature, .. } => Some(creature.as_str()),
                _ => None,
            });
            summoned.chain(action.modifiers().filter_map(|modifier| match modifier {
                Modifier::Form(creature) => Some(creature.as_str()),
                _ => None,
            }))
        })
    }
}

impl Creature {
    pub fn companion(&self, name: &str) -> Option<&Self> {
        self.companions.iter().find(|companion| same_name(&companion.name, name))
    }

    /// Adds the built-in companions that its actions name. Validation reports any that there are none for.
    pub fn gather_companions(&mut self) {
        Spellbook::of(self.ruleset).gather_companions(self);
    }
}

impl Spellbook {
    /// A monster or conjured creature, ready to be a companion. A name that this edition lacks is looked for in the
    /// first. It knows its spells, but has no companions of its own, so it loses the actions that need them.
    pub fn companion(&self, name: &str) -> Option<Creature> {
        let of_edition = |ruleset| Conjured::of(ruleset).companion.iter().chain(bestiary::printed(ruleset));
        let mut known =
            self.creatures.iter().chain([self.ruleset, Ruleset::default()].into_iter().flat_map(of_edition));
        let mut companion = known.find(|creature| same_name(&creature.name, name))?.clone();
        self.teach(&mut companion);
        companion.companions.clear();
        companion.actions.retain(|action| action.companion_names().next().is_none());
        let actions = &companion.actions;
        companion.multiattack.retain(|routine| routine.iter().all(|name| actions.iter().any(|own| own.name == *name)));
        Some(companion)
    }

    pub(crate) fn gather_companions(&self, creature: &mut Creature) {
        let names: Vec<String> = creature.actions.iter().flat_map(Action::companion_names).map(str::to_owned).collect();
        for name in names {
            if creature.companion(&name).is_none() {
                let spirit = Conjured::of(self.ruleset).spirit.iter().find_map(|spirit| spirit.called(&name, creature));
                let spirit = spirit.map(|spirit| Creature { ruleset: self.ruleset, ..spirit });
                creature.companions.extend(spirit.or_else(|| self.companion(&name)));
            }
        }
    }
}
