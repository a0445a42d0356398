//! `monster`.

use std::ops::RangeInclusive;

use balance::Role;
use clap::Subcommand;
use present::words::counted;
use rules::Challenge;

use super::export::ExportMonster;
use super::page::{Page, figure, text};
use super::{Context, Error, values};
use crate::service::{MonsterFilter, MonsterView, Removed};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the monsters that meet every filter
    List {
        /// Whole tags, all of which a monster must have
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        tags: Vec<String>,
        /// leader, minion, brute, artillery, skirmisher or controller
        #[arg(long)]
        role: Option<Role>,
        /// One challenge rating, or a range like 1/4..3
        #[arg(long, allow_hyphen_values = true, value_parser = values::challenges)]
        cr: Option<RangeInclusive<Challenge>>,
        /// The party that leaders and minions are measured against [default: four heroes of level 5]
        #[arg(long)]
        party: Option<String>,
        /// Only the monsters that you have imported
        #[arg(long)]
        homebrew: bool,
    },
    /// Show a monster's stat block
    Show {
        /// In any letter case, with or without quotes
        #[arg(required = true)]
        name: Vec<String>,
    },
    /// Write the bestiary as CSV, or one monster as an actor for Foundry VTT
    Export(ExportMonster),
    /// Remove a monster that you have imported
    Remove {
        /// In any letter case, with or without quotes
        #[arg(required = true)]
        name: Vec<String>,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        match self {
            Self::List { tags, role, cr, party, homebrew } => {
                let party = party.map(|party| context.party(&party)).transpose()?;
                let ruleset = context.ruleset_for(party.as_ref())?;
                let assumes_party = party.is_none() && matches!(role, Some(Role::Leader | Role::Minion));
                let filter = MonsterFilter {
                    tags: values::entries(tags),
                    role,
                    cr,
                    party,
                    homebrew,
                    ruleset,
                    ..Default::default()
                };
                let monsters = context.service.monsters(filter)?;
                context.show(&monsters, |page, monsters| {
                    write_list(page, monsters);
                    if assumes_party {
                        page.line(
                            "Leaders and minions are measured against four heroes of level 5. Give --party for yours.",
                        );
                    }
                })
            }
            Self::Show { name } => {
                context.show(&context.service.monster(context.ruleset(), &name.join(" "))?, |page, view| {
                    page.verbatim(&present::stat_block(&view.monster));
                })
            }
            Self::Export(command) => command.run(context),
            Self::Remove { name } => {
                let removed = context.service.remove_monster(context.ruleset(), &name.join(" "))?;
                context.show(&removed, |page, Removed { name, restored }| {
                    page.line(format!("Removed {name}.{}", if *restored { " The built-in one is back." } else { "" }));
                })
            }
        }
    }
}

fn write_list(page: &mut Page, monsters: &[MonsterView]) {
    if monsters.is_empty() {
        return page.line("No monster meets all of those filters.");
    }
    write_table(page, monsters);
    page.line(format!("{}.", counted(monsters.len(), "monster")));
}

pub fn write_table<'a>(page: &mut Page, monsters: impl IntoIterator<Item = &'a MonsterView>) {
    let row = |view: &MonsterView| {
        vec![
            text(&view.name),
            figure(view.monster.cr),
            figure(view.hp),
            figure(view.ac),
            figure(format!("{:.1}", view.dpr)),
            text(view.tags.join(", ")),
            text(view.unmodelled.join("; ")),
        ]
    };
    page.table(&["Monster", "CR", "HP", "AC", "DPR", "Tags", "Unmodelled"], monsters.into_iter().map(row));
}
