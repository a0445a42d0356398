//! Traps, scaled to the party by the SRD's tables.

use combat::Square;
use rules::{
    Ability, Action, Attack, Cost, Damage, DamageType, DiceExpression, Impact, Save, Target, Whom, vocabulary,
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trap {
    pub square: Square,
    pub name: String,
    pub severity: Severity,
    /// Wisdom (Perception).
    pub notice_dc: u8,
    /// Dexterity with thieves' tools.
    pub disarm_dc: u8,
    /// What it does to whoever steps on its square: an attack, or a save for half damage.
    pub action: Action,
}

vocabulary! {
    #[derive(Default)]
    Severity as "severity" {
        #[default]
        Setback = "setback",
        Dangerous = "dangerous",
        Deadly = "deadly",
    }
}

/// A trap of no particular level.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrapKind {
    pub name: String,
    pub notice_dc: u8,
    pub disarm_dc: u8,
    /// With no save, it makes an attack roll.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub save: Option<Ability>,
    pub damage: DamageType,
}

/// By severity, from within the SRD's ranges.
const SAVE_DCS: [u8; 3] = [11, 13, 18];
const ATTACK_BONUSES: [i8; 3] = [4, 7, 10];
/// The d10s of damage, by tier and then by severity.
const DAMAGE_DICE: [[u8; 3]; 4] = [[1, 2, 4], [2, 4, 10], [4, 10, 18], [10, 18, 24]];

/// The tier of play of a level, counted from 0.
pub(crate) fn tier(level: u8) -> usize {
    [5, 11, 17].into_iter().filter(|&first| level >= first).count()
}

impl TrapKind {
    /// This trap for heroes of a level. It has no square yet.
    pub(crate) fn scaled(&self, severity: Severity, level: u8) -> Trap {
        let column = severity as usize;
        let damage = Damage::new(DiceExpression::new(DAMAGE_DICE[tier(level)][column], 10, 0), self.damage);
        let save = self.save.map(|ability| Save { half: true, ..Save::new(ability, SAVE_DCS[column]) });
        let attack = Attack { bonus: Some(ATTACK_BONUSES[column]), reach: Some(5), ..Attack::default() };
        let victim = Target::Creatures { range: 5, count: 1, whom: Whom::Foes, repeats: false };
        let action = Action {
            name: self.name.clone(),
            cost: Cost::Action,
            attack: save.is_none().then_some(attack),
            target: if save.is_some() { victim } else { Target::One },
            impacts: vec![Impact { save, damage: vec![damage], ..Impact::default() }],
            ..Action::default()
        };
        let Self { notice_dc, disarm_dc, .. } = *self;
        Trap { square: Square::default(), name: self.name.clone(), severity, notice_dc, disarm_dc, action }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trap(save: Option<Ability>, severity: Severity, level: u8) -> Action {
        let kind = TrapKind { name: "Pit".into(), notice_dc: 10, disarm_dc: 15, save, damage: DamageType::Piercing };
        kind.scaled(severity, level).action
    }

    #[test]
    fn damage_follows_the_severity_table_at_the_edges_of_each_tier() {
        let damage = |severity, level| trap(None, severity, level).impacts[0].damage[0].amount.to_string();
        let setbacks = [1, 4, 5, 10, 11, 16, 17, 20].map(|level| damage(Severity::Setback, level));
        assert_eq!(setbacks, ["1d10", "1d10", "2d10", "2d10", "4d10", "4d10", "10d10", "10d10"]);
        assert_eq!([damage(Severity::Dangerous, 11), damage(Severity::Deadly, 17)], ["10d10", "24d10"]);
    }

    #[test]
    fn a_trap_either_attacks_or_forces_a_save_within_the_range_for_its_severity() {
        for (&severity, (dcs, bonuses)) in
            Severity::ALL.iter().zip([(10..=11, 3..=5), (12..=15, 6..=8), (16..=20, 9..=12)])
        {
            let (darts, pit) = (trap(None, severity, 1), trap(Some(Ability::Dexterity), severity, 1));
            assert!(bonuses.contains(&darts.attack.unwrap().bonus.unwrap()) && darts.impacts[0].save.is_none());
            assert!(dcs.contains(&pit.impacts[0].save.unwrap().dc.unwrap()) && pit.attack.is_none());
        }
    }
}
