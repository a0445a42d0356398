//! Folding hundreds of actions into the few spells and features that a player thinks of.

use combat::Power;
use rules::{Action, Cost, base_and_variant};

/// A menu of more families than this is filed on shelves.
pub const MOST_UNSHELVED: usize = 9;

/// Every way to use one weapon, spell or feature: the plain way first, and each way from its lowest slot.
#[derive(Debug, Clone)]
pub struct Family<'a> {
    pub name: String,
    pub powers: Vec<&'a Power>,
}

impl<'a> Family<'a> {
    pub fn gather(powers: impl IntoIterator<Item = &'a Power>) -> Vec<Self> {
        let powers: Vec<&Power> = powers.into_iter().collect();
        let base = |power: &'a Power| base_and_variant(&power.action.name).0;
        let mut families: Vec<Self> = Vec::new();
        for &power in &powers {
            // What a spell grants often bears the spell's name, but is no way to cast it.
            let is_parent = |other: &&'a Power| other.granted_by.is_none() && base(other) == base(power);
            let again = if power.granted_by.is_some() && powers.iter().any(is_parent) { " again" } else { "" };
            let name = format!("{}{again}", base(power));
            match families.iter_mut().find(|family| family.name == name) {
                Some(family) => family.powers.push(power),
                None => families.push(Self { name, powers: vec![power] }),
            }
        }
        for Self { powers, .. } in &mut families {
            let met = powers.clone();
            let first_met = |name: &str| met.iter().position(|power| power.action.name == name);
            powers.sort_by_cached_key(|power| {
                (Self::variant(power).is_some(), first_met(&power.action.name), power.action.slot)
            });
        }
        families
    }

    pub fn variant(power: &Power) -> Option<&str> {
        base_and_variant(&power.action.name).1
    }
}

/// Where a long menu files an action. The names sort in the order that they are shown in.
pub fn shelves(action: &Action) -> Vec<String> {
    let level = action.spell.as_ref().map(|spell| spell.level).filter(|&level| level > 0);
    let time = match action.cost {
        Cost::BonusAction => Some("Bonus action"),
        _ => level.is_none().then_some("Action"),
    };
    time.map(str::to_owned).into_iter().chain(level.map(|level| format!("Level {level}"))).collect()
}
