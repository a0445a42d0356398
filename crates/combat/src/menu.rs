//! Listing the legal choices.

use rules::{Maneuver, Target};

use crate::{Aim, Choice, CreatureId, Direction, Fight, Power, Readied};

impl Fight<'_> {
    /// The legal choices. It is empty only while a roll is awaited or the fight is over.
    ///
    /// Moves come from [`Self::path_to`] instead. An action is listed once for each creature that it can be aimed at,
    /// though it may take several creatures, or any square.
    pub fn choices(&self) -> Vec<Choice> {
        let Some(who) = self.state.pending.who() else { return Vec::new() };
        let powers = self.sheet(who).powers();
        let uses =
            powers.iter().flat_map(|power| self.aims(who, power).map(|aim| Choice::Use { action: power.id, aim }));
        let maneuvers = Maneuver::ALL
            .iter()
            .flat_map(|&maneuver| [false, true].map(|bonus_action| Choice::Maneuver { maneuver, bonus_action }));
        let on_others = self.in_play().iter().flat_map(|target| {
            let shoves = [true, false].map(|prone| Choice::Shove { target, prone });
            [Choice::Help, Choice::Grapple, Choice::Drag, Choice::FirstAid, Choice::Wake]
                .map(|choice| choice(target))
                .into_iter()
                .chain(shoves)
        });
        let readied = powers.iter().map(|power| Readied::Action(power.id)).chain([Readied::Attack]).map(Choice::Ready);
        let plain = [
            Choice::Search,
            Choice::Escape,
            Choice::Release,
            Choice::StopConcentrating,
            Choice::StandUp,
            Choice::DropProne,
            Choice::Mercy(true),
            Choice::Mercy(false),
            Choice::Leave,
            Choice::EndTurn,
            Choice::Decline,
        ];
        let all = uses.chain(maneuvers).chain(on_others).chain(readied).chain(plain);
        all.filter(|choice| self.check(choice).is_ok()).collect()
    }

    /// Ways to aim a power that are worth checking.
    fn aims(&self, who: CreatureId, power: &Power) -> impl Iterator<Item = Aim> {
        let here = self.actor(who).square;
        let aims: Vec<Aim> = match power.action.target {
            Target::Teleport(_) => Direction::ALL.iter().map(|&way| Aim::Square(here.step(way))).collect(),
            _ => self.everyone().iter().map(|other| self.aim_at(who, power, other)).collect(),
        };
        let unaimed = aims.first() == Some(&Aim::Here);
        aims.into_iter().take(if unaimed { 1 } else { usize::MAX })
    }
}
