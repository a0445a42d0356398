//! What a hero does with a turn when no player is choosing: the most worthwhile thing, again and again.

use rules::{Condition, Cost, Feet, Maneuver, Target, Whom};

use super::aiming::best;
use super::appraisal::Appraiser;
use super::footwork::Way;
use crate::{Choice, CreatureId, CreatureSet, Fight, Power, Readied, Rectangle};

/// Something to do, perhaps after a move.
#[derive(Debug, Clone, Copy)]
struct Plan {
    way: Way,
    choice: Choice,
    worth: f32,
}

pub(super) fn take_turn(fight: &mut Fight<'_>, me: CreatureId) -> Choice {
    if let Some(choice) = fight.flee_turning(me).or_else(|| fight.get_loose(me)) {
        return choice;
    }
    let here = fight.actor(me).square;
    if let Some((square, planned)) = fight.state.turn.plan
        && square == here
        && fight.is_legal(planned)
    {
        return planned;
    }
    if let Some(choice) =
        fight.arena.exit.filter(|_| fight.state.fleeing).and_then(|exit| run_for(fight, me, exit.into()))
    {
        return choice;
    }
    let pilot = Pilot::new(fight, me);
    let Some(plan) = pilot.best_plan() else { return pilot.reposition() };
    if let Way::Along(path) = plan.way {
        fight.state.turn.plan = Some((path.end(here), plan.choice));
    }
    plan.way.then(plan.choice)
}

/// `None` if a fleeing hero is cut off and must fight.
fn run_for(fight: &Fight<'_>, me: CreatureId, exit: Rectangle) -> Option<Choice> {
    // Monsters leave the fallen be, so from far off only a friend who is dying is worth the halved speed.
    let is_near = fight.space(me).feet_to(exit) <= fight.actor(me).speed;
    let fallen = (fight.allies(me) & fight.state.present) - fight.state.able;
    let worth_dragging = if is_near { fallen } else { fallen & fight.state.dying };
    let lets_go = !(fight.held_by(me) - worth_dragging).is_empty();
    let mut quick =
        worth_dragging.iter().map(Choice::Drag).chain([Choice::Leave]).chain(lets_go.then_some(Choice::Release));
    let quick = quick.find(|&choice| fight.is_legal(choice));
    if quick.is_some() || fight.actor(me).speed == 0 {
        return quick.or(Some(Choice::Escape).filter(|&escape| fight.is_legal(escape)));
    }
    let march = fight
        .march(me, exit, 0, false)
        .or_else(|| fight.march(me, exit, 0, true).filter(|march| march.now.is_some()))?;
    let provokes = march.now.is_some_and(|path| !fight.provoked_by(&path).is_empty());
    provokes.then(|| fight.maneuver(Maneuver::Disengage, true)).flatten().or(Some(march.next(fight, true)))
}

struct Pilot<'f, 'a> {
    fight: &'f Fight<'a>,
    me: CreatureId,
    here: Rectangle,
    appraiser: Appraiser<'f, 'a>,
}

impl<'f, 'a> Pilot<'f, 'a> {
    fn new(fight: &'f Fight<'a>, me: CreatureId) -> Self {
        Self { fight, me, here: fight.space(me), appraiser: Appraiser::new(fight, me) }
    }

    fn best_plan(&self) -> Option<Plan> {
        let (fight, sheet) = (self.fight, self.fight.sheet(self.me));
        let mut chosen = self.chores();
        let mut previous: Option<&Power> = None;
        for power in sheet.attacks.iter().chain(&sheet.specials).map(|&id| sheet.power(id)) {
            if fight.check_usable(power).is_err() || fight.would_waste(self.me, power) {
                continue;
            }
            // A spell is weighed at its lowest slot, and at higher ones only when the fight is going badly.
            let higher_slot = previous
                .replace(power)
                .is_some_and(|lower| lower.action.name == power.action.name && power.action.slot > 0);
            if higher_slot && (self.appraiser.danger < 0.5 || power.action.upcast.is_none()) {
                continue;
            }
            let price = self.appraiser.price(power);
            let floor = chosen.map_or(0.0, |plan| plan.worth) + price;
            if let Some(plan) = self.plan(power, floor) {
                chosen = Some(Plan { worth: plan.worth - price, ..plan });
            }
        }
        chosen
    }

