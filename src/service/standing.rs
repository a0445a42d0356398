//! How a campaign's game stands, in brief.

use combat::Side;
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
        let fight = game.fight();
        let hero = |(index, (hero, member)): (usize, (&Hero, &Member))| {
            // During a fight, the fight has the hero's vitals.
            let fighting = fight.as_ref().and_then(|fight| {
                let who = fight.arena().side(Side::Party).iter().find(|&who| game.hero_of(who) == Some(index))?;
                Some((fight.hit_points(who), fight.life(who)))
            });
            let (hp, life) = fighting.unwrap_or((member.vitals.hit_points, member.vitals.life));
            HeroStanding { name: hero.name().to_owned(), hp, life, xp: member.xp, potions: member.potions }
        };
        let place = game.level().map(|level| Place {
            floor: level.floor.name.clone(),
            depth: level.exploration.depth,
            cleared: level.exploration.cleared,
            in_fight: fight.is_some(),
        });
        let heroes = game.party.heroes.iter().zip(&game.progress.members).enumerate().map(hero).collect();
        Self { gold: game.progress.gold, place, heroes }
    }
}
