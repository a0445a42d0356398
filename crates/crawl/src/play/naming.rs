//! Numbering monsters as the party first sees them, so that a number tells of none that it has not.

use std::sync::Arc;

use combat::{CreatureSet, Event as InFight, Fight};

use super::Play;
use crate::battle::Cast;
use crate::{Event, sight};

/// A monster's name while it was a stranger, and from now on.
pub(super) struct Renaming {
    was: String,
    now: String,
}

impl Play<'_> {
    /// Numbers the strangers that are now in sight. The fight has their old names until its arena is made afresh.
    pub(super) fn number_strangers(&mut self, cast: &mut Cast, fight: &Fight<'_>) -> Vec<Renaming> {
        let strangers = cast.strangers(fight) & fight.present();
        let in_sight = if strangers.is_empty() { strangers } else { strangers - sight::unseen(fight) };
        // What a monster summons is named after it.
        let sighted: CreatureSet = in_sight.iter().map(|who| fight.owner_of(who)).collect();
        if sighted.is_empty() {
            return Vec::new();
        }
        cast.note_sighting(sighted);
        let named = cast.names(&self.level().floor).into_iter().filter(|&(who, _)| sighted.contains(who));
        let renamings: Vec<_> = named.map(|(who, now)| Renaming { was: fight.name(who), now }).collect();
        for turn in self.game.progress.played.iter_mut().filter(|turn| sighted.contains(fight.owner_of(turn.who))) {
            renamings.iter().for_each(|renaming| renaming.apply(&mut Arc::make_mut(turn).name));
        }
        renamings
    }

    /// The same for monsters that the game master's log already knows by their old names.
    pub(super) fn introduce_strangers(&mut self, cast: &mut Cast, fight: &Fight<'_>) -> Vec<Renaming> {
        let renamings = self.number_strangers(cast, fight);
        let news =
            renamings.iter().map(|Renaming { was, now }| Event::Sighted { creature: now.clone(), was: was.clone() });
        self.events.extend(news);
        renamings
    }

    /// Puts the new names in all that has been logged since there were this many events.
    pub(super) fn rename_since(&mut self, since: usize, renamings: &[Renaming]) {
        for renaming in renamings {
            self.events[since..].iter_mut().flat_map(names_in).for_each(|name| renaming.apply(name));
        }
    }
}

impl Renaming {
    /// "Mage A" is also in "Mage A's Wolf 1" and "Mage A (part 2)".
    fn apply(&self, name: &mut String) {
        if name.strip_prefix(&self.was).is_some_and(|rest| rest.is_empty() || rest.starts_with(['\'', ' '])) {
            name.replace_range(..self.was.len(), &self.now);
        }
    }
}

/// Of an event that a step of a fight can log.
fn names_in(event: &mut Event) -> Vec<&mut String> {
    match event {
        Event::Combat(event) => names_in_a_fight(event),
        Event::Unseen { creatures } => creatures.iter_mut().collect(),
        Event::FightStarted { monsters, .. } | Event::RoomJoined { monsters, .. } => {
            monsters.iter_mut().map(|monster| &mut monster.name).collect()
        }
        _ => Vec::new(),
    }
}

fn names_in_a_fight(event: &mut InFight) -> Vec<&mut String> {
    match event {
        InFight::RoundStarted { .. } | InFight::FightEnded { .. } => Vec::new(),
        InFight::Initiative { creatures, .. } => creatures.iter_mut().collect(),
        InFight::Hid { creature, from: others } | InFight::Used { creature, targets: others, .. } => {
            others.iter_mut().chain([creature]).collect()
        }
        InFight::Damaged { creature, by, .. } => by.iter_mut().chain([creature]).collect(),
        InFight::TargetChosen { monster: creature, target: other, .. }
        | InFight::TargetChanged { monster: creature, target: other, .. }
        | InFight::Threatened { attacker: creature, target: other, .. }
        | InFight::Attack { attacker: creature, target: other, .. }
        | InFight::Helped { creature, against: other }
        | InFight::Mastered { creature, target: other, .. }
        | InFight::Wrestled { creature, target: other, .. }
        | InFight::Contest { creature, target: other, .. }
        | InFight::Summoned { creature, by: other, .. }
        | InFight::Lingers { creature, by: other, .. } => vec![creature, other],
        InFight::Decided { monster: creature, .. }
        | InFight::Followed { monster: creature, .. }
        | InFight::Surprised { creature, .. }
        | InFight::TurnStarted { creature, .. }
        | InFight::TurnLost { creature, .. }
        | InFight::Moved { creature, .. }
        | InFight::Displaced { creature, .. }
        | InFight::StoodUp { creature, .. }
        | InFight::Maneuvered { creature, .. }
        | InFight::Readied { creature, .. }
        | InFight::Revealed { creature }
        | InFight::Tested { creature, .. }
        | InFight::DeathSave { creature, .. }
        | InFight::Rolled { creature, .. }
        | InFight::Healed { creature, .. }
        | InFight::TemporaryHitPoints { creature, .. }
        | InFight::Drained { creature, .. }
        | InFight::Invoked { creature, .. }
        | InFight::Recharge { creature, .. }
        | InFight::KnockedProne { creature }
        | InFight::StatusGained { creature, .. }
        | InFight::StatusEnded { creature, .. }
        | InFight::Dropped { creature }
        | InFight::DeathSaveFailed { creature, .. }
        | InFight::Stabilized { creature }
        | InFight::Died { creature, .. }
        | InFight::Left { creature }
        | InFight::Vanished { creature }
        | InFight::Transformed { creature, .. }
        | InFight::ZoneLaid { creature, .. } => vec![creature],
    }
}
