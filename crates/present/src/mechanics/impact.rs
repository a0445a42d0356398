//! What an action does to one target.

use rules::{
    Affliction, Chance, Damage, Duration, Effect, Ending, Filter, Impact, Later, Modifier, Save, Status, plural,
};

use super::{describe_modifiers, proviso};
use crate::words::{all_of, aside, capitalized, counted, face_range, joined, one_of, spaced, with_article};

const ROUNDS_A_MINUTE: u16 = 10;
const ABOVE_ITS_LEVEL: &str = " (one of a higher level takes a check of DC 10 plus that level)";

/// One clause, with no capital and no full stop.
pub(super) fn describe_impact(impact: &Impact) -> String {
    let Impact { later, on_user, chance, when, only, save, damage: dice, effects, status: lasting } = impact;
    let harm = (!dice.is_empty()).then(|| joined(dice.iter().map(damage), " plus "));
    let results = harm.into_iter().chain(effects.iter().map(describe_effect)).chain(lasting.iter().map(status));
    let results = joined(results, ", and ");
    let results = match save {
        Some(save) => saved_against(*save, &results),
        None => results,
    };
    let occasion = later.map(moment).into_iter().chain(chance.map(luck_of_the_die));
    let limits = occasion.chain([proviso(*when)]).chain(filter(only)).chain(on_user.then(|| "for the user".to_owned()));
    match joined(limits.filter(|limit| !limit.is_empty()), ", ") {
        limits if limits.is_empty() => results,
        limits if results.is_empty() => limits,
        limits => format!("{limits}: {results}"),
    }
}

fn moment(later: Later) -> String {
    match later {
        Later::TurnStarts => "while that lasts, as each of its turns starts".into(),
        Later::TurnEnds => "while that lasts, as each of its turns ends".into(),
        Later::UsersTurnStarts => "while that lasts, as each of the user's turns starts".into(),
        Later::FailsAgain(1) => "if it fails the save again".into(),
        Later::FailsAgain(times) => format!("if it fails the save {times} more times"),
        Later::Ends => "when that ends".into(),
        Later::Bursts(feet) => format!("then, hit or miss, for the target and everyone within {feet} ft of it"),
    }
}

fn luck_of_the_die(Chance { die, from, to }: Chance) -> String {
    format!("on a d{die} of {}", face_range(from.into(), to.into()))
}

fn saved_against(save: Save, results: &str) -> String {
    let Save { ability, dc, half, ignores_cover, then_immune, with, repeated_with, deferred } = save;
    let dc = dc.map_or(String::new(), |dc| format!("DC {dc} "));
    let notes = [
        with.map(|luck| format!("with {luck}")),
        deferred.then(|| "failed at first without a roll".to_owned()),
        half.then(|| "half the damage on a success".to_owned()),
        ignores_cover.then(|| "cover does not help".to_owned()),
        then_immune.then(|| "a success lasts the whole fight".to_owned()),
        repeated_with.map(|luck| format!("later saves have {luck} while the user is in sight")),
    ];
    let save = format!("{dc}{} save{}", capitalized(ability), aside(notes.into_iter().flatten()));
    if results.is_empty() { save } else { format!("{save}, or {results}") }
}

fn filter(filter: &Filter) -> impl Iterator<Item = String> {
    let Filter {
        types,
        except_types,
        except_tags,
        except_immune_to,
        largest,
        smallest,
        least_intelligence,
        bearing,
        most_hit_points,
        least_hit_points,
        except_bearing,
    } = filter;
    let needed = [
        (!types.is_empty()).then(|| format!("is {}", one_of(*types))),
        largest.map(|size| format!("is {} or smaller", capitalized(size))),
        smallest.map(|size| format!("is {} or larger", capitalized(size))),
        (!bearing.is_empty()).then(|| format!("is {}", one_of(*bearing))),
        (*least_intelligence > 0).then(|| format!("has an Intelligence of {least_intelligence} or more")),
        most_hit_points.map(|most| format!("has {most} hit points or fewer")),
        (*least_hit_points > 0).then(|| format!("has {least_hit_points} hit points or more")),
        (!except_bearing.is_empty()).then(|| format!("is not {}", one_of(*except_bearing))),
    ];
    let excepted = except_types.iter().map(|kind| kind.to_string()).chain(except_tags.iter().cloned());
    let immune = except_immune_to.iter().map(|condition| match condition {
        rules::Condition::Exhaustion => "immune to exhaustion".to_owned(),
        _ => format!("immune to being {condition}"),
    });
    let excepted = one_of(excepted.chain(immune));
    let needed = all_of(needed.into_iter().flatten());
    let needed = (!needed.is_empty()).then(|| format!("if the target {needed}"));
    needed.into_iter().chain((!excepted.is_empty()).then(|| format!("unless the target is {excepted}")))
}

fn damage(damage: &Damage) -> String {
    let proviso = Some(proviso(damage.when)).filter(|proviso| !proviso.is_empty());
    format!("{} {} damage{}", damage.amount, damage.kind, aside(proviso))
}

