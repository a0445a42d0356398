//! What comes of a fight: experience, loot, and where the party goes next.

use std::sync::Arc;

use combat::{CreatureId, CreatureSet, Fight, Outcome, Side, Square};
use dungeon::Floor;
use rules::{Group, Monster};

use super::Play;
use crate::battle::Battle;
use crate::day::Bout;
use crate::{Event, FightRecord, Refusal};

impl Play<'_> {
    pub(super) fn finish_fight(&mut self, outcome: Outcome) -> Result<(), Refusal> {
        let battle = self.game.progress.battle.take().ok_or(Refusal::NoFight)?;
        let arena = self.arena(&battle)?;
        let fight = battle.fight(&arena);
        self.take_back_vitals(&battle.cast, &fight);
        if let Some(bouts) = &mut self.bouts {
            bouts.push(Bout::new(&self.game, &battle.cast, &fight));
        }
        if outcome == Outcome::Victory && !battle.heard {
            self.events.push(Event::SilentKill);
        }
        let defeated = self.share_experience(&battle, &fight, outcome);
        if outcome == Outcome::Victory {
            defeated.into_iter().for_each(|room| self.loot(room));
        }
        self.note_if_cleared();

        // Someone may have ended up where there is no walking back from, such as behind bars.
        let heroes: CreatureSet = arena.side(Side::Party) & fight.standing();
        let connected = |square: &Square| self.level().route(*square, |other| other == battle.cast.focus).is_some();
        let square = heroes.iter().map(|hero| fight.actor(hero).square).find(connected);
        self.stand_on(square.unwrap_or(battle.cast.focus));
        match outcome {
            Outcome::Victory => self.take_in().map(drop),
            Outcome::Defeat => self.wipe(),
            Outcome::Escape | Outcome::Stalemate => self.climb(),
        }
    }

    /// Shares out the experience for the monsters that fell, and returns the rooms that have none left.
    fn share_experience(&mut self, battle: &Battle, fight: &Fight<'_>, outcome: Outcome) -> Vec<usize> {
        let floor = Arc::clone(&self.level().floor);
        let (mut total, mut defeated) = (0, Vec::new());
        for (room, monsters) in battle.cast.monsters(&floor) {
            let (standing, fallen): (Vec<_>, Vec<_>) =
                monsters.into_iter().partition(|&(_, id)| fight.standing().contains(id));
            total += fallen.iter().map(|(monster, _)| monster.xp).sum::<u32>();
            self.change().rooms[room].guarded = !standing.is_empty();
            self.change().rooms[room].alerted = !standing.is_empty();
            defeated.extend(standing.is_empty().then_some(room));
        }
        let each = total / battle.cast.heroes.len().max(1) as u32;
        let progress = &mut self.game.progress;
        match &mut progress.evening {
            Some(evening) => {
                let room = battle.cast.rooms.iter().take(1).map(|&room| floor.rooms[room].name.as_str()).collect();
                let monsters = rosters_met(battle, fight, &floor);
                evening.fights.push(FightRecord { room, monsters, outcome, rounds: fight.rounds_fought() });
                evening.xp += each;
            }
            None => {
                for &hero in &battle.cast.heroes {
                    progress.members[hero].xp = progress.members[hero].xp.saturating_add(each);
                }
            }
        }
        if total > 0 {
            self.events.push(Event::ExperienceGained { each, total });
        }
        defeated
    }
}

/// Each room's roster, less the monsters that the party neither saw nor felled.
fn rosters_met(battle: &Battle, fight: &Fight<'_>, floor: &Floor) -> Vec<String> {
    let known = battle.seen | (fight.everyone() - fight.standing());
    let roster = |(_, mut monsters): (usize, Vec<(&Arc<Monster>, CreatureId)>)| {
        monsters.retain(|&(_, id)| known.contains(id));
        let kinds = monsters.chunk_by(|(a, _), (b, _)| Arc::ptr_eq(a, b));
        let groups = kinds.map(|kind| Group { monster: Arc::clone(kind[0].0), count: kind.len() as u8 }.to_string());
        groups.collect::<Vec<_>>().join(", ")
    };
    battle.cast.monsters(floor).map(roster).filter(|roster| !roster.is_empty()).collect()
}
