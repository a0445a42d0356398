//! A monster's traits, actions and spells as items. Each has our own words for it, and a button for each of its rolls.

use std::collections::BTreeMap;

use present::{Sheet, describe_action, describe_modifiers, describe_upcast, words};
use rules::{
    Action, Attack, Cost, Damage, DiceExpression, Effect, Gate, Impact, Monster, Property, Recovery, School, Shape,
    SpellFacts, Target, Trait, Uses,
};
use serde_json::{Map, Value, json};

use super::{abbreviation, id, paragraph, source, versions};

pub(super) fn items<'a>(monster: &'a Monster) -> Vec<Value> {
    let creature = &monster.creature;
    let traits = creature.traits.iter().map(|own| (feature(own), own.uses.as_ref()));
    let actions = creature.actions_at_lowest_slots().flat_map(Action::with_granted);
    let actions = actions.map(|own| (action(own), own.uses.as_ref()));
    let all = traits.chain(multiattack(monster).map(|item| (item, None))).chain(actions);
    let mut keepers: BTreeMap<&str, String> = BTreeMap::new();
    let finish = |((mut item, uses), number): ((Value, Option<&'a Uses>), u32)| {
        let own = id(&format!("item {number}"));
        if let Some(counter) = uses.and_then(|uses| uses.shared.as_deref()) {
            let keeper = keepers.entry(counter).or_insert_with(|| own.clone());
            if *keeper != own {
                draw_on(&mut item, keeper);
            }
        }
        item["_id"] = own.into();
        item["sort"] = number.into();
        item["system"]["source"] = source(monster);
        item
    };
    all.zip(0..).map(finish).collect()
}

/// Has an item spend the uses of the item whose id is `keeper`, in place of its own.
fn draw_on(item: &mut Value, keeper: &str) {
    item["system"]["uses"] = uses(None);
    let activities = item["system"].get_mut("activities").and_then(Value::as_object_mut);
    for activity in activities.into_iter().flat_map(Map::values_mut) {
        if let Some(spent) = activity.pointer_mut("/consumption/targets/0") {
            spent["target"] = keeper.into();
        }
    }
}

fn item(name: &str, kind: &str, text: &str, mut system: Value) -> Value {
    system["description"] = json!({"value": paragraph(text)});
    json!({"name": name, "type": kind, "system": system, "effects": [], "_stats": versions()})
}

fn feature(own: &Trait) -> Value {
    let text = match &own.modifiers[..] {
        [] => "Already counted in its numbers".to_owned(),
        modifiers => words::capitalized(describe_modifiers(modifiers)),
    };
    item(&own.name, "feat", &format!("{text}."), json!({"type": {"value": "monster"}, "uses": uses(own.uses.as_ref())}))
}

fn multiattack(monster: &Monster) -> Option<Value> {
    let mut entries = Sheet::of_monster(monster).sections.into_iter().flat_map(|(_, entries)| entries);
    let (name, text) = entries.find(|(name, _)| ["Multiattack", "Extra Attack"].contains(&name.as_str()))?;
    let use_it = json!({"type": "utility", "activation": activation(Cost::Action)});
    Some(item(&name, "feat", &text, json!({"type": {"value": "monster"}, "activities": keyed(vec![use_it])})))
}

fn action(action: &Action) -> Value {
    let (kind, mut system) = match (&action.spell, action.attack) {
        (Some(facts), _) => ("spell", spell(action, facts)),
        (None, Some(attack)) => ("weapon", weapon(action, attack)),
        (None, None) => ("feat", json!({"type": {"value": "monster"}})),
    };
    system["uses"] = uses(action.uses.as_ref());
    system["activities"] = keyed(activities(action));
    let upcast = action.upcast.iter().filter(|_| action.slot > 0).map(|upcast| describe_upcast(upcast, action));
    item(&action.name, kind, &words::joined([describe_action(action)].into_iter().chain(upcast), " "), system)
}

fn weapon(action: &Action, Attack { reach, range, .. }: Attack) -> Value {
    let properties = [(Property::Magical, "mgc"), (Property::Silvered, "sil"), (Property::Adamantine, "ada")];
    let properties = properties.map(|(property, key)| (action.properties.contains(property), key));
    json!({
        "type": {"value": "natural"},
        "equipped": true,
        "range": {"reach": reach, "value": range.map(|range| range.normal), "long": range.map(|range| range.long), "units": "ft"},
        "properties": those_that_hold(properties.into_iter().chain([(reach.is_some() && range.is_some(), "thr")])),
    })
}

fn spell(action: &Action, facts: &SpellFacts) -> Value {
    // Foundry is given no counter for what comes back each turn.
    let counter = action.uses.as_ref().filter(|uses| uses.recovery != Recovery::Turn);
    let mode = match (action.slot, facts.level, counter) {
        (0, 1.., None) => "atwill",
        (0, 1.., Some(_)) => "innate",
        _ => "prepared",
    };
    let properties = [
        (!facts.silent, "vocal"),
        (!facts.still, "somatic"),
        (facts.material, "material"),
        (action.concentration, "concentration"),
    ];
    json!({
        "level": facts.level,
        "school": if facts.school == School::Transmutation { "trs" } else { &facts.school.word()[..3] },
        "preparation": {"mode": mode, "prepared": true},
        "properties": those_that_hold(properties),
        "activation": activation(action.cost),
        "range": range(action),
        "target": target(action),
    })
}

fn those_that_hold<'a>(keys: impl IntoIterator<Item = (bool, &'a str)>) -> Vec<&'a str> {
    keys.into_iter().filter_map(|(holds, key)| holds.then_some(key)).collect()
}