    /// First aid for the dying, waking sleepers and tearing loose, as rivals to the hero's powers.
    fn chores(&self) -> Option<Plan> {
        let (fight, me) = (self.fight, self.me);
        if fight.state.turn.actions == 0 {
            return None;
        }
        let helpless = (fight.allies(me) & fight.state.present) - fight.state.able;
        let aid = helpless.iter().filter_map(|ally| {
            let sleeps =
                fight.borne_by(ally).any(|lasting| fight.status(lasting).ends_on.contains(rules::Ending::Shaken));
            let (choice, worth) = match fight.state.dying.contains(ally) {
                true => (Choice::FirstAid(ally), 0.55 * self.appraiser.stabilizing_worth(ally)),
                false if sleeps && fight.hit_points(ally) > 0 => (Choice::Wake(ally), fight.sheet(ally).threat()),
                false => return None,
            };
            let (way, _) = fight.way_to(me, fight.space(ally), 5, fight.movement_left())?;
            Some(Plan { way, choice, worth: worth - self.risk(way) })
        });
        let bound = fight.has(me, Condition::Restrained) && fight.is_legal(Choice::Escape);
        let escape =
            bound.then(|| Plan { way: Way::Here, choice: Choice::Escape, worth: 0.4 * fight.sheet(me).threat() });
        best(aid.chain(escape), |plan| plan.worth).filter(|plan| plan.worth > 0.0)
    }

    /// The best use of a power that is worth more than `floor`, from here or after a move.
    fn plan(&self, power: &Power, floor: f32) -> Option<Plan> {
        let (fight, me) = (self.fight, self.me);
        let turn = &fight.state.turn;
        let blows = match power.action.cost {
            Cost::Attack if turn.begun.is_empty() => f32::from(1 + fight.sheet(me).creature.extra_attacks),
            _ => 1.0,
        };
        let attempt = |way: Way, from: Rectangle, marks: CreatureSet, floor: f32| {
            let risk = self.risk(way);
            let shot = self.appraiser.shot(from, power, marks, (floor + risk) / blows)?;
            Some(Plan {
                way,
                choice: Choice::Use { action: power.id, aim: shot.aim },
                worth: blows * shot.worth - risk,
            })
        };
        let staying = attempt(Way::Here, self.here, self.appraiser.prey, floor);
        let movement = fight.movement_left();
        if movement < 5 || power.granted_by.is_some() {
            return staying;
        }
        let floor = staying.map_or(floor, |plan| plan.worth + 0.5);
        let (range, marks) = self.worth_walking_to(power, staying.is_some());
        let hopes = marks
            .iter()
            .filter(|&mark| !fight.is_near(self.here, mark, range) && fight.distance(me, mark) <= range + movement);
        // Only the likeliest mark gets a path traced, judged as if the hero already stood beside it.
        let hopes = hopes.map(|mark| {
            let beside = Rectangle::at(fight.space(mark).grown(1).nearest(self.here.corner()), self.here.width);
            let from = if power.reach().is_some() { beside } else { self.here };
            (
                mark,
                blows * f32::from(power.picks()) * self.appraiser.worth(from, power, mark)
                    - 0.01 * f32::from(fight.distance(me, mark)),
            )
        });
        let is_area = matches!(power.action.target, Target::Area(_));
        let mut hopes: smallvec::SmallVec<[_; 8]> =
            hopes.filter(|&(_, hope)| hope > if is_area { floor / 3.0 } else { floor }).collect();
        hopes.sort_by(|a, b| b.1.total_cmp(&a.1));
        let walking = hopes.iter().take(2).find_map(|&(mark, _)| {
            let (way, from) = fight.way_to(me, fight.space(mark), range, movement)?;
            attempt(way, from, CreatureSet::only(mark), floor)
        });
        walking.or(staying)
    }

    /// How near a power's user wants to be, and to whom.
    fn worth_walking_to(&self, power: &Power, has_a_shot: bool) -> (Feet, CreatureSet) {
        let (fight, prey) = (self.fight, self.appraiser.prey);
        match power.action.target {
            Target::Creatures { whom: Whom::Allies, .. } => {
                (power.range, (fight.allies(self.me) & fight.everyone()) - fight.state.departed)
            }
            Target::Area(area) if area.whom == Whom::Allies => (0, CreatureSet::EMPTY),
            Target::Area(area) => (area.range.max(area.size / 10 * 5).max(5), prey),
            Target::User | Target::Teleport(_) => (0, CreatureSet::EMPTY),
            _ if let Some(reach) = power.reach() => (reach, prey),
            _ if has_a_shot => (0, CreatureSet::EMPTY),
            _ => (power.normal_range(), prey),
        }
    }

