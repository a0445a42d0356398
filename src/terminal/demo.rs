//! A game to watch, which needs no campaign.

use std::sync::Arc;

use balance::PartyError;
use crawl::Destination;
use dungeon::Blueprint;
use present::Tone;
use rules::{HeroSpec, Ruleset};

use super::screen::Screen;
use super::{Error, watch};
use crate::service::{self, PartySource, Seed, Service, SettingsChange};

const CAMPAIGN: &str = "demo";
const PARTY: &str = "fighter 4, cleric 4, rogue 4, wizard 4";

/// The autopilot takes a ready-made party through the first built-in dungeon. Nothing is saved.
pub fn demo(ruleset: Ruleset, seed: Seed, json: bool) -> Result<(), Error> {
    let (service, blueprint) = (Service::in_memory()?, &Blueprint::built_in()[0]);
    let heroes = HeroSpec::parse_list(PARTY).map_err(|error| service::Error::from(PartyError::from(error)))?;
    service.new_campaign(CAMPAIGN, PartySource::Spec(heroes.into()).or_in(ruleset), SettingsChange::default())?;
    let floor = service.enter_dungeon(CAMPAIGN, blueprint, None, seed.value())?.dungeon.floor;
    let session = &mut service.play(CAMPAIGN, Destination::Dungeon(Arc::new(floor)), seed, &|_| {})?;
    if json {
        return watch::as_json(session, 1);
    }
    let screen = &mut Screen::open();
    screen.say(Tone::Heading, &format!("Undercroft plays itself, with seed {}.", seed.value()))?;
    screen.say(Tone::Plain, &blueprint.description)?;
    watch::as_text(session, 1, screen)?;
    screen.verbatim(&format!(
        "\nTo play:  undercroft campaign new mine --party \"{PARTY}\"\n\
         and then: undercroft play --campaign mine\n"
    ))?;
    Ok(())
}
