//! What a plan does at once, which is what its reasons are made from.

use std::collections::BTreeMap;

use combat::{Choice, CreatureId, CreatureSet, Event, Fight, Pending, Purpose};
use rules::{Circumstance, Condition, Creature, Dice, Life, Modifier, Stream};

use super::footing::{exposure, room, space_after};
use super::playout::carry_out;

const TRIES: u16 = 96;

/// Means over many tries of the plan alone.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Effects {
    /// The hit points that the foes lose, that the hero's side loses, and that it regains.
    pub dealt: f32,
    pub taken: f32,
    pub healed: f32,
    /// Each foe that may be felled, with its chance.
    pub felled: Vec<(CreatureId, f32)>,
    /// The condition that foes are likeliest to be left with, and each that may be, with its chance.
    pub afflicted: Option<(Condition, Vec<(CreatureId, f32)>)>,
    /// The fallen friends who get up.
    pub raised: CreatureSet,
    /// The trait that adds damage for an opening, such as Sneak Attack, if a hit would have it.
    pub opening: Option<String>,
    /// What its move does, if it has one.
    pub shift: Option<Shift>,
}

/// Each is before and after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shift {
    /// To the nearest foe, in squares.
    pub room: [u16; 2],
    /// The foes who have a clear view of the hero.
    pub exposure: [usize; 2],
}

impl Effects {
    pub(super) fn of(start: &Fight<'_>, plan: &[Choice], seed: u64) -> Self {
        let who = start.pending().who().unwrap_or_default();
        let (friends, foes) = (start.allies(who), start.foes(who) & start.standing());
        // Ending a turn begins someone else's, which is none of the plan's doing.
        let plan = plan.strip_suffix(&[Choice::EndTurn]).unwrap_or(plan);
        let opening = opening_trait(&start.sheet(who).creature);
        let share = 1.0 / f32::from(TRIES);
        let mut effects = Self { shift: shift(start, who, foes, plan), ..Self::default() };
        let mut felled = BTreeMap::<CreatureId, f32>::new();
        let mut afflicted = BTreeMap::<Condition, BTreeMap<CreatureId, f32>>::new();
        for index in 0..TRIES {
            let (mut end, mut log) = (start.clone(), Vec::new());
            carry_out(
                &mut end,
                plan,
                &mut Dice::seeded(seed, Stream::Forecast, 1 << 53 | u64::from(index)),
                Some(&mut log),
            );
            let lost = |it| f32::from(end.actor(it).damage_taken) - f32::from(start.actor(it).damage_taken);
            effects.dealt += share * foes.iter().map(lost).sum::<f32>();
            effects.taken += share * friends.iter().map(lost).sum::<f32>();
            for friend in friends.iter() {
                let change = f32::from(end.hit_points(friend)) - f32::from(start.hit_points(friend));
                let keeps_its_shape = end.form_of(friend) == start.form_of(friend);
                effects.healed += if keeps_its_shape { share * (change + lost(friend)).max(0.0) } else { 0.0 };
                // A turn that ends by itself can lead to a death save, which may raise anyone.
                if start.life(friend) != Life::Up && end.life(friend) == Life::Up && end.turn().who == start.turn().who
                {
                    effects.raised.insert(friend);
                }
            }
            for foe in (foes - end.standing()).iter() {
                *felled.entry(foe).or_default() += share;
            }
            for foe in (foes & end.standing()).iter().filter(|&foe| end.life(foe) == Life::Up) {
                let gained = end.actor(foe).conditions - start.actor(foe).conditions;
                if let Some(worst) = (gained & Condition::HELPLESS).iter().chain(gained).next() {
                    *afflicted.entry(worst).or_default().entry(foe).or_default() += share;
                }
            }
            if start.pending() == Pending::Turn(who) && opening.is_some_and(|name| log.iter().any(|it| adds(it, name)))
            {
                effects.opening = opening.map(str::to_owned);
            }
        }
        let likeliest =
            afflicted.into_iter().max_by(|(_, a), (_, b)| a.values().sum::<f32>().total_cmp(&b.values().sum()));
        let afflicted = likeliest.map(|(condition, foes)| (condition, foes.into_iter().collect()));
        Self { felled: felled.into_iter().collect(), afflicted, ..effects }
    }
}

fn shift(fight: &Fight<'_>, who: CreatureId, foes: CreatureSet, plan: &[Choice]) -> Option<Shift> {
    let (here, foes) = (fight.space(who), foes.iter().collect::<Vec<_>>());
    let spaces = [here, space_after(fight, who, plan)];
    (spaces[1] != here).then(|| Shift {
        room: spaces.map(|space| room(fight, &foes, space)),
        exposure: spaces.map(|space| exposure(fight, &foes, space)),
    })
}

/// The name of the trait that adds damage once a turn, given advantage or an ally beside the target.
pub fn opening_trait(creature: &Creature) -> Option<&str> {
    let needs_one = |modifier: &Modifier| match modifier {
        Modifier::ExtraDamage { when, once_per_turn: true, .. } => when.all.contains(Circumstance::Opening),
        _ => false,
    };
    creature.traits.iter().find(|own| own.modifiers.iter().any(needs_one)).map(|own| own.name.as_str())
}

/// Whether an event is the damage that this trait adds.
pub(crate) fn adds(event: &Event, name: &str) -> bool {
    matches!(event, Event::Rolled { purpose: Purpose::Damage, source, .. } if source == name)
}