    /// What a move is likely to cost: opportunity attacks, and for a hero who fights best from afar, ending in melee.
    fn risk(&self, way: Way) -> f32 {
        let Way::Along(path) = way else { return 0.0 };
        let (fight, me) = (self.fight, self.me);
        let blow = |foe: CreatureId| {
            let attacks = fight.sheet(foe).attacks.iter().map(|&id| fight.power(foe, id).mean_damage);
            self.appraiser.cost_of_blow(attacks.fold(0.0, f32::max))
        };
        let mut risk = 0.5 * fight.provoked_by(&path).iter().map(blow).sum::<f32>();
        if fight.sheet(me).ranged_threat > fight.sheet(me).melee_threat {
            let end = Rectangle::at(path.end(self.here.corner()), self.here.width);
            risk += 0.2 * (fight.foes_beside(me, end) - fight.foes_beside(me, self.here)).iter().map(blow).sum::<f32>();
        }
        risk
    }

    /// With nothing worth doing from here: closes in, slips away, hides, or ends the turn.
    fn reposition(&self) -> Choice {
        let (fight, me) = (self.fight, self.me);
        let (sheet, idle) = (fight.sheet(me), fight.state.turn.actions > 0);
        let nearest = |among: CreatureSet| among.iter().min_by_key(|&other| fight.distance(me, other));
        let Some(foe) = nearest(self.appraiser.prey - self.appraiser.dormant).or_else(|| nearest(self.appraiser.prey))
        else {
            let patient =
                nearest(fight.state.dying & fight.allies(me)).filter(|&patient| !fight.is_near(self.here, patient, 5));
            return patient
                .and_then(|patient| fight.approach(me, fight.space(patient), 5, true))
                .unwrap_or(Choice::EndTurn);
        };
        let beside = fight.foes_beside(me, self.here);
        let has_aura = sheet
            .triggered
            .iter()
            .any(|&id| sheet.power(id).aura_radius().is_some() && fight.granting(me, sheet.power(id)).is_some());
        let fights_close = has_aura
            || (sheet.melee_threat > sheet.ranged_threat && !sheet.bonus_actions.contains(Maneuver::Disengage));
        if idle && fight.is_legal(Choice::Escape) {
            return Choice::Escape;
        }
        let advances = idle || fights_close || fight.state.turn.dashes > 0;
        if beside.is_empty() && advances && !fight.is_near(self.here, foe, 5) {
            let range = if fights_close || fight.is_near(self.here, foe, 30) { 5 } else { 30 };
            match fight.approach(me, fight.space(foe), range, true) {
                Some(Choice::EndTurn) | None => {}
                Some(choice) => return choice,
            }
        }
        let slip = (!beside.is_empty() && !fights_close).then(|| self.slip_away()).flatten();
        let hide = || fight.maneuver(Maneuver::Hide, false).filter(|_| !fight.state.hiding.contains(me));
        let wait = || {
            let choice = if beside.is_empty() {
                Choice::Ready(Readied::Attack)
            } else {
                Choice::Maneuver { maneuver: Maneuver::Dodge, bonus_action: false }
            };
            (idle && fight.is_legal(choice)).then_some(choice)
        };
        slip.or_else(hide).or_else(wait).unwrap_or(Choice::EndTurn)
    }

    /// Gets out of melee when that can be done without provoking, keeping a foe in sight.
    fn slip_away(&self) -> Option<Choice> {
        let (fight, me) = (self.fight, self.me);
        let disengage = fight.maneuver(Maneuver::Disengage, false);
        if fight.movement_left() < 10 || (disengage.is_none() && !fight.state.turn.disengaged) {
            return None;
        }
        let prey = self.appraiser.prey;
        let path = fight.best_move(me, |space, _| {
            let gap = prey.iter().map(|foe| space.distance(fight.space(foe))).min();
            prey.iter().any(|foe| fight.field().has_line(space, fight.space(foe))).then_some(gap)
        })?;
        disengage.or(Some(Choice::Move(path)))
    }
}
