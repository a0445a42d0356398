use enumset::EnumSet;
use rules::{Modifier, Test};

use super::proviso;
use crate::words::{all_of, capitalized, counted, joined, one_of, spaced};

/// Phrases that can follow "has" or stand alone: "advantage on attacks; +2 AC".
pub(crate) fn describe_modifiers(modifiers: &[Modifier]) -> String {
    joined(modifiers.iter().map(describe), "; ")
}

fn describe(modifier: &Modifier) -> String {
    match modifier {
        Modifier::Advantage { on, when } => format!("advantage on {}{}", rolls(*on), spaced(&proviso(*when))),
        Modifier::Disadvantage { on, when } => format!("disadvantage on {}{}", rolls(*on), spaced(&proviso(*when))),
        Modifier::RollBonus { on, dice } => {
            format!("{}{dice} to {}", if dice.mean() < 0.0 { "" } else { "+" }, rolls(*on))
        }
        Modifier::ArmorClass(bonus) => format!("{bonus:+} AC"),
        Modifier::BaseArmorClass(base) => format!("an AC of {base} plus its Dexterity modifier"),
        Modifier::Speed(feet) => format!("{feet:+} ft of speed"),
        Modifier::SlowsFoesWithin(feet) => format!("half speed for foes within {feet} ft"),
        Modifier::ExtraDamage { dice, kind, when, once_per_turn } => format!(
            "an extra {dice}{} damage on {}{}",
            kind.map_or(String::new(), |kind| format!(" {kind}")),
            if *once_per_turn { "one hit a turn" } else { "a hit" },
            spaced(&proviso(*when)),
        ),
        Modifier::CriticalFrom(face) => format!("critical hits with weapons on a roll of {face} or more"),
        Modifier::RerollDamage { up_to, when } => {
            format!("one reroll of each damage die that shows {up_to} or less{}", spaced(&proviso(*when)))
        }
        Modifier::ReduceDamage(amount) => format!("{amount} less damage from everything"),
        Modifier::Evasion => "no damage when it makes a Dexterity save for half, and half when it fails".into(),
        Modifier::BlocksMissiles => "no damage from magic missiles".into(),
        Modifier::BonusActions(maneuvers) => format!("{} as a bonus action", one_of(maneuvers.iter().map(capitalized))),
        Modifier::Elusive => "movement that provokes no opportunity attacks".into(),
        Modifier::NoReactions => "no reactions".into(),
        Modifier::Turned => "no choice but to run away".into(),
        Modifier::Swarm => "room in its space for other creatures, and no way to regain hit points".into(),
        Modifier::NoHealing => "no way to regain hit points".into(),
        Modifier::MaximumHealing => "the most that any healing can give it".into(),
        Modifier::HealingBonus(bonus) => {
            format!("{bonus} more hit points, plus the slot's level, from its healing spells")
        }
        Modifier::SculptSpells(school) => {
            format!("safety from its {school} spells for as many allies as 1 plus the slot's level")
        }
        Modifier::SlotRecovery(levels) => format!("{} of spell slots back in a short rest", counted(levels, "level")),
        Modifier::Regeneration { amount, stopped_by, from_zero } => {
            let stopped = (!stopped_by.is_empty()).then(|| format!(", unless it took {} damage", one_of(*stopped_by)));
            let undying = if *from_zero { "; it dies only by starting a turn at 0 without them" } else { "" };
            format!("{amount} hit points back at the start of its turn{}{undying}", stopped.unwrap_or_default())
        }
        Modifier::Fortitude { except } => format!(
            "a Constitution save (DC 5 plus the damage) to drop to 1 hit point instead of 0, except against {}",
            one_of(except.iter().map(|kind| format!("{kind} damage")).chain(["a critical hit".into()])),
        ),
        Modifier::Relentless(u16::MAX) => "1 hit point left when it would drop to 0".into(),
        Modifier::Relentless(most) => format!("1 hit point left when {most} damage or less would drop it to 0"),
        Modifier::LegendaryResistance => "success on a save that it has failed".into(),
        _ => "UNFINISHED".into(),
    }
}

fn rolls(tests: EnumSet<Test>) -> String {
    all_of(tests.iter().map(|test| match test {
        Test::Attack => "its attacks".to_owned(),
        Test::AttackAgainst | Test::Save | Test::DeathSave | Test::Check => test.to_string(),
        _ => capitalized(test),
    }))
}
