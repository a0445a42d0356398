//! One creature's look over the fight, taken afresh for each decision that needs it.
//!
//! All worth is counted in one unit: a hit point taken from an average foe.

use enumset::EnumSet;
use rules::{Condition, ModifierKind};

use super::boon::HORIZON;
use super::playbook::Measure;
use super::ploy::Need;
use crate::{CreatureId, CreatureSet, Fight, Grade, Power, Rectangle, Sheet};

/// The part of a blow's worth that is the damage itself. The rest is how much sooner its target stops fighting.
const RAW: f32 = 0.55;
/// After this many rounds without headway, nothing is done that could stall the fight.
const STALLED: u16 = 3;

#[derive(Debug, Clone, Copy)]
pub(super) struct Survey<'f, 'a> {
    pub fight: &'f Fight<'a>,
    pub me: CreatureId,
    pub sheet: &'a Sheet,
    pub here: Rectangle,
    /// A monster plays as a practised hero would, but holds nothing back.
    pub grade: Grade,
    /// The foes that it would attack, and those of them who are best left for last.
    pub prey: CreatureSet,
    pub dormant: CreatureSet,
    /// Those of its prey who are able and within 5 feet.
    pub beside: CreatureSet,
    /// Its side, as far as they are around it, and those of them who have half their hit points or fewer.
    pub friends: CreatureSet,
    pub wounded: CreatureSet,
    /// Those whose sheet does not tell all that bears on harming them.
    pub unusual: CreatureSet,
    pub needs: EnumSet<Need>,
    pub ours: Strength,
    pub theirs: Strength,
    /// How long the fight is likely to last, up to a few rounds.
    pub rounds: f32,
    /// The share of its side's hit points that the rest of the fight is likely to take.
    pub danger: f32,
    /// What a hit point of its own side is worth.
    pub exchange: f32,
    /// What it is worth to be rid of a foe, for each point of its might.
    urgency: f32,
    /// The most might that a foe has for each hit point, and the sum of that over them all.
    frailest: f32,
    frailty: f32,
    lowest_armor_class: u8,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Strength {
    pub count: f32,
    pub hit_points: f32,
    pub might: f32,
    pub most_might: f32,
}

impl Strength {
    #[inline]
    fn add(&mut self, hit_points: f32, might: f32) {
        self.count += 1.0;
        self.hit_points += hit_points;
        self.might += might;
        self.most_might = greater(self.most_might, might);
    }
}

/// `f32::max` and `f32::min` spend most of their time on NaN, which never comes up here.
#[inline]
pub(super) fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
pub(super) fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

impl<'a> Fight<'a> {
    #[inline]
    pub(super) fn measure(&self, who: CreatureId) -> &'a Measure {
        &self.sheet(who).playbook.measure
    }

    /// The foes that a creature would attack. Nobody strikes a hero who is unconscious, or a friend who is dominated.
    #[inline]
    pub(super) fn prey(&self, me: CreatureId) -> CreatureSet {
        let prey = (self.foes(me) & self.state.standing) - self.sources_of(me, Condition::Charmed);
        let turncoats = self.compelled() & self.side(self.side_of(me));
        if turncoats.contains(me) || (prey - turncoats).is_empty() { prey } else { prey - turncoats }
    }

    #[inline]
    pub(super) fn is_stalled(&self) -> bool {
        self.state.round > self.state.last_headway + STALLED
    }

    /// Those among `foes` who are out of the fight until they are hurt: asleep, turned, or in a harmless form.
    pub(super) fn dormant(&self, foes: CreatureSet) -> CreatureSet {
        let borne = self.state.lasting.iter().filter(|lasting| foes.contains(lasting.bearer));
        let set_aside = borne.filter(|lasting| {
            let ends_when_hurt = self.status(lasting).ends_on.contains(rules::Ending::Damage);
            let reshaped = || self.figure(lasting.bearer).summary.kinds.contains(ModifierKind::Form);
            (ends_when_hurt || reshaped()) && self.side_of(lasting.source) != self.side_of(lasting.bearer)
        });
        set_aside.map(|lasting| lasting.bearer).collect()
    }
}

