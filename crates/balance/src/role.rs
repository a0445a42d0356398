//! The parts that monsters play in a fight.

use enumset::EnumSet;
use rules::{
    Ability, Action, Circumstance, Condition, Creature, Effect, Feet, Maneuver, Modifier, Monster, Size, Target,
    vocabulary,
};

use crate::Budget;
use crate::strike::Strike;

vocabulary! {
    /// Where a monster could play several, the first is the one that is shown.
    Role as "role" {
        Leader = "leader",
        Minion = "minion",
        /// It hampers: paralysis, fear, webs, draining.
        Controller = "controller",
        /// It is quick, or slips away.
        Skirmisher = "skirmisher",
        /// It is about as dangerous from afar as up close.
        Artillery = "artillery",
        /// It stands and trades blows.
        Brute = "brute",
    }
}

/// Shares of the Deadly budget.
pub(crate) const LEADER_FROM: f64 = 1.0 / 6.0;
const MINION_UP_TO: f64 = 1.0 / 8.0;
/// A leader is at least this many times as strong as anyone that it leads.
const LEADERS_EDGE: f64 = 1.5;
/// Further than a weapon is thrown.
const ARTILLERY_RANGE: Feet = 40;

impl Role {
    /// The roles that its mechanics suit, whoever it fights. There is always at least one.
    pub fn by_mechanics(monster: &Monster) -> EnumSet<Self> {
        let creature = &monster.creature;
        let strong = creature.scores.score(Ability::Strength) > creature.scores.score(Ability::Dexterity);
        let sturdy = f64::from(creature.hit_points) >= 3.0 * monster.dpr;
        let suits = [
            (Self::Controller, creature.actions.iter().any(hampers)),
            (Self::Skirmisher, is_quick(creature, strong)),
            (Self::Artillery, fights_from_afar(creature)),
            (Self::Brute, strong && sturdy),
        ];
        let roles: EnumSet<Self> = suits.into_iter().filter_map(|(role, suited)| suited.then_some(role)).collect();
        let otherwise = if strong || sturdy { Self::Brute } else { Self::Skirmisher };
        if roles.is_empty() { otherwise.into() } else { roles }
    }

    /// Whether it is strong enough to lead, or weak enough to be a minion, in fights of this Deadly budget.
    pub fn by_budget(monster: &Monster, deadly: Budget) -> Option<Self> {
        match Budget::of(monster).share_of(deadly) {
            LEADER_FROM.. => Some(Self::Leader),
            ..=MINION_UP_TO => Some(Self::Minion),
            _ => None,
        }
    }
}

fn hampers(action: &Action) -> bool {
    let slows = |modifier: &Modifier| {
        matches!(
            modifier,
            Modifier::Speed(..0)
                | Modifier::Pace(..100)
                | Modifier::Turned
                | Modifier::Confused { .. }
                | Modifier::Dominated
        )
    };
    // What befalls only a creature that is already down hampers nobody.
    let mut impacts = action.direct_impacts().filter(|impact| !impact.when.all.contains(Circumstance::Felled));
    !action.helps()
        && impacts.any(|impact| {
            let lasting = impact.status.as_ref().is_some_and(|status| {
                !(status.conditions - Condition::Invisible).is_empty() || status.modifiers.iter().any(slows)
            });
            lasting || impact.effects.iter().any(|effect| matches!(effect, Effect::DrainMaximum | Effect::Sap(_)))
        })
}

fn is_quick(creature: &Creature, strong: bool) -> bool {
    let slips_away = |modifier: &Modifier| match modifier {
        Modifier::BonusActions(maneuvers) => !(*maneuvers - Maneuver::Dash).is_empty(),
        other => *other == Modifier::Elusive,
    };
    let fast = creature.size <= Size::Large && creature.speed.over_land() >= if strong { 50 } else { 40 };
    fast || creature.modifiers().any(slips_away)
}

fn fights_from_afar(creature: &Creature) -> bool {
    let is_far = |action: &Action| {
        ARTILLERY_RANGE
            <= match (action.attack, action.target) {
                (Some(attack), _) => attack.range.map_or(0, |range| range.normal),
                (None, Target::Creatures { range, .. }) => range,
                (None, Target::Area(area)) => area.range,
                (None, _) => 0,
            }
    };
    let best_turn = |counts: &dyn Fn(&Action) -> bool| {
        let strikes = Strike::all(creature).filter(|strike| counts(strike.action));
        let named = |name: &String| strikes.clone().find(|strike| strike.action.name == *name);
        let routines =
            creature.multiattack.iter().map(|names| names.iter().filter_map(named).map(Strike::listed).sum());
        strikes.clone().map(Strike::listed).chain(routines).fold(0.0, f64::max)
    };
    let (far, near) = (best_turn(&is_far), best_turn(&|action| action.attack.is_some() && !is_far(action)));
    far > 0.0 && far >= 0.9 * near
}

/// What casting needs to know of one kind of monster in a roster.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Player {
    /// One monster's share of the Deadly budget.
    pub share: f64,
    pub count: u8,
    pub suits: EnumSet<Role>,
}

/// The roles that each kind could play in this company, which decides who leads and who follows.
pub(crate) fn open_roles(players: &[Player]) -> impl Iterator<Item = EnumSet<Role>> {
    let leads = |index: usize| {
        let Player { share, count, .. } = players[index];
        let mut others = players.iter().enumerate().filter(|&(other, _)| other != index);
        let few = count == 1 || count == 2 && players.len() > 1;
        few && share >= LEADER_FROM && others.all(|(_, other)| share >= LEADERS_EDGE * other.share)
    };
    let leader = (0..players.len()).find(|&index| leads(index));
    let minion_up_to = leader.map_or(MINION_UP_TO, |leader| MINION_UP_TO.max(players[leader].share / 3.0));
    players.iter().enumerate().map(move |(index, player)| match player.share {
        _ if leader == Some(index) => player.suits | Role::Leader,
        share if share <= minion_up_to => player.suits | Role::Minion,
        _ => player.suits,
    })
}

/// Gives as many of the `asked` roles as can be to a kind each.
pub(crate) fn cast(players: &[Player], asked: EnumSet<Role>) -> Vec<Option<Role>> {
    /// Finds a kind for `role`, moving another role on if it must.
    fn place(role: Role, open: &mut [EnumSet<Role>], given: &mut [Option<Role>]) -> bool {
        (0..given.len()).any(|index| {
            if !open[index].contains(role) {
                return false;
            }
            // Each kind is tried once, which keeps roles from chasing each other round.
            open[index].clear();
            let placed = given[index].is_none_or(|other| place(other, open, given));
            if placed {
                given[index] = Some(role);
            }
            placed
        })
    }

    let mut given = vec![None; players.len()];
    for role in asked {
        let mut open: Vec<_> = open_roles(players).collect();
        place(role, &mut open, &mut given);
    }
    given
}
