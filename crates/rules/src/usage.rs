//! When a monster uses each kind of ability. The kind follows from the mechanics, so homebrew has its rule too.

use enumset::{EnumSet, enum_set};

use crate::{
    Action, Circumstance, Cost, Effect, Maneuver, Modifier, Recovery, Target, Trait, Trigger, Whom, vocabulary,
};

vocabulary! {
    /// A rule of use, which the monsters' procedure follows.
    Usage as "rule of use" {
        Automatic = "automatic",
        Opening = "opening",
        Guard = "guard",
        Counter = "counter",
        Reflex = "reflex",
        Legendary = "legendary",
        Blink = "blink",
        Rush = "rush",
        Mend = "mend",
        Spell = "spell",
        Swallow = "swallow",
        FollowUp = "follow-up",
        Summon = "summon",
        Shift = "shift",
        Buff = "buff",
        Charged = "charged",
        Limited = "limited",
        Extra = "extra",
        Special = "special",
        Charge = "charge",
        PilesOn = "piles on",
        Skulks = "skulks",
        Sprints = "sprints",
        Swoops = "swoops",
        Luck = "luck",
        Getaway = "getaway",
        Seek = "seek",
    }
}

/// What an earlier deed of the user's brings about.
const SET_UP: EnumSet<Circumstance> = enum_set!(
    Circumstance::TargetProne
        | Circumstance::TargetHeld
        | Circumstance::TargetCharmed
        | Circumstance::TargetAtMercy
        | Circumstance::Holding
        | Circumstance::AfterAttack
        | Circumstance::AfterHit
        | Circumstance::AfterFelling
        | Circumstance::AfterHitOnBloodied
);

impl Usage {
    /// The rule for an action. An ordinary attack needs none, nor does what is never used in a fight.
    pub fn of_action(action: &Action) -> Option<Self> {
        let has = |kind: fn(&Effect) -> bool| action.effects().any(kind);
        let only_moves = action.impacts.is_empty() && action.sustains.is_none();
        let only_hinders = !action.deals_damage();
        let motion = action.first.or(action.then).filter(|_| only_moves);
        let needs = action.when.all | action.impacts.first().map_or(EnumSet::empty(), |first| first.when.all);
        let recovery = action.uses.as_ref().map(|uses| uses.recovery).filter(|&recovery| recovery != Recovery::Turn);
        Some(match (action.cost, action.trigger) {
            (Cost::Beforehand | Cost::Unhurried, _) => return None,
            (Cost::Automatic, _) => Self::Automatic,
            (_, Some(trigger)) => Self::of_trigger(trigger),
            _ if has(|effect| *effect == Effect::Withdraw) => Self::Getaway,
            _ if has(|effect| *effect == Effect::Search) => Self::Seek,
            (Cost::Legendary(_), _) => Self::Legendary,
            _ if matches!(action.target, Target::Teleport(_)) || motion.is_some_and(|motion| motion.away) => {
                Self::Blink
            }
            _ if motion.is_some() => Self::Rush,
            _ if action.helps() && action.heals() => Self::Mend,
            _ if action.spell.is_some() => Self::Spell,
            _ if action.modifiers().any(|modifier| matches!(modifier, Modifier::Swallowed { .. })) => Self::Swallow,
            _ if !needs.is_disjoint(SET_UP) => Self::FollowUp,
            _ if has(|effect| matches!(effect, Effect::Summon { .. })) && action.helps() => Self::Summon,
            _ if action.helps() && action.modifiers().any(|it| matches!(it, Modifier::Form(_))) => Self::Shift,
            _ if action.helps() => Self::Buff,
            _ if matches!(recovery, Some(Recovery::Recharge(_))) => Self::Charged,
            _ if recovery.is_some() => Self::Limited,
            (Cost::BonusAction | Cost::Free, _) => Self::Extra,
            (Cost::Attack, _) if let Some(attack) = action.attack.filter(|_| !only_hinders) => {
                return attack.charge.map(|_| Self::Charge);
            }
            _ => Self::Special,
        })
    }

    const fn of_trigger(trigger: Trigger) -> Self {
        match trigger {
            Trigger::FightStarts => Self::Opening,
            Trigger::Hit | Trigger::HitInMelee | Trigger::AllyHitWithin(_) => Self::Guard,
            Trigger::FoeCastsWithin(_) => Self::Counter,
            _ => Self::Reflex,
        }
    }

