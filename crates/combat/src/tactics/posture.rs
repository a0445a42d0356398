//! Where a hero stands: what moving risks, and what to do with a turn that has nothing better in it.

use rules::{Contact, Feet, Gait, Maneuver, Target};

use super::aiming::Shot;
use super::boon::ADVANTAGE;
use super::survey::{Survey, lesser};
use crate::{Aim, Choice, CreatureId, CreatureSet, Direction, Fight, Grade, Path, Power, Readied, Rectangle, Square};

impl Survey<'_, '_> {
    /// What opportunity attacks by these foes are likely to cost.
    #[inline]
    pub fn cost_of_provoking(&self, foes: CreatureSet) -> f32 {
        foes.iter().map(|foe| 0.45 * self.cost_of_blow(self.fight.measure(foe).blow, self.me)).sum()
    }

    /// What a move is likely to cost, in opportunity attacks and in zones. A newcomer does not think of the attacks.
    pub fn cost_of_walking(&self, path: &Path) -> f32 {
        let fight = self.fight;
        let provoked = if self.grade > Grade::New { self.cost_of_provoking(fight.provoked_by(path)) } else { 0.0 };
        provoked + self.exchange * fight.hazard_along(self.me, path)
    }

    /// What the Dodge action would keep off its taker, beyond what anyone would be risking by not attacking.
    pub fn dodging_worth(&self) -> f32 {
        let by_attacks = self.prey.iter().map(|foe| self.fight.measure(foe)).map(|it| it.might * it.by_attacks);
        let share = by_attacks.sum::<f32>() / self.theirs.might.max(1.0);
        ADVANTAGE * share * self.exchange * self.pressure_on(self.me)
    }

    /// A teleport or a leap out of a grapple, a zone or a melee that its user does not want to be in.
    pub fn escape(&self, power: &Power) -> Option<Shot> {
        let (fight, measure) = (self.fight, &self.sheet.playbook.measure);
        let threat: f32 = self.beside.iter().map(|foe| fight.measure(foe).might).sum();
        let is_teleport = power.action.first.or(power.action.then).is_none_or(|motion| motion.gait == Gait::Teleport);
        let bond = fight.bond(self.me).filter(|bond| is_teleport && fight.is_hold(bond));
        let shyness = match (measure.fights_close, self.wounded.contains(self.me)) {
            (true, _) => 0.0,
            (false, false) => 0.2,
            (false, true) => 0.5,
        };
        let worth = bond.map_or(0.0, |bond| self.relief(&bond))
            + self.exchange
                * (shyness * lesser(threat, 2.0 * self.pressure_on(self.me)) + fight.hazard(self.me, self.here));
        if worth <= 0.0 {
            return None;
        }
        Some(Shot { aim: fight.aim_away(self.me, power)?, worth, approach: None })
    }
}

