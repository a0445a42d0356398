//! `encounter`.

use balance::{Budget, Difficulty, Method, PartyStep, Role, Shape, Slot, XpMethod, XpRating};
use clap::Subcommand;
use present::words::tenths;

use super::context::PARTY_HELP;
use super::forecast::{PremiseFlags, write_caveats, write_forecast, write_unmodelled};
use super::page::{Page, figure, rating, text};
use super::{Context, Error, values};
use crate::service::{Fit, GroupView, Sample, Study};

pub const MONSTERS_HELP: &str = "A list like \"wight, 5 skeletons, 2x Zombie\"";

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Find monsters that give a party a fight of some difficulty
    Build {
        #[arg(long, help = PARTY_HELP)]
        party: String,
        /// easy, medium, hard or deadly
        #[arg(long)]
        difficulty: Difficulty,
        /// Tags that the monsters must have
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        tags: Vec<String>,
        /// Any of leader, minion, brute, artillery, skirmisher and controller
        #[arg(long, value_name = "A,B", value_delimiter = ',')]
        roles: Vec<String>,
        /// Monsters that must appear
        #[arg(long, value_name = "MONSTERS", allow_hyphen_values = true)]
        with: Vec<String>,
        /// Add no more of the kinds that are given with --with
        #[arg(long, requires = "with")]
        exact: bool,
        /// A monster that is not to be picked
        #[arg(long, value_name = "MONSTER")]
        without: Vec<String>,
        /// solo, pair, leader (and minions) or horde
        #[arg(long)]
        shape: Option<Shape>,
        /// How the roster is chosen [default: the campaign's, or else forecast]
        #[arg(long, value_name = "forecast|budget")]
        method: Option<Method>,
        #[command(flatten)]
        premises: PremiseFlags,
    },
    /// Rate a fight by forecast, by budget and by experience
    Rate {
        #[arg(long, help = PARTY_HELP)]
        party: String,
        #[arg(long, help = MONSTERS_HELP, allow_hyphen_values = true)]
        monsters: String,
        #[command(flatten)]
        premises: PremiseFlags,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<(), Error> {
        let Context { service, seed, .. } = context;
        let sample = Sample::usual(seed.value());
        let encounter = match self {
            Self::Build { party, difficulty, tags, roles, with, exact, without, shape, method, premises } => {
                let roles = values::entries(roles).iter().map(|role| role.parse::<Role>()).collect::<Result<_, _>>()?;
                let slot = Slot { difficulty, tags: values::entries(tags), roles, pinned: with, exact, without, shape };
                service.build_encounter(context.party(&party)?, &slot, method, premises.into(), sample)?
            }
            Self::Rate { party, monsters, premises } => {
                service.rate_encounter(context.party(&party)?, &monsters, premises.into(), sample)?
            }
        };
        context.show(&encounter, write_encounter)?;
        context.show_seed()
    }
}

fn write_encounter(page: &mut Page, Study { encounter, disagreement, .. }: &Study) {
    let row = |group: &GroupView| {
        let GroupView { name, count, role, cr, hp, ac, dpr, .. } = group;
        vec![figure(count), text(name), text(role), figure(cr), figure(hp), figure(ac), figure(format!("{dpr:.1}"))]
    };
    page.table(&["", "Monster", "Role", "CR", "HP", "AC", "DPR"], encounter.monsters.iter().map(row));
    let target = encounter.fit.as_ref().map(targets);
    page.lines([format!("In all: {}.", budget(encounter.total))].into_iter().chain(target));
    write_misfit(page, "This roster", encounter.fit.as_ref());
    write_unmodelled(page, encounter.monsters.iter().map(|group| (&group.name, &group.unmodelled)));

    let ratings = [encounter.rating.forecast, encounter.rating.budget, encounter.rating.xp];
    page.table(&["By forecast", "By budget", "By XP"], [ratings.map(rating).into()]);
    page.lines([experience(encounter.xp)].into_iter().chain(disagreement.clone()));
    write_forecast(page, &encounter.forecast, true);
    write_unmodelled(page, &encounter.left_out);
    write_caveats(page, encounter.stand_ins);
}

fn targets(fit: &Fit) -> String {
    let rescaled = fit.rescaled_target.map(|target| format!(", which the fights rescaled to {}", budget(target)));
    format!("Target for {}: {}{}.", fit.difficulty, budget(fit.target), rescaled.unwrap_or_default())
}

/// Says what is in the way of a roster that fits, if anything is. `roster` starts the sentence.
pub fn write_misfit(page: &mut Page, roster: &str, fit: Option<&Fit>) {
    if let Some(obstacle) = fit.and_then(|fit| fit.obstacle.as_ref()) {
        page.lines(format!("{roster} is the nearest there is, and does not fit: {obstacle}").lines());
    }
}

fn budget(Budget { hp, dpr }: Budget) -> String {
    format!("{} HP and {} DPR", tenths(hp), tenths(dpr))
}

fn experience(xp @ XpRating { raw, adjusted, method, .. }: XpRating) -> String {
    match method {
        XpMethod::Thresholds { floors: [easy, medium, hard, deadly], multiplier, step } => {
            let step = match step {
                Some(PartyStep::SmallParty) => " (a step up, for fewer than three heroes)",
                Some(PartyStep::LargeParty) => " (a step down, for six heroes or more)",
                None => "",
            };
            let floors = format!("Easy starts at {easy}, medium {medium}, hard {hard}, deadly {deadly}.");
            format!("{raw} XP × {multiplier}{step} is {adjusted} adjusted XP. {floors}")
        }
        XpMethod::Budgets { ceilings: [low, moderate, high] } => {
            format!("{raw} XP is {} in the 2024 rules. Low ends at {low}, moderate {moderate}, high {high}.", xp.word())
        }
    }
}
