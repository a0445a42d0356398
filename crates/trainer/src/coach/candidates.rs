//! The plans that the coach plays out.

use combat::{Aim, Choice, CreatureId, Fight, Grade, Pending, Power, Readied, Referee, Side};
use rules::{Cost, Dice, Maneuver, Property, Stream, base_and_variant};

use super::Plan;
use super::aims::Archer;
use super::footing::{Stand, fronts, refuges, room, stands};

const MOST_PLANS: usize = 48;

/// The practised autopilot's own comes first. There are none if nobody is to decide.
pub(super) fn plans(fight: &Fight<'_>) -> Vec<Plan> {
    let Some(who) = fight.pending().who() else { return Vec::new() };
    let mut all: Vec<Plan> = [Grade::Practised, Grade::Expert].iter().map(|&it| autopilots(fight, it)).collect();
    if fight.pending() == Pending::Turn(who) {
        let is_done = !matches!(all[0].last(), Some(Choice::Use { .. })) && fight.turn().actions == 0;
        let (foes, stands) = (foes_by_urgency(fight, who), stands(fight, who));
        let archer = Archer { fight, who, foes: &foes, stands: &stands };
        all.extend(footwork(&archer, is_done));
        all.extend(from_elsewhere(&archer, &all[0]));
        all.extend(chores(&archer));
        all.extend(powers(&archer));
    } else {
        all.push(vec![Choice::Decline]);
        all.extend(fight.choices().into_iter().map(|choice| vec![choice]));
    }
    let mut plans = Vec::new();
    for plan in all {
        if !plan.is_empty() && !plans.contains(&plan) && plans.len() < MOST_PLANS {
            plans.push(plan);
        }
    }
    plans
}

/// The autopilot's attack on each of its targets that needs no walk, followed by the walk up to a foe. Otherwise a poor
/// blow might win by where it leaves the hero, as when a caster will not blast the ground around its own ally.
pub(super) fn then_closing_in(fight: &Fight<'_>, plans: &[Plan]) -> Vec<Plan> {
    let (Pending::Turn(who), Some(&[Choice::Use { action: usual, .. }])) =
        (fight.pending(), plans.first().map(Vec::as_slice))
    else {
        return Vec::new();
    };
    let (foes, stands) = (foes_by_urgency(fight, who), stands(fight, who));
    let front = fronts(fight, &foes, &stands).into_iter().find(|stand| room(fight, &foes, stand.space) <= 1);
    let Some(front) = front.filter(|_| fight.power(who, usual).action.attack.is_some()) else { return Vec::new() };
    let shots = plans.iter().filter(|plan| matches!(plan[..], [Choice::Use { action, .. }] if action == usual));
    shots.map(|shot| [shot.clone(), front.then(None)].concat()).collect()
}

/// A fight to try things in, on dice that have nothing to do with any other.
fn rehearse<'a, T>(fight: &Fight<'a>, work: impl FnOnce(&mut Referee<'_, 'a>) -> T) -> T {
    work(&mut Referee::new(&mut fight.clone(), &mut Dice::seeded(0, Stream::Forecast, 0), None))
}

/// What the autopilot would do, up to the first thing that is more than a way of getting somewhere.
fn autopilots(fight: &Fight<'_>, grade: Grade) -> Plan {
    let mut graded = fight.clone();
    graded.set_grade(grade);
    rehearse(&graded, |referee| {
        let mut plan = Plan::new();
        while referee.fight().pending() == fight.pending()
            && let Some(mut choice) = referee.suggest()
        {
            let has_moved = plan.iter().any(|choice| matches!(choice, Choice::Move(_)));
            let leads_on = match choice {
                Choice::Move(_) if has_moved => break,
                // A player names a square, and is walked there by the shortest way.
                Choice::Move(path) => {
                    let end = path.end(fight.actor(fight.turn().who).square);
                    choice = Choice::Move(referee.fight().path_to(end).unwrap_or(path));
                    true
                }
                Choice::Maneuver { maneuver: Maneuver::Dash | Maneuver::Disengage, .. } if has_moved => break,
                Choice::Maneuver { maneuver: Maneuver::Dash | Maneuver::Disengage, .. } => true,
                _ => false,
            };
            plan.push(choice);
            if !leads_on || referee.apply(choice).is_err() {
                break;
            }
        }
        plan
    })
}

fn foes_by_urgency(fight: &Fight<'_>, who: CreatureId) -> Vec<CreatureId> {
    let urgency = |foe| (1.0 + fight.sheet(foe).threat()) / f32::from(fight.hit_points(foe).max(1));
    let mut foes: Vec<_> = (fight.foes(who) & fight.standing()).iter().collect();
    foes.sort_by(|&a, &b| urgency(b).total_cmp(&urgency(a)).then(fight.distance(who, a).cmp(&fight.distance(who, b))));
    foes
}

/// With the bonus action if that is allowed, as a player's menu has it.
fn maneuver(fight: &Fight<'_>, maneuver: Maneuver) -> Option<Choice> {
    let ways = [true, false].map(|bonus_action| Choice::Maneuver { maneuver, bonus_action });
    ways.into_iter().find(|choice| fight.check(choice).is_ok())
}

