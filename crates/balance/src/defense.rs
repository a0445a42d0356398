//! How much of a typical monster's listed damage reaches a hero.

use enumset::EnumSet;
use rules::{Ability, Action, Circumstance, Cost, Creature, DamageType, Defenses, Modifier, Test};

use crate::odds;
use crate::strike::boons;
use crate::supplies::Supplies;
use crate::typical::{BySave, TYPICAL, TypicalMonster};

/// No defence is counted as better than this, so that every hero's effective hit points are finite.
const LEAST_SHARE: f64 = 0.05;

/// The listed damage that it takes to down `hero`.
pub(crate) fn effective_hp(hero: &Creature, foe: TypicalMonster) -> f64 {
    f64::from(hero.hit_points) / share_taken(hero, foe)
}

/// The share that gets past the hero's Armor Class, saves and resistances.
///
/// Resistances that a feature raises with a bonus action, as Rage does, count in the fights that it has uses for.
pub(crate) fn share_taken(hero: &Creature, foe: TypicalMonster) -> f64 {
    let standing = with_those_of(hero.modifiers(), hero.defenses);
    let usual = share_past(hero, &standing, foe);
    let is_a_guard = |action: &&Action| {
        action.cost == Cost::BonusAction && action.spell.is_none() && with_those_of(boons(action), standing) != standing
    };
    let guarded = hero.actions.iter().filter(is_a_guard).map(|action| {
        let share = Supplies::for_a_day(hero).spend_on(action, TYPICAL.day.fights) / TYPICAL.day.fights;
        usual + share * (share_past(hero, &with_those_of(boons(action), standing), foe) - usual)
    });
    guarded.fold(usual, f64::min).max(LEAST_SHARE)
}

fn with_those_of<'a>(modifiers: impl Iterator<Item = &'a Modifier>, defenses: Defenses) -> Defenses {
    modifiers.fold(defenses, |all, own| if let Modifier::Defenses(more) = own { all.with(more) } else { all })
}

fn share_past(hero: &Creature, defenses: &Defenses, foe: TypicalMonster) -> f64 {
    let threat = &TYPICAL.threat;
    let unresisted = |kind| f64::from(defenses.share_taken(kind, EnumSet::empty()));
    let past_armor =
        odds::to_hit(hero.standing_armor_class(), foe.attack_bonus, 20) + odds::of_critical(20) * threat.dice_share;
    let attacks = threat.attacks.iter().map(|attack| attack.share * past_armor * unresisted(attack.kind));
    let saves = threat.saves.iter().map(|save| save.share * past_save(hero, save, foe) * unresisted(save.kind));
    attacks.chain(saves).sum()
}

fn past_save(hero: &Creature, save: &BySave, foe: TypicalMonster) -> f64 {
    let circumstances = (save.kind == DamageType::Poison).then_some(Circumstance::AgainstPoison).into_iter().collect();
    let (modifiers, tests) = (hero.modifiers().flat_map(Modifier::with_radiated), Test::save(save.ability));
    let advantage = modifiers.clone().any(|modifier| {
        matches!(modifier, Modifier::Advantage { on, when } if !on.is_disjoint(tests) && when.admits(circumstances))
    });
    let added = modifiers.map(|modifier| match modifier {
        Modifier::RollBonus { on, dice } if !on.is_disjoint(tests) => dice.mean(),
        _ => 0.0,
    });
    let once = odds::to_make(foe.save_dc, hero.save_bonus(save.ability).saturating_add(added.sum::<f64>() as i8));
    let success = if advantage { odds::at_least_once([once, once]) } else { once };
    let evades = save.ability == Ability::Dexterity && hero.modifiers().any(|own| *own == Modifier::Evasion);
    (if evades { 0.5 } else { 1.0 }) - success / 2.0
}
