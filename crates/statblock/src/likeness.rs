//! Whether a stat block that has been read is a monster that is known already.
//!
//! One that is alike is not saved, so any doubt counts as a difference.

use std::collections::BTreeSet;

use rules::{
    Action, Circumstance, Cost, Creature, Modifier, Monster, Recovery, Spellcasting, Target, Trait, base_and_variant,
    name_key,
};

use crate::gaps::SOME_FORMS;

/// Whether the two have the same numbers and abilities.
///
/// The known one may have been finished by hand, so it can play more than the parser understands.
pub fn is_alike(read: &Monster, known: &Monster) -> bool {
    let (read, known) = (&read.creature, &known.creature);
    let stems: BTreeSet<String> = read.actions.iter().chain(&known.actions).map(|action| stem(&action.name)).collect();
    has_same_header(read, known)
        && has_same_names(read, known)
        && has_same_routines(read, known)
        && has_same_casting(read, known)
        && stems.iter().all(|stem| is_same_action(stem, read, known))
        && read.traits.iter().all(|own| is_known_trait(own, known))
}

fn has_same_header(read: &Creature, known: &Creature) -> bool {
    let body = |it: &Creature| (it.size, it.kind, it.armor_class, it.hit_points, it.scores, it.speed, it.senses);
    body(read) == body(known)
        && (read.challenge, read.legendary_actions) == (known.challenge, known.legendary_actions)
        && (&read.saves, &read.skills, &read.defenses) == (&known.saves, &known.skills, &known.defenses)
}

fn has_same_names(read: &Creature, known: &Creature) -> bool {
    // A gift may be printed among the senses, with no name.
    let traits = known.traits.iter().filter(|own| !matches!(own.modifiers[..], [Modifier::Gifts(_)]));
    let needed: BTreeSet<String> = traits.map(|it| stem(&it.name)).collect();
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

/// Whether a list of abilities, and parts of abilities, has this one.
fn lists(list: &[String], ability: &str) -> bool {
    list.iter().any(|name| stem(name) == ability)
}

/// The two may spell out a free choice of attacks differently, so only routines that mix actions are matched whole.
fn has_same_routines(read: &Creature, known: &Creature) -> bool {
    let routines = |it: &Creature| -> Vec<Vec<String>> {
        it.multiattack.iter().map(|routine| routine.iter().map(|name| stem(name)).collect()).collect()
    };
    let (own, other) = (routines(read), routines(known));
    let times = |routine: &[String], part: &String| routine.iter().filter(|&it| it == part).count();
    let is_known = |routine: &Vec<String>| {
        let most = if routine.iter().all(|part| *part == routine[0]) { 1 } else { usize::MAX };
        other.iter().any(|whole| routine.iter().all(|part| times(routine, part).min(most) <= times(whole, part)))
    };
    let is_read = |part: &String| own.iter().any(|routine| routine.contains(part)) || lists(&read.unmodelled, part);
    most_attacks(read) == most_attacks(known)
        && own.iter().all(is_known)
        && (lists(&read.unmodelled, &stem("Multiattack")) || other.iter().flatten().all(is_read))
}

/// The spells that are played are compared as actions.
fn has_same_casting(read: &Creature, known: &Creature) -> bool {
    let (Some(own), Some(other)) = (&read.spellcasting, &known.spellcasting) else { return true };
    let spells = |it: &Spellcasting| -> BTreeSet<String> {
        it.spells.iter().chain(it.innate.iter().map(|known| &known.name)).map(|name| stem(name)).collect()
    };
    let is_accounted_for =
        |spell: &String| lists(&known.no_effect_in_play, spell) || names(known).any(|it| it == *spell);
    (own.dc, &own.slots) == (other.dc, &other.slots) && spells(own).difference(&spells(other)).all(is_accounted_for)
}

/// The attack rolls of its longest routine.
fn most_attacks(creature: &Creature) -> usize {
    let rolls = |name: &&String| creature.actions.iter().any(|own| own.name == **name && own.attack.is_some());
    creature.multiattack.iter().map(|routine| routine.iter().filter(rolls).count()).fold(1, usize::max)
}

fn called<'a>(ability: &str, creature: &'a Creature) -> Vec<&'a Action> {
    creature.actions.iter().filter(|action| stem(&action.name) == ability).collect()
}

