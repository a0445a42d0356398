use rules::{Damage, Duration, Effect, Ending, Filter, Impact, Save, Status};

use super::{describe_modifiers, proviso};
use crate::words::{all_of, aside, capitalized, joined, one_of, spaced};

/// One clause, with no capital and no full stop.
pub(super) fn describe_impact(impact: &Impact) -> String {
    let damage = (!impact.damage.is_empty()).then(|| joined(impact.damage.iter().map(damage), " plus "));
    let results =
        damage.into_iter().chain(impact.effects.iter().map(describe_effect)).chain(impact.status.iter().map(status));
    let results = joined(results, ", and ");
    let results = match impact.save {
        Some(save) => saved_against(save, &results),
        None => results,
    };
    let limits: Vec<String> = [proviso(impact.when)].into_iter().chain(filter(&impact.only)).collect();
    match joined(limits.iter().filter(|limit| !limit.is_empty()), ", ") {
        limits if limits.is_empty() => results,
        limits if results.is_empty() => limits,
        limits => format!("{limits}: {results}"),
    }
}

fn saved_against(save: Save, results: &str) -> String {
    let dc = save.dc.map_or(String::new(), |dc| format!("DC {dc} "));
    let notes = [
        (save.half, "half the damage on a success"),
        (save.ignores_cover, "cover does not help"),
        (save.then_immune, "a success lasts the whole fight"),
    ];
    let notes = notes.into_iter().filter_map(|(holds, note)| holds.then_some(note));
    format!("{dc}{} save{}, or {results}", capitalized(save.ability), aside(notes))
}

fn filter(filter: &Filter) -> impl Iterator<Item = String> {
    let Filter { types, except_types, except_tags, except_immune_to, largest, .. } = filter; // UNFINISHED
    let excepted = except_types.iter().map(|kind| kind.to_string()).chain(except_tags.iter().cloned());
    let excepted = one_of(excepted.chain(except_immune_to.iter().map(|immune| format!("immune to being {immune}"))));
    [
        (!types.is_empty()).then(|| format!("if the target is {}", one_of(*types))),
        largest.map(|size| format!("if the target is {} or smaller", capitalized(size))),
        (!excepted.is_empty()).then(|| format!("unless the target is {excepted}")),
    ]
    .into_iter()
    .flatten()
}

fn damage(damage: &Damage) -> String {
    let proviso = Some(proviso(damage.when)).filter(|proviso| !proviso.is_empty());
    format!("{} {} damage{}", damage.amount, damage.kind, aside(proviso))
}

pub(crate) fn describe_effect(effect: &Effect) -> String {
    match effect {
        Effect::Heal(amount) => format!("heals {amount}"),
        Effect::TemporaryHitPoints(amount) => format!("{amount} temporary hit points"),
        Effect::Stabilize => "stops it from dying".into(),
        Effect::Cure(conditions) => format!("ends being {}", one_of(*conditions)),
        Effect::Revive => "brings it back with 1 hit point, if it died in this fight".into(),
        Effect::KnockProne => "knocked prone".into(),
        Effect::Push(feet) => format!("pushed {feet} ft away"),
        Effect::DrainMaximum => "its hit point maximum falls by the damage until a long rest".into(),
        Effect::Destroy(most) => format!("destroyed if its challenge rating is {most} or lower"),
        Effect::ExtraAction => "one more action this turn".into(),
        Effect::HalveDamage => "halves the attack's damage".into(),
        _ => "UNFINISHED".into(),
    }
}

pub(super) fn status(status: &Status) -> String {
    let Status { conditions, modifiers, lasts, ends_on, escape_dc, .. } = status; // UNFINISHED
    let parts = [all_of(*conditions), describe_modifiers(modifiers)];
    let what = joined(parts.iter().filter(|part| !part.is_empty()), ", with ");
    let endings = (!ends_on.is_empty()).then(|| format!("ends if {}", one_of(ends_on.iter().map(ending))));
    let escape = escape_dc.map(|dc| format!("escape DC {dc}"));
    let (lasts, notes) = (duration(*lasts), aside(endings.into_iter().chain(escape)));
    match what.as_str() {
        "" => format!("lasts {lasts}{notes}"),
        _ if modifiers.len() > 1 && !lasts.is_empty() => format!("{lasts}: {what}{notes}"),
        _ => format!("{what}{}{notes}", spaced(&lasts)),
    }
}

fn duration(duration: Duration) -> String {
    match duration {
        Duration::Fight => String::new(),
        Duration::Rounds(1) => "until the start of the user's next turn".into(),
        Duration::Rounds(rounds) => format!("for {rounds} rounds"),
        Duration::EndOfUsersNextTurn => "until the end of the user's next turn".into(),
        Duration::StartOfTargetsNextTurn => "until the start of its next turn".into(),
        Duration::EndOfTargetsNextTurn => "until the end of its next turn".into(),
    }
}

const fn ending(ending: Ending) -> &'static str {
    match ending {
        Ending::Save => "it makes the save at the end of a turn",
        Ending::Damage => "it takes damage",
        Ending::Shaken => "someone shakes it",
        Ending::Attacked => "it is attacked",
        Ending::Attacks => "it attacks or casts a spell",
        _ => "UNFINISHED",
    }
}
