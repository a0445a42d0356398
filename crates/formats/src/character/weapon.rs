//! A weapon as a sheet has it: one of the SRD's where it can be told which, with whatever the sheet says otherwise.

use rules::{DamageType, DiceExpression, Feet, Origin, Perk, Property, Range, Weapon};

/// What both sheets call a weapon's properties, cut to Foundry's three letters.
const PROPERTIES: [(&str, Property); 4] =
    [("lgt", Property::Light), ("fin", Property::Finesse), ("two", Property::TwoHanded), ("hvy", Property::Heavy)];
const MATERIALS: [(&str, Property); 3] =
    [("mgc", Property::Magical), ("sil", Property::Silvered), ("ada", Property::Adamantine)];

#[derive(Debug, Default)]
pub(super) struct Listed {
    pub name: String,
    /// The kind of weapon that the sheet says it is.
    pub base: String,
    pub dice: Option<DiceExpression>,
    pub kind: Option<DamageType>,
    pub is_ranged: bool,
    pub range: Option<(Feet, Feet)>,
    pub properties: Vec<&'static str>,
}

impl Listed {
    /// One that deals no known damage can only be listed.
    pub fn weapon(self) -> Result<Weapon, Box<Perk>> {
        let Self { name, base, dice, kind, is_ranged, range, properties } = self;
        let has = |key: &str| properties.contains(&key);
        let known = Weapon::mentioned_in(if base.is_empty() { &name } else { &base });
        let is_new = known.is_none();
        let Some(mut weapon) = known.or_else(|| Some(Weapon::plain(&name, dice.clone()?, kind?))) else {
            return Err(Box::new(Perk { name, origin: Origin::Item, ..Perk::default() }));
        };
        (weapon.name, weapon.kind) = (name, kind.unwrap_or(weapon.kind));
        if let Some(dice) = dice.filter(|dice| is_new || weapon.damage.as_ref() != Some(dice)) {
            weapon.versatile = larger(&dice).filter(|_| has("ver") || weapon.versatile.is_some());
            weapon.damage = Some(dice);
        }
        let flags = PROPERTIES.into_iter().chain(MATERIALS);
        weapon.properties.extend(flags.filter(|(key, _)| has(key)).map(|(_, property)| property));
        if is_new {
            weapon.reach = (!is_ranged).then_some(if has("rch") { 10 } else { 5 });
            (weapon.ammunition, weapon.loading) = (has("amm"), has("lod"));
        }
        let range = range.filter(|&(normal, _)| normal > 5 && (weapon.reach.is_none() || has("thr")));
        let unstated = weapon.reach.is_none().then_some(Range { normal: 30, long: 30 });
        weapon.range =
            range.map(|(normal, long)| Range { normal, long: long.max(normal) }).or(weapon.range).or(unstated);
        Ok(weapon)
    }
}

/// A versatile weapon's die in two hands.
fn larger(dice: &DiceExpression) -> Option<DiceExpression> {
    let [term] = dice.terms() else { return None };
    Some(DiceExpression::new(term.count, term.sides.min(10) + 2, dice.bonus()))
}