/// The known one may do more only where the parser has owned up to a gap, and there it must.
fn is_same_action(ability: &str, read: &Creature, known: &Creature) -> bool {
    let (own, other) = (called(ability, read), called(ability, known));
    let is_trait = |it: &Creature| it.traits.iter().any(|own| stem(&own.name) == ability);
    if other.is_empty() {
        return true;
    }
    // A spell such as Shapechange may have been written out as an action of the monster's own.
    if own.iter().any(|it| it.spell.is_some()) && other.iter().all(|it| it.spell.is_none()) {
        return own.iter().all(|action| other.iter().any(|it| limit(it) == limit(action)));
    }
    // A monster with several forms is known in one of them.
    if !read.unmodelled.iter().any(|gap| stem(gap) == ability && !gap.ends_with(SOME_FORMS)) {
        let is_no_action = own.is_empty() && (is_trait(read) || lists(&read.no_effect_in_play, ability));
        return is_no_action || facts(own) == facts(other);
    }
    let plain = |action: &&Action| Action { properties: Default::default(), ..(*action).clone() };
    let explains_gap = !own.iter().map(plain).eq(other.iter().map(plain))
        || is_trait(known)
        || lists(&known.unmodelled, ability)
        || lists(&known.no_effect_in_play, ability);
    explains_gap && facts(own).is_subset(&facts(other))
}

fn is_known_trait(own: &Trait, known: &Creature) -> bool {
    let has_figures = |it: &&Modifier| {
        matches!(it, Modifier::Regeneration { .. } | Modifier::ExtraDamage { .. } | Modifier::Relentless(_))
    };
    own.modifiers.iter().filter(has_figures).all(|modifier| known.modifiers().any(|other| other == modifier))
        && (own.uses.is_none() || known.traits.iter().any(|other| other.uses == own.uses))
}

fn limit(action: &Action) -> Option<(u8, Recovery)> {
    action.uses.as_ref().map(|uses| (uses.count, uses.recovery))
}

/// Their costs, attack bonuses, distances, limits, saves, damage and conditions.
fn facts(actions: Vec<&Action>) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for action in actions {
        if let Some(attack) = action.attack {
            facts.extend(attack.bonus.map(|bonus| format!("{bonus:+}")));
            facts.extend(attack.reach.map(|feet| format!("reach {feet}")));
            facts.extend(attack.range.map(|range| format!("range {}/{}", range.normal, range.long)));
        }
        if let Target::Area(area) = action.target {
            facts.insert(format!("{} ft {:?}", area.size, area.shape));
        }
        let limit = limit(action);
        // A spell may be had several times over, each on its own terms.
        match action.spell_level() {
            Some(level) => facts.extend([format!("level {level} {:?} {limit:?}", action.cost)]),
            None => facts.extend(limit.map(|limit| format!("{limit:?}"))),
        }
        if let Cost::Legendary(cost) = action.cost {
            facts.insert(format!("costs {cost}"));
        }
        for impact in action.direct_impacts() {
            facts.extend(impact.save.map(|save| format!("DC {:?} {} {}", save.dc, save.ability, save.half)));
            let damage = impact.damage.iter().filter(|damage| !damage.when.all.contains(Circumstance::Critical));
            facts.extend(damage.map(|damage| format!("{} {}", damage.amount, damage.kind)));
            if let Some(status) = &impact.status {
                facts.extend(status.conditions.iter().map(|condition| condition.to_string()));
                facts.extend(status.escape_dc.map(|dc| format!("escape DC {dc}")));
            }
        }
    }
    facts
}
