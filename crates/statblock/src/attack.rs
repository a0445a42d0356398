//! "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: ..."

use rules::{Action, Attack, Circumstance, Cost, Creature, Gate, Property, Range};

use crate::impacts::{Grip, Reading};
use crate::layout::Entry;
use crate::wording::{mentions, pattern, signed};

/// The attack, and the reading of its hit, whose impacts it has taken.
pub fn read(entry: &Entry, free_hand: bool) -> Option<(Action, Reading<'_>)> {
    let [kind, bonus, aim, hit] =
        pattern!(r"^(?:melee|ranged|melee or ranged) (weapon |spell )?attack:? {signed} to hit(.*?)[ .,]*\bhit: ?(.*)")
            .find(&entry.text)?;
    let reach = pattern!(r"reach {n}").find(aim).and_then(|[feet]| feet.parse().ok());
    let range = pattern!(r"ranged? {n}(?: ft)?(?: ?/ ?{n})?").find(aim).and_then(|[normal, long]| {
        let normal = normal.parse().ok()?;
        Some(Range { normal, long: long.parse().unwrap_or(normal) })
    });
    if reach.is_none() && range.is_none() {
        return None;
    }

    let mut reading = Reading::of(hit, Grip { free_hand, thrown: reach.is_some() && range.is_some() });
    let mut action = Action {
        name: entry.name.clone(),
        cost: Cost::Attack,
        when: reading.when,
        properties: reading.properties,
        attack: Some(Attack { bonus: Some(signed(bonus)?), reach, range, charge: None }),
        impacts: std::mem::take(&mut reading.impacts),
        ..Action::default()
    };
    if kind == "spell " {
        action.properties |= Property::Spell | Property::Magical;
    } else if is_metal(&entry.name) {
        action.properties |= Property::Metal;
    }
    let targets = pattern!(r"^.* ft,? ?(.*)").find(aim).map_or("", |[targets]| targets);
    if limit_targets(&mut action, targets).is_none() {
        reading.unread.push(targets);
    }
    Some((action, reading))
}

/// "The frog makes one bite attack against a Small or smaller target it is grappling. If the attack hits, ..."
pub fn on_the_held<'a>(entry: &'a Entry, creature: &Creature) -> Option<(Action, Reading<'a>)> {
    let [weapon, size, hit] =
        pattern!(r"^{me} makes one ([a-z ]+) attack against a {size} or smaller [a-z]+ it is grappling\. (.*)")
            .find(&entry.text)?;
    let usual = creature.actions.iter().find(|action| action.cost == Cost::Attack && mentions(weapon, &action.name))?;
    let mut reading = Reading::of(hit, Grip::default());
    let mut impacts: Vec<_> = usual.impacts.first().cloned().into_iter().chain(reading.impacts.drain(..)).collect();
    for impact in impacts.iter_mut().filter(|impact| impact.later.is_none()) {
        impact.only.largest = size.parse().ok();
    }
    let action = Action {
        name: entry.name.clone(),
        cost: Cost::Action,
        when: Gate { all: Circumstance::TargetHeld.into(), ..reading.when },
        properties: usual.properties - Property::HoldsOne,
        attack: usual.attack,
        impacts,
        ..Action::default()
    };
    Some((action, reading))
}

/// "one Large or smaller creature", "one prone creature"
fn limit_targets(action: &mut Action, targets: &str) -> Option<()> {
    let held = pattern!(r"(?:creature|target)(?: that is)? grappled by").is_in(targets);
    let prone = targets.starts_with("one prone");
    let largest = pattern!(r"{size} or smaller").find(targets).and_then(|[size]| size.parse().ok());
    for impact in &mut action.impacts {
        impact.when.all.extend(held.then_some(Circumstance::TargetHeld));
        impact.when.all.extend(prone.then_some(Circumstance::TargetProne));
        impact.only.largest = impact.only.largest.into_iter().chain(largest).min();
    }
    pattern!(r"^(?:one (?:prone |[a-z]+ or smaller )?(?:target|creature)(?: in {my} space| grappled by {me})?)?$")
        .is_in(targets)
        .then_some(())
}

/// A stat block says what a weapon is made of only by its name.
fn is_metal(weapon: &str) -> bool {
    pattern!(
        r"(?i)sword|scimitar|rapier|dagger|knife|blade|axe|mace|maul|hammer|morningstar|flail|pick\b|sickle|",
        r"glaive|halberd|pike\b|lance\b|spear|javelin|trident|harpoon|fork|chain"
    )
    .is_in(&weapon.replace("Spike", ""))
}
