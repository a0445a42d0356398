//! Why the XP method and the forecast rate a fight differently.
//!
//! XP knows only challenge ratings, levels and a headcount. Each reason is a fact of this fight that it cannot see,
//! and that pulls the way that the forecast went. The first that holds is given.

use std::fmt;

use enumset::EnumSet;
use rules::{Creature, DamageType, Modifier, Monster, Property, Target};

use crate::offense::Routine;
use crate::typical::TYPICAL;
use crate::{Forecast, Party, Profile, Rated, Rating, Role, Tuning, XpMethod, odds, percent};

/// A cost within this factor of a band is all but in it.
const NEARLY: f64 = 1.08;
/// A party this many times as strong as is typical, or as weak, is not what the XP tables assume.
const UNUSUAL_PARTY: f64 = 1.2;
/// Monsters are meant to hit about half the time.
const SELDOM: f64 = 0.35;
const OFTEN: f64 = 0.65;
/// An ability counts if those who have it bring this share of the fight's XP.
const TELLING_SHARE: f64 = 1.0 / 3.0;

/// It is written as one or two sentences.
#[derive(Debug, Clone, PartialEq)]
pub struct Disagreement {
    pub xp: Rating,
    pub forecast: Rating,
    pub reason: Reason,
}

/// Those that hold a name say which monster it is.
#[derive(Debug, Clone, PartialEq)]
pub enum Reason {
    /// The fight is beyond the top of the XP scale.
    OffTheScale {
        win_rate: f64,
    },
    /// Its cost is all but in the band that XP gives.
    Borderline {
        cost: f64,
    },
    Unmodelled(String),
    Outnumbered {
        monsters: u32,
        heroes: usize,
    },
    /// Without the multiplier for their number, XP would be no higher than the forecast.
    Multiplier(f64),
    /// The chance that the monsters' attacks hit.
    Accuracy(f64),
    /// The party's strength, as a multiple of a typical one's.
    PartyStrength(f64),
    ResistsWeapons(String),
    Regenerates(String),
    HitsSeveral(String),
    Hampers(String),
    /// Nothing stands out but how much of their `listed` damage they land each round, and for how long.
    Attrition {
        listed: f64,
        landed: f64,
        rounds: f64,
    },
}

impl Disagreement {
    pub fn of(rated: &Rated, party: &Party, forecast: &Forecast, tuning: &Tuning) -> Option<Self> {
        let Forecast { cost, win_rate, mean_rounds: rounds, .. } = *forecast;
        let rating = tuning.cost_from.rate(cost);
        let is_near = |band| [cost * NEARLY, cost / NEARLY].iter().any(|&cost| tuning.cost_from.rate(cost) == band);
        let (xp, facts) = (rated.xp.rating, Facts { rated, party });
        let reason = match (xp, rating) {
            _ if xp == rating => return None,
            (Rating::Deadly, Rating::Overwhelming) => Some(Reason::OffTheScale { win_rate }),
            _ if is_near(xp) => Some(Reason::Borderline { cost }),
            _ if xp > rating => facts.why_easier(rating),
            _ => facts.why_harder(),
        };
        let hit_points: f64 = party.heroes.iter().map(|hero| f64::from(hero.creature.hit_points)).sum();
        let attrition =
            Reason::Attrition { listed: rated.total.dpr, landed: cost * hit_points / rounds.max(1.0), rounds };
        Some(Self { xp, forecast: rating, reason: reason.unwrap_or(attrition) })
    }
}

struct Facts<'a> {
    rated: &'a Rated,
    party: &'a Party,
}

