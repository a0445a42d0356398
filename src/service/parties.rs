//! Editing a campaign's party, a hero or a figure at a time.

use balance::{Contribution, Lineup, Listed, Party, PartyError, PartySpec, Profile, Reckoning, Settings, Yardstick};
use rules::{Hero, HeroSpec};
use serde::Serialize;
use store::{Campaign, CampaignId, Transaction};

use super::bin::Discarded;
use super::campaigns::numbered;
use super::revisions::{require_revision, revision_of};
use super::{Deletion, Error, Service};

/// A campaign's party, and how each of its figures was reached.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PartySheet {
    pub id: i64,
    pub name: String,
    pub revision: u64,
    /// Tonight's, with the overrides in it.
    pub party_profile: Profile,
    /// The same without them.
    pub calculated: Profile,
    /// The overrides.
    pub figures: PartySpec,
    pub stand_ins: bool,
    pub yardstick: Yardstick,
    pub heroes: Vec<HeroLine>,
    /// Its heroes cannot be changed until the fight is over.
    pub in_fight: bool,
    #[serde(skip)]
    pub party: Party,
    #[serde(skip)]
    pub settings: Settings,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct HeroLine {
    pub name: String,
    pub absent: bool,
    pub hp: u16,
    pub ac: u8,
    #[serde(flatten)]
    pub contribution: Contribution,
    pub spec: HeroSpec,
}

/// Which party is being changed, and the revision of it that the change was made to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PartyEdit {
    pub campaign: i64,
    pub revision: Option<u64>,
}

impl Service {
    pub fn party_sheet(&self, campaign: i64) -> Result<PartySheet, Error> {
        self.read(|db| sheet(db, numbered(db, campaign)?))
    }

    /// Without the cost of a whole sheet.
    pub fn profile_and_settings(&self, campaign: i64) -> Result<(Profile, Settings), Error> {
        self.read(|db| Ok(db.profile_and_settings(numbered(db, campaign)?)?))
    }

    pub fn add_hero(&self, edit: PartyEdit, spec: HeroSpec) -> Result<PartySheet, Error> {
        self.edit_party(edit, |lineup| {
            lineup.add(Hero::new(spec.joining(lineup.ruleset())).map_err(PartyError::from)?);
            Ok(())
        })
    }

    /// Picks that do not suit a new class, level or edition go back to the suggested ones.
    pub fn replace_hero(&self, edit: PartyEdit, place: usize, spec: HeroSpec) -> Result<PartySheet, Error> {
        self.edit_party(edit, |lineup| {
            let Listed { hero: old, absent } = take_hero(lineup, place)?;
            let spec = spec.joining(lineup.ruleset());
            let outline = |spec: &HeroSpec| (spec.class.clone(), spec.level, spec.edition());
            let hero = match Hero::new(spec.clone()) {
                Err(_) if outline(&spec) != outline(&old.spec) => {
                    let suggested = HeroSpec::default();
                    let HeroSpec { choices, feats, fighting_style, expertise, .. } = suggested;
                    Hero::new(HeroSpec { choices, feats, fighting_style, expertise, ..spec })
                }
                hero => hero,
            };
            lineup.insert(place, Listed { hero: hero.map_err(PartyError::from)?, absent });
            Ok(())
        })
    }

    /// An absent hero is left out of the profile, of forecasts and of play.
    pub fn set_absent(&self, edit: PartyEdit, place: usize, absent: bool) -> Result<PartySheet, Error> {
        self.edit_party(edit, |lineup| {
            lineup.heroes.get_mut(place).ok_or(Error::NoSuchHero(place))?.absent = absent;
            Ok(())
        })
    }

    /// Replaces all the overrides.
    pub fn set_figures(&self, edit: PartyEdit, figures: PartySpec) -> Result<PartySheet, Error> {
        self.edit_party(edit, |lineup| Ok(lineup.set_figures(figures)?))
    }

    pub fn remove_hero(&self, PartyEdit { campaign, revision }: PartyEdit, place: usize) -> Result<Deletion, Error> {
        self.write(|db| {
            let take = |lineup: &mut Lineup| take_hero(lineup, place);
            let Listed { hero, absent } = self.change_party(db, numbered(db, campaign)?, revision, take)?;
            let name = hero.name().to_owned();
            Discarded::Hero { campaign, place, absent, hero: Box::new(hero) }.keep(db, &name)
        })
    }

    /// Ends the party's trip, and any fight that it is in. The table can undo this.
    pub fn recall_party(&self, campaign: i64) -> Result<PartySheet, Error> {
        let name = self.campaign_name(campaign)?;
        self.replace_party(&name, super::PartySource::Campaign(name.clone()))?;
        self.party_sheet(campaign)
    }

    fn edit_party(
        &self,
        PartyEdit { campaign, revision }: PartyEdit,
        change: impl FnOnce(&mut Lineup) -> Result<(), Error>,
    ) -> Result<PartySheet, Error> {
        self.write(|db| {
            let id = numbered(db, campaign)?;
            self.change_party(db, id, revision, change)?;
            sheet(db, id)
        })
    }

    /// The campaign's game goes on with the changed party, from where it is.
    pub(super) fn change_party<T>(
        &self,
        db: &Transaction<'_>,
        campaign: CampaignId,
        revision: Option<u64>,
        change: impl FnOnce(&mut Lineup) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let party = db.campaign(campaign)?.party;
        require_revision("the party", &party, revision)?;
        let mut lineup = party.lineup();
        let done = change(&mut lineup)?;
        let party = Party::try_from(lineup)?;
        match db.game(campaign)? {
            Some(before) => {
                let mut game = before.game.clone();
                game.regroup(party)?;
                db.save_game(campaign, Some(&before), game, &[])?;
            }
            None => db.set_party(campaign, &party)?,
        }
        Ok(done)
    }
}

fn take_hero(lineup: &mut Lineup, place: usize) -> Result<Listed, Error> {
    match place < lineup.heroes.len() {
        false => Err(Error::NoSuchHero(place)),
        true if lineup.stand_ins => Err(Error::StandIn),
        true => Ok(lineup.heroes.remove(place)),
    }
}

fn sheet(db: &Transaction<'_>, id: CampaignId) -> Result<PartySheet, Error> {
    let Campaign { name, party, settings, .. } = db.campaign(id)?;
    let Reckoning { calculated, yardstick, contributions, .. } = party.reckoning();
    let line = |((hero, absent), contribution): ((&Hero, bool), _)| HeroLine {
        name: hero.name().to_owned(),
        absent,
        hp: hero.creature.hit_points,
        ac: hero.listed_armor_class(),
        contribution,
        spec: hero.spec.clone(),
    };
    Ok(PartySheet {
        id: id.number(),
        name,
        revision: revision_of(&party),
        party_profile: party.profile,
        calculated,
        figures: party.figures().clone(),
        stand_ins: party.stand_ins,
        yardstick,
        heroes: party.company().into_iter().zip(contributions).map(line).collect(),
        in_fight: db.glimpse(id)?.is_some_and(|game| game.fight().is_some()),
        party,
        settings,
    })
}
