//! What a hero does with a turn while the party runs for the exit.

use rules::Maneuver;

use crate::{Choice, CreatureId, Fight, Rectangle};

impl Fight<'_> {
    /// `None` if a fleeing hero is cut off and must fight.
    #[cold]
    pub(super) fn run_for(&self, me: CreatureId, exit: Rectangle) -> Option<Choice> {
        // Monsters leave the fallen be, so from far off only a friend who is dying is worth the halved speed.
        let is_near = self.space(me).feet_to(exit) <= self.actor(me).speed;
        let fallen = (self.allies(me) & self.state.present & self.digest.heroes) - self.state.able;
        let worth_dragging = if is_near { fallen } else { fallen & self.state.dying };
        let lets_go = !(self.held_by(me) - worth_dragging).is_empty();
        let mut quick =
            worth_dragging.iter().map(Choice::Drag).chain([Choice::Leave]).chain(lets_go.then_some(Choice::Release));
        let quick = quick.find(|&choice| self.is_legal(choice));
        if quick.is_some() || self.actor(me).speed == 0 {
            return quick.or(Some(Choice::Escape).filter(|&escape| self.is_legal(escape)));
        }
        let march = self
            .march(me, exit, 0, false)
            .or_else(|| self.march(me, exit, 0, true).filter(|march| march.now.is_some()))?;
        let provokes = march.now.is_some_and(|path| !self.provoked_by(&path).is_empty());
        provokes.then(|| self.maneuver(Maneuver::Disengage, true)).flatten().or(Some(march.next(self, true)))
    }
}
