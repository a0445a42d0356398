//! How much of a typical monster's listed damage reaches a hero.

use enumset::EnumSet;
use rules::{Ability, Circumstance, Creature, DamageType, Modifier, Test};

use crate::odds;
use crate::typical::{BySave, TYPICAL, TypicalMonster};

/// No defence is counted as better than this, so that every hero's effective hit points are finite.
const LEAST_SHARE: f64 = 0.05;

/// The listed damage that it takes to down `hero`.
pub(crate) fn effective_hp(hero: &Creature, foe: TypicalMonster) -> f64 {
    f64::from(hero.hit_points) / share_taken(hero, foe)
}

/// The share that gets past the hero's Armor Class, saves and resistances.
pub(crate) fn share_taken(hero: &Creature, foe: TypicalMonster) -> f64 {
    let threat = &TYPICAL.threat;
    let unresisted = |kind| f64::from(hero.defenses.share_taken(kind, EnumSet::empty()));
    let past_armor =
        odds::to_hit(hero.standing_armor_class(), foe.attack_bonus, 20) + odds::of_critical(20) * threat.dice_share;
    let attacks = threat.attacks.iter().map(|attack| attack.share * past_armor * unresisted(attack.kind));
    let saves = threat.saves.iter().map(|save| save.share * past_save(hero, save, foe) * unresisted(save.kind));
    attacks.chain(saves).sum::<f64>().max(LEAST_SHARE)
}

fn past_save(hero: &Creature, save: &BySave, foe: TypicalMonster) -> f64 {
    let circumstances = (save.kind == DamageType::Poison).then_some(Circumstance::AgainstPoison).into_iter().collect();
    let advantage = hero.modifiers().any(|modifier| {
        matches!(modifier, Modifier::Advantage { on, when }
            if !on.is_disjoint(Test::save(save.ability)) && when.admits(circumstances))
    });
    let once = odds::to_make(foe.save_dc, hero.save_bonus(save.ability));
    let success = if advantage { odds::at_least_once([once, once]) } else { once };
    let evades = save.ability == Ability::Dexterity && hero.modifiers().any(|own| *own == Modifier::Evasion);
    (if evades { 0.5 } else { 1.0 }) - success / 2.0
}