/// Getting away, getting close and hiding. With `is_done`, the turn ends there, so that the autopilot cannot walk back.
fn footwork(&Archer { fight, who, foes, stands: on_foot }: &Archer<'_, '_>, is_done: bool) -> Vec<Plan> {
    let ending = is_done.then_some(Choice::EndTurn);
    let mut plans = vec![vec![Choice::EndTurn]];
    let havens = refuges(fight, who, foes, on_foot);
    if fight.turn().actions == 0 {
        plans.extend(havens.iter().chain(&fronts(fight, foes, on_foot)).map(|stand| stand.then(ending)));
    }
    for haven in &havens {
        let there = haven.then(None);
        let hide =
            rehearse(fight, |referee| referee.apply(there[0]).ok().and(maneuver(referee.fight(), Maneuver::Hide)));
        plans.extend(hide.map(|hide| haven.then(hide)));
    }
    let is_engaged = on_foot.iter().any(|stand| stand.provokes > 0);
    let hurry = maneuver(fight, if is_engaged { Maneuver::Disengage } else { Maneuver::Dash });
    // A bonus Dash can as well come after the action, and is weighed then.
    let can_wait = |hurry: &Choice| {
        fight.turn().actions > 0 && *hurry == Choice::Maneuver { maneuver: Maneuver::Dash, bonus_action: true }
    };
    if let Some(hurry) = hurry.filter(|hurry| !can_wait(hurry)) {
        let places = rehearse(fight, |referee| {
            let further = referee.apply(hurry).map(|()| stands(referee.fight(), who)).unwrap_or_default();
            let onward = if is_engaged { Vec::new() } else { fronts(fight, foes, &further) };
            [refuges(fight, who, foes, &further), onward].concat()
        });
        let gains = |stand: &&Stand| is_engaged || stand.path.is_some_and(|path| path.cost() > fight.movement_left());
        plans.extend(places.iter().filter(gains).map(|stand| [vec![hurry], stand.then(ending)].concat()));
    }
    plans
}

/// The autopilot's attack, made from a better place. Otherwise a poor attack might win by the walk that it needs.
fn from_elsewhere(archer: &Archer<'_, '_>, usual: &Plan) -> Vec<Plan> {
    let &Archer { fight, who, foes, stands } = archer;
    let Some(&choice @ Choice::Use { action, aim: Aim::Creatures(targets) }) = usual.last() else { return Vec::new() };
    let power = fight.power(who, action);
    let serves = |stand: &&Stand| targets.as_slice().iter().all(|&target| archer.can_pick(power, stand, target));
    let serving: Vec<Stand> = stands.iter().filter(serves).copied().collect();
    refuges(fight, who, foes, &serving).iter().map(|stand| stand.then(choice)).collect()
}

/// What anyone can do with an action.
fn chores(&Archer { fight, who, foes, stands }: &Archer<'_, '_>) -> Vec<Plan> {
    let others = fight.side(Side::Party).iter().map(Choice::Wake);
    let shove = foes.iter().map(|&target| Choice::Shove { target, prone: true }).find(|it| fight.check(it).is_ok());
    let is_waiting = foes.iter().all(|&foe| fight.distance(who, foe) > 5) && !foes.is_empty();
    let choices = [Choice::StandUp, Choice::Escape].into_iter().chain(others).chain(shove);
    let choices = choices.chain(is_waiting.then_some(Choice::Ready(Readied::Attack)));
    let choices = choices.chain([Maneuver::Dodge, Maneuver::Hide].into_iter().filter_map(|it| maneuver(fight, it)));
    let mut plans: Vec<Plan> = choices.filter(|choice| fight.check(choice).is_ok()).map(|it| vec![it]).collect();
    for friend in fight.allies(who).iter().filter(|_| fight.turn().actions > 0) {
        if matches!(fight.life(friend), rules::Life::Dying { .. }) {
            let beside = stands.iter().filter(|stand| stand.space.distance(fight.space(friend)) <= 1);
            plans.extend(beside.min_by_key(|stand| stand.provokes).map(|stand| stand.then(Choice::FirstAid(friend))));
        }
    }
    plans
}

/// Every power's likeliest plan comes before any power's second. A spell is tried with its lowest slot and its highest.
fn powers(archer: &Archer<'_, '_>) -> Vec<Plan> {
    let fight = archer.fight;
    // A blow with the bonus action can as well come after the action, and is weighed then.
    let can_wait = |power: &Power| {
        let harms = power.action.deals_damage();
        fight.turn().actions > 0 && power.action.cost == Cost::BonusAction && harms
    };
    let is_usable = |power: &&Power| {
        !power.properties.contains(Property::Improvised) && !can_wait(power) && fight.check_usable(power).is_ok()
    };
    let usable: Vec<&Power> = fight.sheet(archer.who).powers().iter().filter(is_usable).collect();
    let mut ranked = Vec::new();
    for power in &usable {
        let slots = usable.iter().filter(|it| it.action.name == power.action.name).map(|it| it.action.slot);
        let is_lowest = slots.clone().min() == Some(power.action.slot);
        if is_lowest || (slots.max() == Some(power.action.slot) && power.action.upcast.is_some()) {
            let first = usize::from(!is_lowest) + usize::from(base_and_variant(&power.action.name).1.is_some());
            ranked.extend((first..).zip(archer.plans(power).into_iter().take(if is_lowest { usize::MAX } else { 1 })));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, plan)| plan).collect()
}
