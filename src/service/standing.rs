//! How a campaign's game stands, in brief.

use crawl::{Game, Member};
use rules::{Hero, Life};
use serde::Serialize;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Standing {
    pub gold: u32,
    /// `None` in town.
    pub place: Option<Place>,
    pub heroes: Vec<HeroStanding>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Place {
    pub floor: String,
    pub depth: u32,
    pub cleared: bool,
    pub in_fight: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct HeroStanding {
    pub name: String,
    pub hp: u16,
    pub life: Life,
    pub xp: u32,
    pub potions: u8,
}

impl From<&Game> for Standing {
    fn from(game: &Game) -> Self {
        let hero = |(index, hero): (usize, &Hero)| {
            let Member { vitals, xp, potions, .. } = game.member_now(index);
            HeroStanding { name: hero.name().to_owned(), hp: vitals.hit_points, life: vitals.life, xp, potions }
        };
        let place = game.level().map(|level| Place {
            floor: level.floor.name.clone(),
            depth: level.exploration.depth,
            cleared: level.exploration.cleared,
            in_fight: game.fight().is_some(),
        });
        let heroes = game.party.heroes.iter().enumerate().map(hero).collect();
        Self { gold: game.progress.gold, place, heroes }
    }
}
