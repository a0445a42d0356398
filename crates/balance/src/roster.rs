//! The monsters of one fight, and how hard they are on paper.

use std::fmt;
use std::sync::Arc;

use enumset::EnumSet;
use rules::{Group, Monster};
use serde::{Deserialize, Serialize};

use crate::role::{self, Player};
use crate::{Budget, Party, Rating, Role, Tuning, XpRating};

/// It holds whole monsters, so a stored roster does not change with the bestiary.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    pub groups: Vec<RosterGroup>,
}

/// Some monsters of one kind, and the part that they play.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RosterGroup {
    pub monster: Arc<Monster>,
    pub count: u8,
    pub role: Role,
}

/// A roster, rated against one party.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rated {
    pub roster: Roster,
    pub total: Budget,
    pub budget: Rating,
    pub xp: XpRating,
}

/// Gives any monsters their roles, and rates them by budget and by experience.
pub fn rate(groups: &[Group], party: &Party, tuning: &Tuning) -> Rated {
    Roster::cast(groups, tuning.deadly(&party.profile), EnumSet::empty()).rate(party, tuning)
}

impl Roster {
    /// Gives out the `asked` roles first, and to every other group the role that suits it best.
    pub(crate) fn cast(groups: &[Group], deadly: Budget, asked: EnumSet<Role>) -> Self {
        let player = |Group { monster, count }: &Group| Player {
            share: Budget::of(monster).share_of(deadly),
            count: *count,
            suits: Role::by_mechanics(monster),
        };
        let players: Vec<Player> = groups.iter().map(player).collect();
        let roles = role::cast(&players, asked).into_iter().zip(role::open_roles(&players));
        let groups = groups.iter().zip(roles).map(|(group, (given, open))| RosterGroup {
            monster: Arc::clone(&group.monster),
            count: group.count,
            role: given.or(open.iter().next()).unwrap_or(Role::Brute),
        });
        Self { groups: groups.collect() }
    }

    pub fn rate(self, party: &Party, tuning: &Tuning) -> Rated {
        let total = self.total();
        let xp = XpRating::new(party, self.headcount(), self.xp());
        Rated { roster: self, total, budget: tuning.budget_rating(&party.profile, total), xp }
    }

    /// Summed hit points and damage per round, to a hundredth.
    pub fn total(&self) -> Budget {
        let total: Budget = self.groups.iter().map(|group| Budget::of(&group.monster) * group.count.into()).sum();
        total.map(|figure| (figure * 100.0).round() / 100.0)
    }

    pub fn headcount(&self) -> u32 {
        self.groups.iter().map(|group| u32::from(group.count)).sum()
    }

    /// The experience for defeating them all.
    pub fn xp(&self) -> u32 {
        self.monsters().map(|monster| monster.xp).sum()
    }

    /// Each monster, as many times as it appears.
    pub fn monsters(&self) -> impl Iterator<Item = &Arc<Monster>> {
        self.groups.iter().flat_map(|group| std::iter::repeat_n(&group.monster, group.count.into()))
    }

    /// Whether two rosters from one bestiary are the same, in whatever order.
    pub(crate) fn has_the_monsters_of(&self, other: &Self) -> bool {
        let has = |theirs: &RosterGroup| {
            self.groups.iter().any(|own| own.count == theirs.count && Arc::ptr_eq(&own.monster, &theirs.monster))
        };
        self.groups.len() == other.groups.len() && other.groups.iter().all(has)
    }

    pub fn to_groups(&self) -> Vec<Group> {
        self.groups.iter().map(|group| Group { monster: Arc::clone(&group.monster), count: group.count }).collect()
    }
}

/// Writes "Wight, 5 Skeletons", which [`rules::Bestiary::parse_list`] reads back.
impl fmt::Display for Roster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_groups().iter().map(Group::to_string).collect::<Vec<_>>().join(", "))
    }
}