    /// The rule for a trait, if it leaves its owner anything to decide.
    pub fn of_trait(own: &Trait) -> Option<Self> {
        own.modifiers.iter().find_map(Self::of_modifier)
    }

    pub fn of_modifier(modifier: &Modifier) -> Option<Self> {
        match modifier {
            Modifier::Advantage { when, .. } | Modifier::ExtraDamage { when, .. } => {
                when.all.contains(Circumstance::AllyBesideTarget).then_some(Self::PilesOn)
            }
            Modifier::BonusActions(maneuvers) if maneuvers.contains(Maneuver::Hide) => Some(Self::Skulks),
            Modifier::BonusActions(maneuvers) if maneuvers.contains(Maneuver::Dash) => Some(Self::Sprints),
            Modifier::Elusive => Some(Self::Swoops),
            Modifier::LegendaryResistance | Modifier::Boost { .. } | Modifier::Reroll(_) | Modifier::SureHit => {
                Some(Self::Luck)
            }
            _ => None,
        }
    }

    /// The rule in one sentence, whose subject is the monster.
    pub const fn sentence(self) -> &'static str {
        match self {
            Self::Automatic => "It has no choice: this happens whenever its moment comes.",
            Self::Opening => "It uses this as the fight begins.",
            Self::Guard => "It uses this against the first hit that it would turn aside or soften.",
            Self::Counter => "It uses this against the first spell that it can try to stop, but not a cantrip.",
            Self::Reflex => "It uses this at every chance when it would do some good.",
            Self::Legendary => {
                "It takes a legendary action at every chance: one that it has not yet used, \
                 or else the one that does the most for its cost."
            }
            Self::Blink => {
                "It uses this to get to a target that is too far to walk to, \
                 or away from a foe beside it if it is bloodied or fights best from afar."
            }
            Self::Rush => "It uses this whenever its target is out of its reach.",
            Self::Mend => "It uses this on itself or an ally with half its hit points or fewer.",
            Self::Spell => {
                "It opens with its strongest spell that has a target, \
                 and then casts whenever a spell would do more than its attacks."
            }
            Self::Swallow => "It swallows whoever it can, whenever it can.",
            Self::FollowUp => {
                "It uses this whenever what it has already done has set it up, and it would do some good."
            }
            Self::Summon => "It calls for help at its first chance.",
            Self::Shift => "It takes this form only if that gains more than a turn of attacks would.",
            Self::Buff => {
                "It uses this at its first chance, and again once that has worn off, \
                 unless it takes an action and its attacks would do more."
            }
            Self::Charged => "It uses this whenever it is charged, aimed at the most foes and the fewest allies.",
            Self::Limited => "It uses this whenever it has a use left and a target that it could affect.",
            Self::Extra => "It uses this on every turn when it has a target.",
            Self::Special => {
                "It uses this at its first chance, \
                 and then whenever it is part of its multiattack or would do more than its attacks."
            }
            Self::Charge => "It charges whenever it has the run-up, but does not back away to get one.",
            Self::PilesOn => "It piles onto a foe who is already engaged on a d10 of 3 or more.",
            Self::Skulks => "It hides with its bonus action after attacking, if no foe has a clear view of it.",
            Self::Sprints => "It dashes with its bonus action when its target is too far to walk to.",
            Self::Swoops => "It moves out of reach after attacking.",
            Self::Getaway => "It uses this to get away, once it has a quarter of its hit points or fewer.",
            Self::Seek => "It uses this whenever a foe is hidden from it.",
            Self::Luck => "It spends this on the first failure that it could turn, unless only a scratch is at stake.",
        }
    }
}

impl Action {
    /// Whether it is meant for its user or its user's allies.
    pub const fn helps(&self) -> bool {
        match self.target {
            Target::User | Target::Teleport(_) => true,
            Target::Creatures { whom, .. } => matches!(whom, Whom::Allies),
            Target::Area(area) => matches!(area.whom, Whom::Allies),
            Target::One => matches!(self.trigger, Some(Trigger::AllyHitWithin(_) | Trigger::AllyAttackedWithin(_))),
        }
    }
}