fn keyed(activities: Vec<Value>) -> Value {
    let entry = |(mut activity, number): (Value, u32)| {
        let id = id(&format!("activity {number}"));
        activity["_id"] = id.clone().into();
        activity["sort"] = number.into();
        (id, activity)
    };
    activities.into_iter().zip(0..).map(entry).collect::<Map<_, _>>().into()
}

/// The attack roll, then each save and each further roll of damage or healing. Only the first costs anything.
fn activities(action: &Action) -> Vec<Value> {
    let is_plain = |impact: &&Impact| impact.later.is_none() && !impact.on_user && impact.when == Gate::default();
    let mut impacts = action.impacts.iter().peekable();
    let mut activities = Vec::new();
    if let Some(attack) = action.attack {
        let hit = impacts.next_if(|impact| impact.save.is_none() && is_plain(impact));
        let kind = json!({
            "value": if attack.reach.is_some() { "melee" } else { "ranged" },
            "classification": if action.all_properties().contains(Property::Spell) { "spell" } else { "weapon" },
        });
        activities.push(json!({
            "type": "attack",
            "attack": {"flat": true, "bonus": attack.bonus.unwrap_or(0).to_string(), "type": kind},
            // Foundry would add an ability modifier to a weapon's base damage, and ours has it already.
            "damage": {"includeBase": false, "parts": hit.map(|hit| parts(hit, action)).unwrap_or_default()},
        }));
    }
    activities.extend(impacts.filter_map(|impact| activity(impact, action)));
    if activities.is_empty() {
        activities.push(json!({"type": "utility"}));
    }
    for (index, activity) in activities.iter_mut().enumerate() {
        let is_first = index == 0;
        let spent = action.uses.iter().filter(|own| is_first && own.recovery != Recovery::Turn);
        let spent: Vec<_> = spent.map(|own| json!({"type": "itemUses", "value": own.price().to_string()})).collect();
        activity["consumption"] = json!({"spellSlot": is_first, "targets": spent});
        activity["activation"] = activation(if is_first { action.cost } else { Cost::Free });
        if is_first {
            activity["range"] = range(action);
            activity["target"] = target(action);
        }
    }
    activities
}

fn activity(impact: &Impact, action: &Action) -> Option<Value> {
    let parts = parts(impact, action);
    let healing =
        impact.effects.iter().find_map(|effect| if let Effect::Heal(amount) = effect { Some(amount) } else { None });
    match (impact.save, healing) {
        (Some(save), _) => Some(json!({
            "type": "save",
            "save": {
                "ability": [abbreviation(save.ability)],
                "dc": {"calculation": "", "formula": save.dc.map(|dc| dc.to_string()).unwrap_or_default()},
            },
            "damage": {"onSave": if save.half { "half" } else { "none" }, "parts": parts},
        })),
        (None, Some(amount)) => Some(json!({"type": "heal", "healing": roll(&amount.dice, "healing", Some(action))})),
        (None, None) => (!parts.is_empty()).then(|| json!({"type": "damage", "damage": {"parts": parts}})),
    }
}