impl Facts<'_> {
    fn why_easier(&self, rating: Rating) -> Option<Reason> {
        let (monsters, heroes) = (self.rated.roster.headcount(), self.party.heroes.len());
        let multiplier = match self.rated.xp.method {
            XpMethod::Thresholds { floors, multiplier, .. } => {
                let unmultiplied = Rating::ALL[floors.iter().filter(|&&floor| self.rated.xp.raw >= floor).count()];
                (monsters > 2 && unmultiplied <= rating).then_some(Reason::Multiplier(multiplier))
            }
            XpMethod::Budgets { .. } => None,
        };
        let reasons = [
            self.who(|monster| monster.creature.main_threat_unmodelled).map(Reason::Unmodelled),
            Some(self.party_strength()).filter(|&times| times >= UNUSUAL_PARTY).map(Reason::PartyStrength),
            (3 * monsters as usize <= heroes).then_some(Reason::Outnumbered { monsters, heroes }),
            Some(self.accuracy()).filter(|&chance| chance <= SELDOM).map(Reason::Accuracy),
            multiplier,
        ];
        reasons.into_iter().flatten().next()
    }

    fn why_harder(&self) -> Option<Reason> {
        let foe = TYPICAL.monster(self.party.profile.apl);
        let is_plainly_armed = self.party.heroes.iter().any(|hero| {
            let best = Routine::all(&hero.creature, foe).max_by(|(_, a), (_, b)| a.turn.total_cmp(&b.turn));
            best.is_some_and(|(strike, _)| !strike.action.all_properties().contains(Property::Magical))
        });
        let resists = |monster: &Monster| {
            is_plainly_armed && monster.creature.defenses.share_taken(DamageType::Slashing, EnumSet::empty()) < 1.0
        };
        let regenerates =
            |monster: &Monster| monster.creature.modifiers().any(|own| matches!(own, Modifier::Regeneration { .. }));
        let reasons = [
            Some(self.party_strength()).filter(|&times| times <= UNUSUAL_PARTY.recip()).map(Reason::PartyStrength),
            self.who(resists).map(Reason::ResistsWeapons),
            self.who(|monster| hits_several(&monster.creature)).map(Reason::HitsSeveral),
            self.who(regenerates).map(Reason::Regenerates),
            self.who(|monster| Role::by_mechanics(monster).contains(Role::Controller)).map(Reason::Hampers),
            Some(self.accuracy()).filter(|&chance| chance >= OFTEN).map(Reason::Accuracy),
        ];
        reasons.into_iter().flatten().next()
    }

    /// The first kind that has something, if those that have it are a telling part of the fight.
    fn who(&self, has_it: impl Fn(&Monster) -> bool) -> Option<String> {
        let those: Vec<_> = self.rated.roster.monsters().filter(|monster| has_it(monster)).collect();
        let xp: u32 = those.iter().map(|monster| monster.xp).sum();
        let first = those.first().filter(|_| f64::from(xp) >= TELLING_SHARE * f64::from(self.rated.xp.raw))?;
        Some(first.name().to_owned())
    }

    /// By the heroes who are played, whatever figures have been laid over theirs.
    fn party_strength(&self) -> f64 {
        let strength = |profile: Profile| (profile.budgets.dpr * profile.budgets.effective_hp).sqrt();
        let Profile { apl, party_size, ruleset, .. } = self.party.profile;
        strength(Profile::of(&self.party.heroes, ruleset)) / strength(Profile::typical_at(apl, party_size))
    }

    /// Weighted by damage.
    fn accuracy(&self) -> f64 {
        let heroes = &self.party.heroes;
        let chance = |monster: &Monster| {
            let armor = heroes.iter().map(|hero| hero.creature.standing_armor_class());
            armor.map(|armor| odds::to_hit(armor, monster.primary_attack_bonus, 20)).sum::<f64>() / heroes.len() as f64
        };
        self.rated.roster.monsters().map(|monster| monster.dpr * chance(monster)).sum::<f64>() / self.rated.total.dpr
    }
}

fn hits_several(creature: &Creature) -> bool {
    creature.actions.iter().any(|action| matches!(action.target, Target::Area(_)) && action.deals_damage())
}

impl fmt::Display for Disagreement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "XP calls this {}, but it plays as {}: ", self.xp, self.forecast)?;
        match &self.reason {
            Reason::OffTheScale { win_rate } => {
                write!(f, "XP has no word above deadly, and the party wins {} of these fights.", percent(*win_rate))
            }
            Reason::Borderline { cost } => {
                write!(f, "at a cost of {}, it is close to the line between the two.", percent(*cost))
            }
            Reason::Unmodelled(name) => {
                write!(f, "the forecast cannot play the {name}'s main threat, so XP may be the better guide.")
            }
            Reason::Outnumbered { monsters, heroes } => {
                write!(f, "each round the heroes take {heroes} turns to the monsters' {monsters}.")
            }
            Reason::Multiplier(times) => write!(
                f,
                "XP is multiplied by {times} for their number, but a crowd deals less damage with each one that falls."
            ),
            Reason::Accuracy(chance) => {
                write!(f, "against these heroes' armor, the monsters' attacks hit {} of the time.", percent(*chance))
            }
            Reason::PartyStrength(times) => write!(
                f,
                "XP knows only the heroes' levels, and these are {} {} than is typical of them.",
                percent((times - 1.0).abs()),
                if *times > 1.0 { "stronger" } else { "weaker" }
            ),
            Reason::ResistsWeapons(name) => {
                write!(f, "the {name} resists this party's ordinary weapons, so it outlasts its hit points.")
            }
            Reason::Regenerates(name) => write!(f, "the {name} regenerates, so it outlasts its hit points."),
            Reason::HitsSeveral(name) => write!(f, "the {name} can hurt several heroes at once, whatever their armor."),
            Reason::Hampers(name) => {
                write!(f, "the {name} weakens or holds heroes as well as hurting them, which XP counts for little.")
            }
            Reason::Attrition { listed, landed, .. } if self.forecast < self.xp => write!(
                f,
                "on paper the monsters deal {listed:.0} damage a round, but with misses, lost turns and their own \
                 losses they land {landed:.0}."
            ),
            Reason::Attrition { landed, rounds, .. } => {
                write!(f, "the monsters last {rounds:.1} rounds, and land {landed:.0} damage in each.")
            }
        }
    }
}
