//! `spell`.

use clap::Subcommand;
use present::words::{all_of, aside, capitalized, counted};
use rules::Action;

use super::page::{Page, figure, text};
use super::{Context, Error, values};
use crate::service::{self, SpellFilter, SpellView};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the spells that are played and meet every filter
    List {
        /// Only those that this class can learn
        #[arg(long)]
        class: Option<String>,
        /// 0 for cantrips
        #[arg(long, allow_negative_numbers = true, value_parser = values::number("--level", 0..=9_u8))]
        level: Option<u8>,
        /// List the spells that are not played instead
        #[arg(long, conflicts_with = "level")]
        unplayed: bool,
    },
    /// Show what a spell does in play
    Show {
        /// In any letter case, with or without quotes
        #[arg(required = true)]
        name: Vec<String>,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let ruleset = context.edition("a spell")?;
        match self {
            Self::List { class, level, unplayed } => {
                let spells = service::spells(&SpellFilter { ruleset, class, level, unplayed })?;
                context.show(&spells, |page, spells| write_list(page, spells))
            }
            Self::Show { name } => context.show(&service::spell(ruleset, &name.join(" "))?, write_spell),
        }
    }
}

fn write_list(page: &mut Page, spells: &[SpellView]) {
    if spells.is_empty() {
        return page.line("No spell meets all of those filters.");
    }
    let row = |spell: &SpellView| {
        let gist = match &spell.modes[..] {
            [] => "no effect in play".to_owned(),
            [only] => present::action_notes(only).join(", "),
            modes => all_of(modes.iter().filter_map(|mode| rules::base_and_variant(&mode.name).1)),
        };
        vec![text(spell.name), figure(spell.level.map_or(String::new(), |level| level.to_string())), text(gist)]
    };
    page.table(&["Spell", "Level", "In play"], spells.iter().map(row));
    page.line(format!("{}.", counted(spells.len(), "spell")));
}

fn write_spell(page: &mut Page, spell: &SpellView) {
    let facts = match spell.modes.first().and_then(|mode| mode.spell.as_ref()) {
        None => "No effect in play".to_owned(),
        Some(facts) => {
            let components = [(!facts.silent, "verbal"), (!facts.still, "somatic"), (facts.material, "material")];
            let components = aside(components.into_iter().filter_map(|(has, word)| has.then_some(word)));
            match facts.level {
                0 => format!("{} cantrip{components}", capitalized(facts.school)),
                level => format!("Level-{level} {}{components}", facts.school),
            }
        }
    };
    page.lines([spell.name.to_owned(), facts, format!("Classes: {}", spell.classes.join(", "))]);
    for mode in &spell.modes {
        page.line(describe(mode));
    }
    let mut departures: Vec<_> = spell.modes.iter().map(|mode| &mode.differs).filter(|it| !it.is_empty()).collect();
    departures.dedup();
    page.lines(departures.iter().map(|differs| format!("Unlike the SRD's: {differs}")));
}

fn describe(mode: &Action) -> String {
    let growth = match (&mode.upcast, mode.spell_level()) {
        (None, Some(0)) if mode.impacts.iter().any(|impact| !impact.damage.is_empty()) => {
            " Its damage dice grow at levels 5, 11 and 17.".to_owned()
        }
        (Some(upcast), _) => format!(" {}", present::describe_upcast(upcast, mode)),
        (None, _) => String::new(),
    };
    format!("{}{}. {}{growth}", mode.name, aside(present::costs(mode)), present::describe_action(mode))
}