/// Damage that depends on something is left to the description, unless it is all that there is.
fn parts(impact: &Impact, action: &Action) -> Vec<Value> {
    let mut sure: Vec<&Damage> = impact.damage.iter().filter(|damage| damage.when == Gate::default()).collect();
    if sure.is_empty() {
        sure.extend(impact.damage.first());
    }
    let part = |(index, damage): (usize, &Damage)| {
        roll(&damage.amount.dice, damage.kind.word(), (index == 0).then_some(action))
    };
    sure.into_iter().enumerate().map(part).collect()
}

/// `growing` is the action whose higher slots add to this roll.
fn roll(dice: &DiceExpression, kind: &str, growing: Option<&Action>) -> Value {
    let mut roll = match dice.terms() {
        [term] if !term.subtracted => {
            let bonus = if dice.bonus() == 0 { String::new() } else { dice.bonus().to_string() };
            json!({"number": term.count, "denomination": term.sides, "bonus": bonus})
        }
        _ => json!({"custom": {"enabled": true, "formula": dice.to_string()}}),
    };
    roll["types"] = json!([kind]);
    let upcast = growing.filter(|action| action.slot > 0).and_then(|action| action.upcast.as_ref());
    if let Some(upcast) = upcast.filter(|upcast| upcast.dice.max() > 0) {
        let mode = if upcast.every == Some(2) { "half" } else { "whole" };
        roll["scaling"] = json!({"mode": mode, "number": 0, "formula": upcast.dice.to_string()});
    }
    roll
}

fn activation(cost: Cost) -> Value {
    let (kind, value) = match cost {
        Cost::Attack | Cost::Action | Cost::Beforehand => ("action", 1),
        Cost::BonusAction => ("bonus", 1),
        Cost::Reaction => ("reaction", 1),
        Cost::Legendary(actions) => ("legendary", actions),
        Cost::Free | Cost::Automatic | Cost::Unhurried => return json!({"type": "special"}),
    };
    json!({"type": kind, "value": value})
}

fn uses(uses: Option<&Uses>) -> Value {
    let recovery = match uses.map(|uses| uses.recovery) {
        None | Some(Recovery::Turn) => return json!({}),
        Some(Recovery::Recharge(least)) => {
            json!({"period": "recharge", "type": "recoverAll", "formula": least.to_string()})
        }
        Some(Recovery::ShortRest) => json!({"period": "sr", "type": "recoverAll"}),
        Some(Recovery::LongRest) => json!({"period": "lr", "type": "recoverAll"}),
    };
    json!({"spent": 0, "max": uses.map(|uses| uses.count.to_string()), "recovery": [recovery]})
}

fn range(action: &Action) -> Value {
    let feet = match (action.attack, action.target) {
        (Some(attack), _) => attack.range.map(|range| range.normal).or(attack.reach).unwrap_or(0),
        (None, Target::Creatures { range, .. } | Target::Teleport(range)) => range,
        (None, Target::Area(area)) => area.range,
        (None, Target::One | Target::User) => 0,
    };
    if feet == 0 { json!({"units": "self"}) } else { json!({"value": feet.to_string(), "units": "ft"}) }
}

fn target(action: &Action) -> Value {
    match action.target {
        Target::Area(area) => {
            let (shape, width) = match area.shape {
                Shape::Cone => ("cone", ""),
                Shape::Cube => ("cube", ""),
                Shape::Sphere if area.range == 0 => ("radius", ""),
                Shape::Sphere => ("sphere", ""),
                Shape::Line => ("line", "5"),
                Shape::WideLine => ("line", "10"),
                Shape::Wall => ("wall", "5"),
            };
            json!({"template": {"type": shape, "size": area.size.to_string(), "width": width, "units": "ft"}})
        }
        Target::Creatures { count, .. } => json!({"affects": {"type": "creature", "count": count.to_string()}}),
        Target::One => json!({"affects": {"type": "creature", "count": "1"}}),
        Target::User | Target::Teleport(_) => json!({"affects": {"type": "self"}}),
    }
}