pub(super) fn describe_effect(effect: &Effect) -> String {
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
        Effect::Soften(amount) => format!("takes {amount} off the attack's damage"),
        Effect::Spoil(amount) => format!("takes {amount} off the attack roll"),
        Effect::Counter => format!("stops the spell{ABOVE_ITS_LEVEL}"),
        Effect::Interrupt => "the spell is stopped, though its slot is kept".into(),
        Effect::Flee => "it spends its reaction to run away".into(),
        Effect::Dispel => format!("ends the spells on it, and those that it stands in or keeps up{ABOVE_ITS_LEVEL}"),
        Effect::Pull(feet) => format!("pulled {feet} ft closer"),
        Effect::Kill => "it dies".into(),
        Effect::DropToZero => "drops to 0 hit points".into(),
        Effect::Siphon(100) => "the user regains as many hit points as the damage".into(),
        Effect::Siphon(50) => "the user regains half the damage as hit points".into(),
        Effect::Siphon(percent) => format!("the user regains {percent}% of the damage as hit points"),
        Effect::RaiseMaximum(amount) => format!("{amount} more hit points, and maximum, until a long rest"),
        Effect::Sap(amount) => format!("its Strength falls by {amount} until a rest, and it dies at 0"),
        Effect::Exhaust => "one more level of exhaustion".into(),
        Effect::LiftCurses => "ends curses".into(),
        Effect::Restore => "undoes drained hit points and Strength, and one level of exhaustion".into(),
        Effect::BreakConcentration => "its concentration ends".into(),
        Effect::Revert => "returns to its own form".into(),
        Effect::Maneuver(maneuver) => format!("takes the {} action", capitalized(maneuver)),
        Effect::RegainSlot(level) => format!("regains a level-{level} spell slot"),
        Effect::RegainUses { counter, count } => format!("regains {count} of its {counter}"),
        Effect::Summon { creature, count: 1 } => format!("summons {} to fight on its side", with_article(creature)),
        Effect::Summon { creature, count } => format!("summons {count} {} to fight on its side", plural(creature)),
        Effect::Fling(feet) => {
            format!("thrown {feet} ft, for 1d6 bludgeoning damage per 10 ft if it strikes something")
        }
        Effect::Search => "searches for hidden foes".into(),
        Effect::Duplicate => "is joined by a copy of itself with half its hit points".into(),
        Effect::Forgo(dice) => format!("is spared {dice} of the hit's extra dice"),
        Effect::Redirect => "repeats the attack against one of its own side".into(),
        Effect::Withdraw => "leaves the fight".into(),
        Effect::Afflict(Affliction::Rot) => "regains no hit points until it is cured".into(),
        Effect::Afflict(Affliction::Fever) => "can spend no hit dice until it is cured".into(),
        Effect::Afflict(Affliction::Nightmares) => "gains nothing from short rests until it is cured".into(),
        Effect::Split(least) => format!(
            "if it is Medium or larger and has {} or more, it splits into two smaller ones with half each",
            counted(least, "hit point"),
        ),
    }
}

pub(super) fn status(status: &Status) -> String {
    let Status { conditions, modifiers, lasts, ends_on, escape_dc, stacks } = status;
    // Being somewhere else is a state, like a condition. The other modifiers are things that it has.
    let (places, others): (Vec<Modifier>, Vec<Modifier>) =
        modifiers.iter().cloned().partition(|it| matches!(it, Modifier::Swallowed { .. } | Modifier::Away));
    let parts = [all_of(*conditions), describe_modifiers(&others)];
    let what = joined(parts.iter().filter(|part| !part.is_empty()), ", with ");
    let what = joined([what, describe_modifiers(&places)].iter().filter(|part| !part.is_empty()), ", and ");
    let endings = (!ends_on.is_empty()).then(|| format!("ends if {}", one_of(ends_on.iter().map(ending))));
    let escape = escape_dc.map(|dc| format!("escape DC {dc}"));
    let stacks = (*stacks > 1).then(|| format!("adds up, to {stacks} times"));
    let (lasts, notes) = (duration(*lasts), aside(endings.into_iter().chain(escape).chain(stacks)));
    match what.as_str() {
        "" if lasts.is_empty() => format!("the effect lasts for the fight{notes}"),
        "" => format!("the effect lasts {lasts}{notes}"),
        _ if (modifiers.len() > 1 || what.contains(',')) && !lasts.is_empty() => format!("{lasts}, {what}{notes}"),
        _ => format!("{what}{}{notes}", spaced(&lasts)),
    }
}

fn duration(duration: Duration) -> String {
    match duration {
        Duration::Fight => String::new(),
        Duration::Rounds(1) => "until the start of the user's next turn".into(),
        Duration::Rounds(rounds) if rounds % ROUNDS_A_MINUTE == 0 && rounds > ROUNDS_A_MINUTE => {
            format!("for {} minutes", rounds / ROUNDS_A_MINUTE)
        }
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
        Ending::Shaken => "someone spends an action to end it",
        Ending::Attacked => "it is attacked",
        Ending::Attacks => "it attacks or casts a spell",
        Ending::Hits => "it hits with a weapon",
        Ending::SaveOnDamage => "it makes the save after taking damage",
        Ending::Struggle => "it spends an action and passes a Strength check",
        Ending::UserFalls => "the user is incapacitated",
        Ending::Falls => "it is incapacitated",
        Ending::Idle => "a round passes in which it neither attacks nor is hurt",
        Ending::Healed => "it is healed",
        Ending::VictimFreed => "its victim is freed",
        Ending::Moves => "it moves",
        Ending::Sprung => "it has gone off once",
        Ending::LeavesZone => "it leaves the area",
    }
}