impl<'f, 'a> Survey<'f, 'a> {
    pub fn new(fight: &'f Fight<'a>, me: CreatureId) -> Self {
        let (state, prey) = (&fight.state, fight.prey(me));
        let grade = if fight.is_hero(me) { state.grade } else { Grade::Practised };
        let dormant = if (prey & state.affected).is_empty() { CreatureSet::EMPTY } else { fight.dormant(prey) };
        let (mut theirs, mut frailest, mut frailty, mut lowest_armor_class) = (Strength::default(), 0.0, 0.0, u8::MAX);
        let (here, mut unusual, mut beside) = (fight.space(me), state.affected | state.hiding, CreatureSet::EMPTY);
        for foe in prey.iter() {
            let (actor, might) = (fight.actor(foe), fight.measure(foe).might);
            let hit_points = f32::from(fight.hit_points(foe).max(1));
            theirs.add(hit_points, might);
            frailest = greater(frailest, might / hit_points);
            frailty += might / hit_points;
            lowest_armor_class = lowest_armor_class.min(actor.armor_class);
            if !actor.conditions.is_empty() {
                unusual.insert(foe);
            }
            if here.distance(fight.space(foe)) <= 1 {
                beside.insert(foe);
            }
        }
        if !state.zones.is_empty() {
            unusual = fight.everyone();
        }

        let (allies, mut ours, mut wounded) = (fight.allies(me), Strength::default(), CreatureSet::EMPTY);
        let friends = allies & fight.around(me);
        for friend in friends.iter() {
            let hit_points = fight.hit_points(friend);
            if hit_points <= fight.maximum(friend) / 2 {
                wounded.insert(friend);
            }
            if hit_points > 0 {
                ours.add(hit_points.into(), fight.measure(friend).might);
            }
        }
        let needs = [
            (Need::Wounds, wounded),
            (Need::Dying, friends & state.dying),
            (Need::Dead, allies - fight.in_play() - state.departed),
            (Need::Affliction, state.affected),
        ];
        let needs = needs.into_iter().filter(|(_, who)| !who.is_empty()).map(|(need, _)| need);

        let length = theirs.hit_points / greater(ours.might, 1.0);
        let rounds = length.clamp(1.0, HORIZON);
        let exchange = (ours.might / greater(theirs.might, 1.0)).clamp(0.4, 2.5);
        // Their blows thin out as they fall, unless there is only one of them.
        let thinning = 0.5 + 0.5 / greater(theirs.count, 1.0);
        let awake = if dormant.is_empty() { 1.0 } else { 1.0 - 0.7 * dormant.len() as f32 / theirs.count };
        Self {
            fight,
            me,
            sheet: fight.sheet(me),
            here,
            beside: beside & state.able,
            grade,
            prey,
            dormant: if dormant == prey || grade == Grade::New { CreatureSet::EMPTY } else { dormant },
            friends,
            wounded,
            unusual,
            needs: needs.collect::<EnumSet<_>>() | Need::Nothing,
            ours,
            theirs,
            rounds,
            danger: awake * theirs.might * greater(length, 1.0) * thinning / greater(ours.hit_points, 1.0),
            exchange,
            urgency: (1.0 - RAW) * rounds * exchange,
            frailest,
            frailty,
            lowest_armor_class,
        }
    }

    /// What it is worth to deal a foe some damage: more if it is dangerous and near its end, so fire is focused.
    #[inline]
    pub fn wound_worth(&self, damage: f32, foe: CreatureId) -> f32 {
        if self.grade == Grade::New {
            return lesser(damage, self.theirs.hit_points);
        }
        let hit_points = greater(self.fight.hit_points(foe).into(), 1.0);
        lesser(damage, hit_points) * (RAW + self.urgency * self.fight.measure(foe).might / hit_points)
    }

    /// What it costs for a friend to take some damage, which is much more if they would fall.
    pub fn cost_of_blow(&self, damage: f32, friend: CreatureId) -> f32 {
        let hit_points = f32::from(self.fight.hit_points(friend));
        let fall = if damage >= hit_points { 10.0 + self.rounds * self.fight.measure(friend).might } else { 0.0 };
        self.exchange * damage + fall
    }

    /// About the most that a power could be worth, from its own figures alone.
    #[inline]
    pub fn hope(&self, power: &Power) -> f32 {
        let ceiling = &power.ploy.ceiling;
        let lasting = lesser(ceiling.rounds, self.rounds);
        let picks = match power.action.target {
            rules::Target::Area(_) => f32::INFINITY,
            _ => f32::from(power.picks()),
        };
        if power.ploy.helps {
            let each = greater(self.ours.most_might, 1.3 * self.exchange * self.theirs.might / self.ours.count);
            return (ceiling.span * each + ceiling.each_round) * greater(lasting, 1.0) * lesser(picks, self.ours.count);
        }
        let lands = match power.action.attack.and_then(|attack| attack.bonus) {
            Some(bonus) if (self.unusual & self.prey).is_empty() => {
                (0.05 * f32::from(23 + i16::from(bonus) - i16::from(self.lowest_armor_class))).clamp(0.1, 1.0)
            }
            _ => 1.0,
        };
        let repeats = matches!(power.action.target, rules::Target::Creatures { repeats: true, .. });
        let marks = if repeats { picks } else { lesser(picks, self.theirs.count) };
        let frailty = if repeats { marks * self.frailest } else { lesser(marks * self.frailest, self.frailty) };
        let wounds = RAW * lesser(ceiling.damage * marks, self.theirs.hit_points)
            + self.urgency * lesser(ceiling.damage * frailty, self.theirs.might);
        let wounds = if self.grade == Grade::New { ceiling.damage * marks } else { wounds };
        let hindered = self.exchange * lesser(marks * self.theirs.most_might, self.theirs.might);
        let exposed = greater(hindered, self.ours.might / greater(self.theirs.count, 1.0));
        lands * (wounds + ceiling.span * lasting * exposed) + ceiling.each_round * self.rounds
    }
}
