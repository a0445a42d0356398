//! The account of an evening, for a game master who was not there.

use combat::Outcome;
use crawl::{FightRecord, Game, Member};
use present::health;
use present::words::{all_of, counted, joined};
use rules::Hero;

use crate::Summary;
use crate::heroes::spendables;

pub(crate) fn summary(game: &Game) -> Option<Summary> {
    let evening = game.progress.evening.as_ref()?;
    let (ending, name) = (evening.ending.as_ref()?, game.progress.dungeon.as_ref()?);
    let title = format!("{name}: {}", if ending.cleared { "cleared" } else { "not cleared" });
    let fights: Vec<String> = evening.fights.iter().map(fight).collect();
    let carried: u32 = ending.members.iter().map(|member| u32::from(member.potions)).sum();
    let drunk = (evening.potions_at_start + evening.potions_found).saturating_sub(carried);
    let loot = format!("Found {} gp and {}.", evening.gold, counted(evening.potions_found, "potion"));
    let experience = format!("{} XP for each hero, for the game master to award.", evening.xp);
    let heroes = game.party.heroes.iter().zip(&ending.members).map(|(hero, member)| spent(hero, member));
    let spent: Vec<String> =
        heroes.chain((drunk > 0).then(|| format!("The party drank {}.", counted(drunk, "potion")))).collect();

    let list = |lines: &[String]| joined(lines.iter().map(|line| format!("- {line}\n")), "");
    let text = format!("{title}\n\nFights\n{}\n{loot}\n{experience}\n\nSpent\n{}", list(&fights), list(&spent));
    Some(Summary { title, fights, loot, experience, spent, text })
}

fn fight(FightRecord { room, monsters, outcome, rounds }: &FightRecord) -> String {
    let result = match outcome {
        Outcome::Victory => "won",
        Outcome::Defeat => "lost",
        Outcome::Escape => "fled",
        Outcome::Stalemate => "broken off",
    };
    let foes = if monsters.is_empty() { "unseen foes".to_owned() } else { joined(monsters, ", ") };
    format!("{room}: {foes}; {result} after {}.", counted(rounds, "round"))
}

fn spent(hero: &Hero, Member { vitals, .. }: &Member) -> String {
    let supplies = spendables(hero, vitals).into_iter().filter(|supply| supply.left < supply.of);
    let mut used: Vec<String> =
        supplies.map(|supply| format!("{} ({} of {})", supply.name, supply.of - supply.left, supply.of)).collect();
    used.extend((vitals.hit_dice_spent > 0).then(|| format!("hit dice ({} of {})", vitals.hit_dice_spent, hero.level)));
    let used = if used.is_empty() { "nothing".to_owned() } else { all_of(used) };
    format!("{}: ends at {} hit points, with {used} spent.", hero.name(), health(&hero.creature, vitals))
}
