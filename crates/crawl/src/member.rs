//! What each hero has gained and spent.

use std::sync::Arc;

use combat::Sheet;
use rules::{
    Action, Cost, CreatureError, DiceExpression, Effect, Hero, Impact, Life, Property, Recovery, Target, Uses, Vitals,
    Whom, xp_for_level,
};
use serde::{Deserialize, Serialize};

/// In gold pieces.
pub const POTION_PRICE: u32 = 50;
const POTION: &str = "Potion of Healing";

/// Who makes a hero's decisions.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    #[default]
    Autopilot,
    Player,
    /// A player who rolls real dice and types them in.
    PlayerWithDice,
}

/// A hero's place in the game. During a fight, the fight has the current vitals.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub vitals: Vitals,
    pub xp: u32,
    pub potions: u8,
    pub seat: Seat,
    /// They died within the last minute, so magic can still bring them back.
    pub(crate) just_died: bool,
    pub(crate) improvised: Vec<Improvisation>,
}

/// An action that a player has made up. One that is not kept goes when the fight does.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Improvisation {
    pub action: Action,
    pub kept: bool,
}

impl Member {
    pub(crate) fn new(hero: &Hero, seat: Seat) -> Self {
        Self {
            vitals: Vitals::fresh(&hero.creature),
            xp: xp_for_level(hero.level),
            potions: 0,
            seat,
            just_died: false,
            improvised: Vec::new(),
        }
    }

    pub fn is_up(&self) -> bool {
        self.vitals.life == Life::Up
    }

    pub fn is_dead(&self) -> bool {
        self.vitals.life == Life::Dead
    }

    /// The hero's sheet, with their potions and then what they have made up as its last actions.
    pub fn sheet(&self, hero: &Hero) -> Result<Arc<Sheet>, CreatureError> {
        let mut creature = hero.creature.clone();
        if self.potions > 0 {
            creature.actions.push(Action {
                name: POTION.to_owned(),
                cost: Cost::Action,
                uses: Some(Uses::new(self.potions, Recovery::LongRest)),
                properties: Property::Magical.into(),
                target: Target::Creatures { range: 5, count: 1, whom: Whom::Allies, repeats: false },
                impacts: vec![Impact {
                    effects: vec![Effect::Heal(DiceExpression::new(2, 4, 2).into())],
                    ..Impact::default()
                }],
                ..Action::default()
            });
        }
        creature.actions.extend(self.improvised.iter().map(|own| own.action.clone()));
        Sheet::new(creature).map(Arc::new)
    }

    /// The made-up actions that the player has kept.
    pub fn buttons(&self) -> impl Iterator<Item = &Action> {
        self.improvised.iter().filter(|own| own.kept).map(|own| &own.action)
    }

    /// Takes back the vitals that a fight has left, and with them the count of potions drunk.
    pub(crate) fn settle(&mut self, hero: &Hero, mut vitals: Vitals) {
        if let Some(drunk) = vitals.uses_spent.get_mut(hero.creature.counters().len()) {
            self.potions = self.potions.saturating_sub(std::mem::take(drunk));
        }
        self.improvised.retain(|own| own.kept);
        self.just_died = vitals.life == Life::Dead;
        self.vitals = vitals;
    }
}
