//! Choosing a floor's theme for a party.

use std::sync::Arc;

use balance::{Challengers, Conditions, Difficulty, Fairness, ONLY_ON_REQUEST, Party, Stage};
use rules::{Dice, Monster};

use crate::band::{Aim, Band, Company, heft};
use crate::theme::Cast;
use crate::tribe::{Gauge, MOST_ALLIES, Suitability, Tribe};
use crate::{Error, FloorRequest, Sources};

/// The most themes whose fights are played at a time.
const AUDITIONS: usize = 4;
/// How often more are played, when the best so far has proved to have one kind of monster.
const RECALLS: usize = 2;

/// Finds the monsters for one party's floors.
pub(crate) struct Populator<'a> {
    party: &'a Party,
    sources: Sources<'a>,
    fairness: Fairness<'a>,
}

impl<'a> Populator<'a> {
    pub fn new(party: &'a Party, sources: Sources<'a>) -> Self {
        Self { party, sources, fairness: Fairness::new(party) }
    }

    /// Rooms of this cost, with no more monsters than a game master would usually run.
    pub fn aim(&self, cost: f64) -> Aim {
        let bands = self.sources.settings.tuning.cost_from;
        let most_monsters = (3 * i16::from(self.party.profile.party_size)).min(12);
        Aim { cost, medium: bands.medium, deadly: bands.deadly, most_monsters }
    }