impl Fight<'_> {
    /// The damage that zones are likely to do in a turn to `who` in a space.
    #[inline(always)]
    pub(super) fn hazard(&self, who: CreatureId, space: Rectangle) -> f32 {
        let around = self.state.zones.iter().filter(|patch| patch.area.overlaps(&self.arena.field, space));
        around.map(|patch| self.menace(who, patch.source, self.power(patch.source, patch.action))).sum()
    }

    /// The damage that a zone does to `who` at each touch. Whatever else it does counts as damage too.
    fn menace(&self, who: CreatureId, source: CreatureId, power: &Power) -> f32 {
        let lingers = power.action.zone.is_some_and(|zone| !(zone.touches - Contact::Appears).is_empty());
        let is_open =
            matches!(power.action.target, Target::Area(area) if self.open_to_area(source, area).contains(who));
        if !lingers || !is_open || power.ploy.helps {
            return 0.0;
        }
        0.7 * power.mean_damage + 0.5 * power.ploy.ceiling.span() * self.measure(who).might
    }

    /// The same for a move. Going out of a zone costs nothing, unless each step hurts.
    pub(super) fn hazard_along(&self, who: CreatureId, path: &Path) -> f32 {
        let here = self.space(who);
        let each = self.state.zones.iter().map(|patch| {
            let power = self.power(patch.source, patch.action);
            let is_in = |corner: Square| patch.area.overlaps(&self.arena.field, Rectangle::at(corner, here.width));
            let steps = path.squares(here.corner()).filter(|&corner| is_in(corner)).count();
            let touches = match power.action.zone.is_some_and(|zone| zone.touches.contains(Contact::Steps)) {
                true => steps,
                false => usize::from(steps > 0 && !is_in(here.corner())),
            };
            touches as f32 * self.menace(who, patch.source, power)
        });
        each.sum()
    }

    /// A legal aim that takes the user of a teleport or a leap as far from its foes as it can get.
    pub(super) fn aim_away(&self, me: CreatureId, power: &Power) -> Option<Aim> {
        let (here, prey) = (self.space(me), self.prey(me));
        let is_legal = |aim: &Aim| self.check_aim(me, here, power, *aim).is_ok();
        let Target::Teleport(range) = power.action.target else {
            return prey.iter().map(|foe| self.aim_at(me, power, foe)).find(is_legal);
        };
        let furthest = |way: Direction| {
            let line = std::iter::successors(Some(here.corner()), |square| Some(square.step(way)));
            let open = line.skip(1).take(usize::from(range / 5).min(12)).take_while(|&it| !self.field().is_opaque(it));
            open.filter(|&square| is_legal(&Aim::Square(square))).last()
        };
        let spaces = Direction::ALL.iter().filter_map(|&way| Some(Rectangle::at(furthest(way)?, here.width)));
        let safe = spaces.filter(|&space| self.hazard(me, space) == 0.0 && self.gap(space, prey) > 1);
        safe.max_by_key(|&space| self.gap(space, prey)).map(|space| Aim::Square(space.corner()))
    }

    /// The squares from a space to the nearest of some creatures.
    pub(super) fn gap(&self, space: Rectangle, others: CreatureSet) -> u16 {
        others.iter().map(|other| space.distance(self.space(other))).min().unwrap_or(u16::MAX)
    }

    /// With nothing worth doing from here: gets out of a zone, closes in, slips away, hides, or ends the turn.
    pub(super) fn reposition(&self, me: CreatureId) -> Choice {
        let (sheet, here, turn) = (self.sheet(me), self.space(me), &self.state.turn);
        let (prey, idle, movement) = (self.prey(me), turn.actions > 0, self.movement_left());
        if idle && self.is_legal(Choice::Escape) {
            return Choice::Escape;
        }
        if movement >= 5 && self.hazard(me, here) > 0.0 && !self.is_stalled() {
            let out = self.best_move(me, |space| self.hazard(me, space) == 0.0);
            if let Some(path) = out {
                return Choice::Move(path);
            }
        }
        let fights_close = sheet.playbook.measure.fights_close || self.has_aura(me);
        let stays = !fights_close || !self.beside(prey & self.state.able, here).is_empty();
        let has_tricks = !sheet.bonus_actions.is_empty() || turn.disengaged || self.state.grade == Grade::Expert;
        if stays && !idle && !has_tricks && turn.dashes == 0 && !prey.is_empty() {
            return Choice::EndTurn;
        }
        let nearest = |among: CreatureSet| among.iter().min_by_key(|&other| here.distance(self.space(other)));
        let dormant = self.dormant(prey);
        let Some(foe) = nearest(prey - dormant).or_else(|| nearest(prey)) else {
            let patient = nearest(self.state.dying & self.allies(me) & self.around(me));
            let patient = patient.filter(|&patient| !self.is_near(here, patient, 5));
            return patient.and_then(|it| self.approach(me, self.space(it), 5, true)).unwrap_or(Choice::EndTurn);
        };
        let is_beside = self.is_near(here, foe, 5);
        if !is_beside
            && (idle || fights_close || turn.dashes > 0)
            && let Some(choice) = self.advance(me, foe, fights_close)
        {
            return choice;
        }
        // In a flight, who is dragged is settled by the way out; a second opinion would undo that without end.
        let may_swap = idle && !is_beside && !self.state.fleeing;
        if let Some(choice) = may_swap.then(|| self.get_past_the_fallen(me, foe)).flatten() {
            return choice;
        }
        let slip = || if fights_close || idle { None } else { self.withdraw(me, prey, is_beside) };
        let hide = || self.hide(me).or_else(|| (!idle && !fights_close).then(|| self.take_cover(me))?);
        let wait = || {
            let dodge = Choice::Maneuver { maneuver: Maneuver::Dodge, bonus_action: false };
            let choice = if is_beside && !self.is_stalled() { dodge } else { Choice::Ready(Readied::Attack) };
            (idle && self.is_legal(choice)).then_some(choice)
        };
        let wary = self.state.grade > Grade::New;
        wary.then(|| slip().or_else(hide)).flatten().or_else(wait).unwrap_or(Choice::EndTurn)
    }

    /// When shots from afar have got nowhere, a hero begins the turn by closing in.
    #[cold]
    pub(super) fn force_the_issue(&self, me: CreatureId) -> Option<Choice> {
        let foe = self.prey(me).iter().min_by_key(|&foe| self.distance(me, foe))?;
        let is_due = self.state.turn.moved == 0 && !self.is_near(self.space(me), foe, 5);
        is_due.then(|| self.march(me, self.space(foe), 5, false)?.now.map(Choice::Move))?
    }

    /// Changes places with a fallen friend who lies in the only way to a foe.
    fn get_past_the_fallen(&self, me: CreatureId, foe: CreatureId) -> Option<Choice> {
        let has_moved = self.state.turn.moved > 0;
        if let Some(hauled) = self.hauled_by(me).first() {
            let swap = self.path_to(self.actor(hauled).square).ok().filter(|_| !has_moved);
            return swap.map(Choice::Move).or(has_moved.then_some(Choice::Release));
        }
        let fallen = (self.allies(me) & self.state.present) - self.state.able;
        let ahead = fallen.iter().filter(|&friend| self.distance(friend, foe) < self.distance(me, foe));
        let friend = ahead.min_by_key(|&friend| self.distance(me, friend))?;
        match self.is_near(self.space(me), friend, 5) {
            true => Some(Choice::Drag(friend)).filter(|&drag| !has_moved && self.is_legal(drag)),
            false => self.approach(me, self.space(friend), 5, false).filter(|&choice| choice != Choice::EndTurn),
        }
    }

    /// Whether a spell that it keeps up harms those who come near.
    fn has_aura(&self, me: CreatureId) -> bool {
        let sheet = self.sheet(me);
        let own = self.borne_by(me).filter(|lasting| lasting.source == me);
        let mut granted = own.filter_map(|lasting| sheet.granted_by(sheet.find(lasting.origin.action()?)?));
        granted.any(|power| power.aura_radius().is_some())
    }

    /// A step toward a foe, unless it leads into a zone that the foe will have to come out of.
    #[inline(never)]
    fn advance(&self, me: CreatureId, foe: CreatureId, fights_close: bool) -> Option<Choice> {
        let idle = self.state.turn.actions > 0;
        if self.movement_left() < 5 && !idle {
            return None;
        }
        let range = if fights_close || self.is_near(self.space(me), foe, 30) { 5 } else { 30 };
        let choice = self.approach(me, self.space(foe), range, true)?;
        let is_unwise =
            matches!(&choice, Choice::Move(path) if !self.is_stalled() && self.hazard_along(me, path) > 0.0);
        (choice != Choice::EndTurn && !is_unwise).then_some(choice)
    }

    /// Gets out of melee when that can be done without provoking. An expert also backs off before it comes to that.
    fn withdraw(&self, me: CreatureId, prey: CreatureSet, is_beside: bool) -> Option<Choice> {
        let (turn, movement) = (&self.state.turn, self.movement_left());
        let disengage = self.maneuver(Maneuver::Disengage, false).filter(|_| is_beside && !turn.disengaged);
        let is_free = turn.disengaged || disengage.is_some();
        if movement < 10 || !(if is_beside { is_free } else { self.state.grade == Grade::Expert }) {
            return None;
        }
        let path = self.retreat(me, prey & self.state.able, movement)?;
        let is_safe = (is_free || self.provoked_by(&path).is_empty()) && self.hazard_along(me, &path) == 0.0;
        is_safe.then(|| disengage.unwrap_or(Choice::Move(path)))
    }

    /// The straight run that ends furthest from `foes`, with one of them still in line, if any gains ground.
    pub(super) fn retreat(&self, me: CreatureId, foes: CreatureSet, movement: Feet) -> Option<Path> {
        let here = self.space(me);
        let nearest = self.space(foes.iter().min_by_key(|&foe| here.distance(self.space(foe)))?).centre();
        let away = Direction::nearest(here.x - nearest.x, here.y - nearest.y);
        let ground = self.ground(me, movement, self.foes(me));
        let mut best = (self.gap(here, foes), None);
        for way in [0, 1, 7, 2, 6].map(|turn| away.turned(turn)) {
            let path = ground.run(way, movement);
            let end = Rectangle::at(path.end(here.corner()), here.width);
            let gap = if end == here { 0 } else { self.gap(end, foes) };
            if gap > best.0 && foes.iter().any(|foe| self.has_line(end, self.space(foe))) {
                best = (gap, Some(path));
            }
        }
        best.1
    }
}
