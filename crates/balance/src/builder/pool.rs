//! The monsters that a slot can draw on, each with what the search needs to know of it.

use std::sync::Arc;

use enumset::EnumSet;
use rules::{Bestiary, Group, Monster};

use super::company::Company;
use super::fairness::Fairness;
use super::{BuildError, Limits, Rule};
use crate::{Budget, Difficulty, Party, Role, Slot};

/// Monsters with these tags are left out, unless the slot asks for the tag.
pub const ONLY_ON_REQUEST: [&str; 3] = ["aquatic", "harmless", "alternate-form"];

/// Some of the slot's tags, with a bit for each.
pub(super) type TagSet = u16;

#[derive(Debug)]
pub(super) struct Candidate {
    pub monster: Arc<Monster>,
    pub worth: Budget,
    /// One monster's share of the Deadly budget.
    pub share: f64,
    pub suits: EnumSet<Role>,
    pub tags: TagSet,
    pub squares: u32,
    pub company: Company,
    pub good: bool,
    /// The rules that any roster with it would break.
    pub breaks: EnumSet<Rule>,
    /// How many must appear.
    pub pinned: u8,
}

impl Candidate {
    pub fn belongs_with(&self, other: &Self) -> bool {
        let mixed_on_request = self.tags != other.tags;
        mixed_on_request || self.good == other.good && self.company.welcomes(other.company)
    }
}

#[derive(Debug)]
pub(super) struct Pool {
    /// The slot's tags, as the bestiary spells them.
    pub tags: Vec<String>,
    pub pinned: Vec<Candidate>,
    pub others: Vec<Candidate>,
}

impl Pool {
    pub fn new(
        bestiary: &Bestiary,
        party: &Party,
        slot: &Slot,
        limits: Limits,
        deadly: Budget,
    ) -> Result<Self, BuildError> {
        let tags: Vec<String> = bestiary.known_tags(&slot.tags)?.into_iter().map(str::to_owned).collect();
        if tags.len() > Slot::MAX_TAGS {
            return Err(BuildError::TooManyTags);
        }
        let pins = if slot.pinned.is_empty() { Vec::new() } else { bestiary.parse_list(&slot.pinned.join(","))? };
        let fairness = Fairness::new(party);
        let candidate = |monster: &Arc<Monster>, pinned: u8| {
            let creature = &monster.creature;
            let squares = u32::from(creature.size.footprint());
            let broken = [
                (Rule::FitsTheRoom, creature.size > limits.largest || squares > limits.squares),
                (Rule::PartyCanKill, !fairness.party_can_kill(creature)),
                (Rule::NoOutrightKill, slot.difficulty < Difficulty::Deadly && fairness.kills_outright(creature)),
            ];
            Candidate {
                monster: Arc::clone(monster),
                worth: Budget::of(monster),
                share: Budget::of(monster).share_of(deadly),
                suits: if slot.roles.is_empty() { EnumSet::empty() } else { Role::by_mechanics(monster) },
                tags: tag_set(monster, &tags),
                squares,
                company: Company::of(monster),
                good: monster.has_tag("good"),
                breaks: broken.into_iter().filter_map(|(rule, broken)| broken.then_some(rule)).collect(),
                pinned,
            }
        };
        let pinned: Vec<_> = pins.iter().map(|pin| candidate(&pin.monster, pin.count)).collect();
        let mut offered = offered(bestiary, party, &tags, &pins)?;
        for name in &slot.without {
            let shunned = bestiary.get(name)?;
            offered.retain(|monster| !Arc::ptr_eq(monster, shunned));
        }
        if offered.is_empty() && pins.is_empty() {
            return Err(BuildError::AllLeftOut);
        }
        let others = offered.into_iter().map(|monster| candidate(monster, 0)).collect();
        Ok(Self { tags, pinned, others })
    }

    /// The kinds that are not pinned, less those that [`Manner::resting`](super::taste::Manner) leaves out.
    pub fn awake(&self, resting: u64) -> impl Iterator<Item = &Candidate> {
        self.others
            .iter()
            .zip(0..)
            .filter(move |&(_, place)| resting.rotate_right(place) & 1 == 0)
            .map(|(kind, _)| kind)
    }
}

/// The monsters, other than the pinned, that have the slot's tags and are fit to be picked unasked.
fn offered<'a>(
    bestiary: &'a Bestiary,
    party: &Party,
    tags: &[String],
    pins: &[Group],
) -> Result<Vec<&'a Arc<Monster>>, BuildError> {
    let ruleset = party.profile.ruleset;
    let unwanted: Vec<&str> = ONLY_ON_REQUEST.into_iter().filter(|&tag| tags.iter().all(|own| own != tag)).collect();
    let playable =
        |monster: &&Arc<Monster>| monster.creature.ruleset == ruleset && !monster.creature.main_threat_unmodelled;
    let playable: Vec<_> = bestiary.all().iter().filter(playable).collect();
    let mut offered = playable.clone();
    offered.retain(|monster| !unwanted.iter().any(|tag| monster.has_tag(tag)));
    for tag in tags {
        // To ask for a tag that only sharks have is to ask for sharks.
        if !offered.iter().any(|monster| monster.has_tag(tag)) {
            offered.extend(playable.iter().filter(|monster| monster.has_tag(tag)));
        }
        if !offered.iter().copied().chain(pins.iter().map(|pin| &pin.monster)).any(|monster| monster.has_tag(tag)) {
            return Err(BuildError::NoneWithTag { tag: tag.clone(), ruleset });
        }
    }
    let has_all = |monster: &&Arc<Monster>| tags.iter().all(|tag| monster.has_tag(tag));
    if offered.iter().any(has_all) {
        offered.retain(has_all);
    } else {
        offered.retain(|monster| tag_set(monster, tags) != 0);
    }
    if offered.is_empty() && pins.is_empty() {
        return Err(BuildError::NoMonsters(ruleset));
    }
    offered.retain(|monster| pins.iter().all(|pin| !Arc::ptr_eq(&pin.monster, monster)));
    Ok(offered)
}

fn tag_set(monster: &Monster, tags: &[String]) -> TagSet {
    tags.iter().enumerate().map(|(index, tag)| TagSet::from(monster.has_tag(tag)) << index).sum()
}
