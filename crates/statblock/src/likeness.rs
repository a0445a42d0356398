//! Whether a stat block that has been read is a monster that is known already.
//!
//! One that is alike is not saved, so any doubt counts as a difference.

use std::collections::BTreeSet;

use rules::{Action, Circumstance, Cost, Creature, Modifier, Monster, Target, Trait, base_and_variant, name_key};

/// Whether the two have the same numbers and abilities.
///
/// The known one may have been finished by hand, so it can play more than the parser understands.
pub fn is_alike(read: &Monster, known: &Monster) -> bool {
    let (read, known) = (&read.creature, &known.creature);
    has_same_header(read, known)
        && has_same_names(read, known)
        && most_attacks(read) == most_attacks(known)
        && read.actions.iter().all(|action| is_known_action(action, known))
        && read.traits.iter().all(|own| is_known_trait(own, known))
}

fn has_same_header(read: &Creature, known: &Creature) -> bool {
    let body = |it: &Creature| (it.size, it.kind, it.armor_class, it.hit_points, it.scores, it.speed, it.senses);
    body(read) == body(known)
        && (read.challenge, read.legendary_actions) == (known.challenge, known.legendary_actions)
        && (&read.saves, &read.skills, &read.defenses) == (&known.saves, &known.skills, &known.defenses)
}

fn has_same_names(read: &Creature, known: &Creature) -> bool {
    let attacks = known.actions.iter().filter(|action| action.cost == Cost::Attack && action.spell.is_none());
    // A gift may be printed among the senses, with no name.
    let traits = known.traits.iter().filter(|own| !matches!(own.modifiers[..], [Modifier::Gifts(_)]));
    let needed: BTreeSet<String> = attacks.map(|it| stem(&it.name)).chain(traits.map(|it| stem(&it.name))).collect();
    let with_idle = |it: &Creature| names(it).chain(it.no_effect_in_play.iter().map(|name| stem(name))).collect();
    needed.is_subset(&with_idle(read)) && BTreeSet::from_iter(names(read)).is_subset(&with_idle(known))
}

/// "Dagger (thrown)" and "Dagger: poison" are both of the dagger.
fn stem(name: &str) -> String {
    name_key(base_and_variant(name.split(": ").next().unwrap_or(name)).0)
}

fn names(creature: &Creature) -> impl Iterator<Item = String> {
    let actions = creature.actions.iter().map(|action| action.name.as_str());
    let traits = creature.traits.iter().map(|own| own.name.as_str());
    let multiattack = (!creature.multiattack.is_empty()).then_some("Multiattack");
    actions.chain(traits).chain(multiattack).chain(creature.unmodelled.iter().map(String::as_str)).map(stem)
}

/// The attack rolls of its longest routine.
fn most_attacks(creature: &Creature) -> usize {
    let rolls = |name: &&String| creature.actions.iter().any(|own| own.name == **name && own.attack.is_some());
    creature.multiattack.iter().map(|routine| routine.iter().filter(rolls).count()).fold(1, usize::max)
}

fn is_known_action(action: &Action, known: &Creature) -> bool {
    let mut namesakes = known.actions.iter().filter(|own| stem(&own.name) == stem(&action.name)).peekable();
    action.spell.is_some() || namesakes.peek().is_none() || numbers([action]).is_subset(&numbers(namesakes))
}

fn is_known_trait(own: &Trait, known: &Creature) -> bool {
    let has_figures = |it: &&Modifier| {
        matches!(it, Modifier::Regeneration { .. } | Modifier::ExtraDamage { .. } | Modifier::Relentless(_))
    };
    own.modifiers.iter().filter(has_figures).all(|modifier| known.modifiers().any(|other| other == modifier))
        && (own.uses.is_none() || known.traits.iter().any(|other| other.uses == own.uses))
}

/// Their attack bonuses, distances, limits, save DCs and damage.
fn numbers<'a>(actions: impl IntoIterator<Item = &'a Action>) -> BTreeSet<String> {
    let mut numbers = BTreeSet::new();
    for action in actions {
        if let Some(attack) = action.attack {
            numbers.extend(attack.bonus.map(|bonus| format!("{bonus:+}")));
            numbers.extend(attack.reach.map(|feet| format!("reach {feet}")));
            numbers.extend(attack.range.map(|range| format!("range {}/{}", range.normal, range.long)));
        }
        if let Target::Area(area) = action.target {
            numbers.insert(format!("{} ft", area.size));
        }
        numbers.extend(action.uses.as_ref().map(|uses| format!("{} {:?}", uses.count, uses.recovery)));
        for impact in action.direct_impacts() {
            numbers.extend(impact.save.and_then(|save| save.dc).map(|dc| format!("DC {dc}")));
            let damage = impact.damage.iter().filter(|damage| !damage.when.all.contains(Circumstance::Critical));
            numbers.extend(damage.map(|damage| format!("{} {}", damage.amount, damage.kind)));
        }
    }
    numbers
}
