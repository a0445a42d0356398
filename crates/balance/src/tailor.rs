//! Giving an invented monster the numbers that make it, alone, a fight of some difficulty.

use std::sync::Arc;

use rules::{Group, Monster};

use crate::typical::TYPICAL;
use crate::{Budget, Challengers, Conditions, Difficulty, MatchupError, Method, Party, Role, Settings, Stage};

/// Both of its figures are sought between the target's divided by this, and multiplied by it.
const WIDEST_SCALE: f64 = 4.0;
/// Each halves the range that is left.
const FITTINGS: u32 = 9;
const FIGHTS_PER_FITTING: u32 = 240;
/// Its damage is spread over more attacks until one takes no more than this share of a hero.
const HEAVIEST_BLOW: f64 = 0.25;
const MOST_ATTACKS: f64 = 5.0;

/// The numbers that a monster is to be made with.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Measurements {
    pub budget: Budget,
    /// How many attacks share its damage each round.
    pub attacks: u8,
    pub armor_class: u8,
    pub attack_bonus: i8,
    pub save_dc: u8,
}

/// What a lone monster is fitted to.
#[derive(Debug, Clone, Copy)]
pub struct Tailor<'a> {
    pub party: &'a Party,
    pub settings: &'a Settings,
    pub difficulty: Difficulty,
    pub role: Role,
}

impl Tailor<'_> {
    /// Has the monster made at several scales, and gives the numbers that come nearest by the party's method.
    pub fn fit<E: From<MatchupError>>(
        &self,
        seed: u64,
        mut make: impl FnMut(Measurements) -> Result<Monster, E>,
    ) -> Result<Measurements, E> {
        let Settings { tuning, method, grade, .. } = *self.settings;
        let target = tuning.target(&self.party.profile, self.difficulty);
        let conditions = Conditions { grade, ..Conditions::of(self.party) };
        let mut stage = Stage::new(Challengers::Heroes(&self.party.heroes), conditions)?;
        let (mut least, mut most, mut tried) = (1.0 / WIDEST_SCALE, WIDEST_SCALE, Vec::new());
        for _ in 0..FITTINGS {
            let scale = (least * most).sqrt();
            let measurements = self.measure(target * scale);
            let monster = Arc::new(make(measurements)?);
            let excess = match method {
                Method::Budget => Budget::of(&monster).share_of(target) - 1.0,
                Method::Forecast => {
                    let matchup = stage.against(&[Group { monster, count: 1 }])?;
                    matchup.forecast(seed, FIGHTS_PER_FITTING).cost - tuning.aim(self.difficulty)
                }
            };
            *(if excess > 0.0 { &mut most } else { &mut least }) = scale;
            tried.push((excess.abs(), measurements));
        }
        Ok(tried.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is at least one fitting").1)
    }

    /// A role trades hit points against damage and armor.
    fn measure(&self, budget: Budget) -> Measurements {
        let (bulk, armor) = match self.role {
            Role::Brute => (1.15, -1),
            Role::Leader => (1.0, 1),
            Role::Minion | Role::Controller => (1.0, 0),
            Role::Skirmisher => (0.9, 1),
            Role::Artillery => (0.85, -1),
        };
        let (profile, budget) = (&self.party.profile, Budget { hp: budget.hp * bulk, dpr: budget.dpr / bulk });
        let (usual, hero) =
            (TYPICAL.monster(profile.apl), profile.budgets.effective_hp / f64::from(profile.party_size));
        Measurements {
            budget: budget.in_whole_points(),
            attacks: (budget.dpr / (hero * HEAVIEST_BLOW)).ceil().clamp(1.0, MOST_ATTACKS) as u8,
            armor_class: usual.armor_class.saturating_add_signed(armor),
            attack_bonus: usual.attack_bonus,
            save_dc: usual.save_dc,
        }
    }
}
