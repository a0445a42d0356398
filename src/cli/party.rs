//! `party`.

use balance::{PartyBudgets, Profile};
use clap::Subcommand;
use present::words::tenths;

use super::context::PARTY_HELP;
use super::page::{Page, figure, text};
use super::{Context, Error};
use crate::service::MemberView;

pub const STAND_INS: &str =
    "Only figures were given for the party, so stand-in heroes that match them play its fights.";

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Show a party's heroes and the budgets that fights are built from
    Show {
        #[arg(long, help = PARTY_HELP)]
        party: String,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let Self::Show { party } = self;
        let party = context.service.party(context.party(&party)?)?;
        context.show(&party, |page, party| write_party(page, &party.profile, &party.members, party.stand_ins))
    }
}

pub fn write_members<'a>(page: &mut Page, members: impl IntoIterator<Item = &'a MemberView>) {
    let row = |MemberView { name, class, level, hp, ac, dpr }: &MemberView| {
        vec![text(name), text(class), figure(level), figure(hp), figure(ac), figure(format!("{dpr:.1}"))]
    };
    page.table(&["Hero", "Class", "Level", "HP", "AC", "DPR"], members.into_iter().map(row));
}

pub fn write_party(page: &mut Page, profile: &Profile, members: &[MemberView], stand_ins: bool) {
    write_members(page, members);
    let PartyBudgets { dpr, effective_hp, primary_save_dc_avg, primary_ac_avg } = profile.budgets;
    let figures = [
        format!("A party of {}, of average level {} ({}).", profile.party_size, profile.apl, profile.ruleset),
        format!(
            "It deals {} damage a round (DPR), and has {} effective hit points.",
            tenths(dpr),
            tenths(effective_hp)
        ),
        format!(
            "Its average AC is {}, and its average save DC {}.",
            tenths(primary_ac_avg),
            tenths(primary_save_dc_avg)
        ),
    ];
    page.lines(figures.into_iter().chain(stand_ins.then(|| STAND_INS.to_owned())));
}
