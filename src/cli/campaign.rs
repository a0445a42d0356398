//! `campaign`.

use balance::{Method, Settings};
use clap::{Args, Subcommand};
use combat::Grade;
use present::words::{aside, counted};
use rules::Life;

use super::campaign_file::{ExportCampaign, ImportCampaign};
use super::context::{CAMPAIGN_HELP, PARTY_HELP};
use super::page::{Page, figure, text};
use super::party::write_party;
use super::{Context, Error, values};
use crate::service::{CampaignView, HeroStanding, MemberView, Place, SettingsChange, Standing};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Start a campaign
    New {
        /// What to call it
        name: String,
        #[arg(long, help = PARTY_HELP)]
        party: String,
        #[command(flatten)]
        settings: SettingFlags,
    },
    /// Change how a campaign's fights are built and forecast; its locked dungeons stay as they are
    Set {
        #[arg(help = CAMPAIGN_HELP)]
        name: String,
        #[command(flatten)]
        settings: SettingFlags,
    },
    /// Write a campaign as one file, for another machine
    Export(ExportCampaign),
    /// Add the campaign of such a file, or bring it up to date
    Import(ImportCampaign),
    /// List the campaigns
    List,
    /// Show a campaign's party, and how its game stands
    Show {
        #[arg(help = CAMPAIGN_HELP)]
        name: String,
    },
    /// Replace a campaign's heroes with others; its gold, maps and locked dungeons stay as they are
    Party {
        #[arg(help = CAMPAIGN_HELP)]
        name: String,
        #[arg(long, help = PARTY_HELP)]
        party: String,
    },
}

#[derive(Debug, Args)]
pub struct SettingFlags {
    /// How its rosters are chosen [at first: forecast]
    #[arg(long, value_name = "forecast|budget")]
    method: Option<Method>,
    /// How well the autopilot plays the heroes in its forecasts [at first: practised]
    #[arg(long, value_name = "new|practised|expert")]
    grade: Option<Grade>,
    /// How many rounds a deadly fight lasts by budget; 2 is the harsh reading [at first: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = values::number("--rounds", 1.0..=10.0))]
    rounds: Option<f64>,
}

impl From<SettingFlags> for SettingsChange {
    fn from(SettingFlags { method, grade, rounds }: SettingFlags) -> Self {
        Self { method, grade, rounds }
    }
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<(), Error> {
        let service = &context.service;
        let campaign = match self {
            Self::New { name, party, settings } => {
                service.new_campaign(&name, context.party(&party)?, settings.into())?
            }
            Self::Set { name, settings } => {
                context.campaign(&name)?;
                service.change_settings(&name, settings.into())?
            }
            Self::Export(command) => return command.run(context),
            Self::Import(command) => return command.run(context),
            Self::List => return context.show(&service.campaigns()?, |page, all| write_list(page, all)),
            Self::Show { name } => service.campaign(&name)?,
            Self::Party { name, party } => {
                let ruleset = context.asked_ruleset.unwrap_or(service.ruleset_of(&name)?);
                service.replace_party(&name, context.party_in(&party, Some(ruleset))?)?
            }
        };
        context.show(&campaign, write_campaign)
    }
}

fn write_campaign(page: &mut Page, campaign: &CampaignView) {
    let Settings { method, grade, tuning } = campaign.settings;
    let rounds = counted(tuning.rounds, "round");
    page.line(format!(
        "{}: fights are built by {method}, for {grade} players. A deadly budget lasts {rounds}.",
        campaign.name
    ));
    write_party(page, &campaign.party_profile, &campaign.members, campaign.stand_ins);
    if let Some(game) = &campaign.game {
        page.line(format!("The party is {}, with {} gp.", whereabouts(game), game.gold));
        let row = |(hero, member): (&HeroStanding, &MemberView)| {
            let state = match hero.life {
                Life::Up | Life::Regenerating => "",
                Life::Dying { .. } => "dying",
                Life::Stable => "stable",
                Life::Dead => "dead",
            };
            vec![
                text(&hero.name),
                figure(format!("{}/{}", hero.hp, member.hp)),
                figure(hero.xp),
                figure(hero.potions),
                text(state),
            ]
        };
        page.table(&["Hero", "HP now", "XP", "Potions", ""], game.heroes.iter().zip(&campaign.members).map(row));
    }
    if !campaign.dungeons.is_empty() {
        page.line(format!("Locked dungeons: {}.", campaign.dungeons.join(", ")));
    }
}

fn whereabouts(game: &Standing) -> String {
    let Some(Place { floor, depth, cleared, in_fight }) = &game.place else { return "in town".to_owned() };
    let notes =
        [(true, format!("floor {depth}")), (*cleared, "cleared".to_owned()), (*in_fight, "in a fight".to_owned())];
    format!("in {floor}{}", aside(notes.into_iter().filter_map(|(holds, note)| holds.then_some(note))))
}

fn write_list(page: &mut Page, campaigns: &[CampaignView]) {
    if campaigns.is_empty() {
        return page
            .line("There are no campaigns. Start one: undercroft campaign new NAME --party \"fighter 1, cleric 1\"");
    }
    let row = |CampaignView { name, party_profile: profile, dungeons, game, .. }: &CampaignView| {
        let place = game.as_ref().map_or_else(|| "not yet played".to_owned(), whereabouts);
        vec![text(name), figure(profile.party_size), figure(profile.apl), figure(dungeons.len()), text(place)]
    };
    page.table(&["Campaign", "Heroes", "Level", "Dungeons", "Where"], campaigns.iter().map(row));
}