    /// The themes that have the name and the tags asked for, in a random order, with their rates guessed.
    pub fn tribes(&self, request: &FloorRequest, dice: &mut Dice) -> Result<Vec<Tribe<'a>>, Error> {
        let Sources { bestiary, themes, .. } = self.sources;
        let mut casts = match &request.theme {
            Some(name) => vec![themes.get(name, bestiary)?.cast(bestiary)?],
            None => self.casts(),
        };
        dice.shuffle(&mut casts);
        if !request.tags.is_empty() {
            let tags = bestiary.known_tags(&request.tags)?;
            let has_tags = |monster: &&Arc<Monster>| tags.iter().all(|tag| monster.has_tag(tag));
            casts.retain(|cast| has_tags(&cast.main));
            for cast in &mut casts {
                cast.weaker.retain(has_tags);
                cast.stronger.retain(has_tags);
            }
            if request.theme.is_none() {
                casts.extend(improvise(bestiary.all().iter().filter(has_tags).collect(), dice));
            }
            if casts.is_empty() {
                return Err(Error::NoneWithTags(tags.join("`, `")));
            }
        }
        for cast in &mut casts {
            dice.shuffle(&mut cast.weaker);
            dice.shuffle(&mut cast.stronger);
        }
        Ok(casts.into_iter().map(|cast| self.tribe(cast)).collect())
    }

    /// Takes the first of the themes that serve best. The budget proposes it, and its fights are played to make sure.
    pub fn choose(&self, tribes: &mut Vec<Tribe<'a>>, aim: Aim, seed: u64) -> Result<Tribe<'a>, Error> {
        let mut chosen = self.first_to_serve(tribes, aim, seed)?;
        let is_varied = |tribe: &Tribe<'_>| tribe.suitability(aim) < Suitability::Monotonous;
        for _ in 0..RECALLS {
            if chosen.suitability(aim) == Suitability::Monotonous {
                chosen = self.audition(tribes, aim, seed)?.filter(is_varied).unwrap_or(chosen);
            }
        }
        Ok(chosen)
    }

    fn first_to_serve(&self, tribes: &mut Vec<Tribe<'a>>, aim: Aim, seed: u64) -> Result<Tribe<'a>, Error> {
        loop {
            if let Some(tribe) = self.audition(tribes, aim, seed)? {
                return Ok(tribe);
            }
            if tribes.iter().all(|tribe| tribe.suitability(aim) == Suitability::Unsuited) {
                return Err(Error::Unsuited { instead: self.suitable(aim).into_iter().take(3).collect() });
            }
        }
    }

    /// Takes out a few of the themes, and returns the best unless its fights show that it will not do.
    fn audition(&self, tribes: &mut Vec<Tribe<'a>>, aim: Aim, seed: u64) -> Result<Option<Tribe<'a>>, Error> {
        let conditions = Conditions { grade: self.sources.settings.grade, ..Conditions::of(self.party) };
        let stage = Stage::new(Challengers::Heroes(&self.party.heroes), conditions)?;
        let gauge = &mut Gauge { stage, seed, fights: self.sources.trials.div_ceil(3) * 2 };
        let mut chosen: Option<(Suitability, Tribe<'a>)> = None;
        for _ in 0..AUDITIONS {
            let promises = tribes.iter().map(|tribe| tribe.suitability(aim)).zip(0..);
            let Some((promise, place)) = promises.min() else { break };
            if chosen.as_ref().is_some_and(|&(best, _)| best <= promise) {
                break;
            }
            let mut tribe = tribes.remove(place);
            let surprise = tribe.measure_main(aim, gauge)?;
            // Some of the surprise is in the party, and holds for the other themes.
            tribes.iter_mut().flat_map(|other| &mut other.bands).for_each(|band| band.rate *= surprise.sqrt());
            let suitability = tribe.suitability(aim);
            if chosen.as_ref().is_none_or(|&(best, _)| suitability < best) {
                chosen = Some((suitability, tribe));
            }
        }
        let Some((_, mut tribe)) = chosen else { return Ok(None) };
        tribe.measure_allies(aim, gauge)?;
        Ok((tribe.suitability(aim) < Suitability::Unsuited).then_some(tribe))
    }

    /// The names of the themes that, by the budget, meet the aim with fights of a usual size.
    pub fn suitable(&self, aim: Aim) -> Vec<String> {
        let tribes = self.casts().into_iter().map(|cast| self.tribe(cast));
        tribes.filter(|tribe| tribe.suitability(aim) <= Suitability::Monotonous).map(|tribe| tribe.name).collect()
    }

    /// A bestiary of another edition may lack a theme's monsters, and then it does without the theme.
    fn casts(&self) -> Vec<Cast<'a>> {
        self.sources.themes.themes.iter().filter_map(|theme| theme.cast(self.sources.bestiary).ok()).collect()
    }

    /// Leaves out the monsters that would be unfair to this party.
    fn tribe(&self, Cast { name, main, weaker, stronger }: Cast<'a>) -> Tribe<'a> {
        let tuning = &self.sources.settings.tuning;
        let rate = tuning.aim(Difficulty::Medium) / heft(tuning.target(&self.party.profile, Difficulty::Medium));
        let is_fair = |monster: &&Arc<Monster>| self.fairness.allows(&monster.creature);
        let companies = std::iter::once(Company::Alone)
            .chain(weaker.into_iter().filter(is_fair).map(Company::Weaker))
            .chain(stronger.into_iter().filter(is_fair).map(Company::Stronger));
        let bands = companies.map(|company| Band { main, company, rate, measured: [None; 3] });
        Tribe { name, bands: if is_fair(&main) { bands.collect() } else { Vec::new() }, drags: false }
    }
}

/// Makes a theme around each of some monsters, with those nearest to it in experience as its allies.
fn improvise<'a>(mut monsters: Vec<&'a Arc<Monster>>, dice: &mut Dice) -> Vec<Cast<'a>> {
    // Sharks and sparrows are used only when nothing else has the tags.
    let is_usual = |monster: &&Arc<Monster>| !ONLY_ON_REQUEST.iter().any(|tag| monster.has_tag(tag));
    if monsters.iter().any(is_usual) {
        monsters.retain(is_usual);
    }
    dice.shuffle(&mut monsters);
    let mut by_strength = monsters.clone();
    by_strength.sort_by_key(|monster| monster.xp);
    let cast = |main: &'a Arc<Monster>| {
        let kin = by_strength
            .iter()
            .copied()
            .filter(|other| other.creature.kind == main.creature.kind && other.has_tag("good") == main.has_tag("good"));
        Cast {
            name: main.name().to_lowercase(),
            main,
            weaker: kin.clone().rev().filter(|other| 2 * other.xp < main.xp).take(MOST_ALLIES).collect(),
            // An equal will do, or the weakest of a family would have no ally that a new party can bear.
            stronger: kin.filter(|other| other.xp >= main.xp && !Arc::ptr_eq(other, main)).take(MOST_ALLIES).collect(),
        }
    };
    monsters.into_iter().map(cast).collect()
}
