//! Finding the best way to aim a power.

use arrayvec::ArrayVec;
use rules::{Area, Feet, Nature, Property, Shape, Target, Whom};

use super::USUAL_HIT_CHANCE;
use super::ploy::Need;
use super::survey::{Survey, greater};
use crate::{Aim, CreatureId, CreatureSet, Direction, Grade, MAX_CREATURES, Power, Rectangle, Square};

/// A way to aim a power, and what it is worth.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shot {
    pub aim: Aim,
    pub worth: f32,
    /// Whom the user must first walk up to, and how near.
    pub approach: Option<(CreatureId, Feet)>,
}

/// What a shot may be aimed at.
#[derive(Debug, Clone, Copy)]
pub(super) struct Scope {
    /// The foes that may be singled out.
    pub marks: CreatureSet,
    /// Those that the user may walk up to, how far it can walk, and what it risks by setting out.
    pub reachable: CreatureSet,
    pub movement: Feet,
    pub risk: f32,
}

impl Scope {
    pub const fn standing(marks: CreatureSet) -> Self {
        Self { marks, reachable: CreatureSet::EMPTY, movement: 0, risk: 0.0 }
    }
}

impl Survey<'_, '_> {
    /// The best way to use a power, if any is worth more than `floor`.
    #[inline]
    pub fn shot(&self, power: &Power, scope: &Scope, floor: f32) -> Option<Shot> {
        let (fight, me) = (self.fight, self.me);
        let own = self.own_worth(self.here, power);
        let shot = match power.action.target {
            Target::User => fight.check_aim(me, self.here, power, Aim::Here).is_ok().then(|| Shot {
                aim: Aim::Here,
                worth: self.worth(self.here, power, me),
                approach: None,
            }),
            Target::Teleport(_) => None,
            Target::Area(area) => self.area_shot(power, area, scope, floor - own),
            Target::One | Target::Creatures { count: 0 | 1, .. } => self.pick(power, scope, floor - own),
            Target::Creatures { repeats, .. } => self.picks(power, repeats, scope, floor - own),
        };
        shot.map(|shot| Shot { worth: shot.worth + own, ..shot }).filter(|shot| shot.worth > floor)
    }

    #[inline(always)]
    fn candidates(&self, power: &Power, marks: CreatureSet) -> CreatureSet {
        let (fight, needs) = (self.fight, power.ploy.needs);
        match power.action.target {
            _ if power.properties.contains(Property::OnCorpse) => fight.corpses(),
            Target::Creatures { whom: Whom::Everyone, .. } => marks | self.friends,
            _ if !power.ploy.helps => marks,
            _ if needs.contains(Need::Dead) => fight.allies(self.me) - fight.in_play(),
            _ if needs == Need::Wounds => self.wounded,
            _ if needs == Need::Affliction => self.afflicted,
            _ if needs == Need::Wounds | Need::Affliction => self.wounded | self.afflicted,
            _ if needs == Need::Dying => self.friends & fight.state.dying,
            _ => self.friends,
        }
    }

    /// The one creature to pick, who may be a walk away.
    #[inline(never)]
    fn pick(&self, power: &Power, scope: &Scope, floor: f32) -> Option<Shot> {
        let (fight, me) = (self.fight, self.me);
        let launch = fight.launch_point(me, self.here, power);
        let ideal = power.reach().map_or(power.normal_range(), |reach| reach + power.range - power.standing_range());
        let may_walk = if launch == self.here { scope.reachable } else { CreatureSet::EMPTY };
        let exposure = if ideal <= 5 && !power.ploy.helps { self.cost_of_closing() } else { 0.0 };
        let (mut left, walking) = (self.candidates(power, scope.marks - self.dormant), scope.risk + exposure);
        loop {
            let mut best = (floor, None);
            self.worths(self.here, power, left, |target, worth| {
                if worth <= best.0 {
                    return;
                }
                let distance = launch.feet_to(fight.space(target));
                let walks = distance > ideal && distance - ideal <= scope.movement && may_walk.contains(target);
                let worth = match walks {
                    true => worth - walking,
                    false if distance <= ideal => worth,
                    // It is thrown, or shot at long range.
                    false if distance <= power.range => {
                        worth * if distance > power.normal_range() { 0.55 } else { 0.9 }
                    }
                    false => return,
                };
                // Of equals, the nearest.
                let worth = worth * (1.0 - 0.0005 * f32::from(distance.min(1_000)));
                if worth > best.0 {
                    best = (worth, Some((target, walks)));
                }
            });
            let (worth, (target, walks)) = (best.0, best.1?);
            let shot = |walks: bool| Shot { aim: Aim::at(target), worth, approach: walks.then_some((target, ideal)) };
            if !walks && fight.check_target(me, self.here, power, target).is_ok() {
                return Some(shot(false));
            }
            // It is out of range, or behind a wall.
            if may_walk.contains(target) && fight.check_target(me, fight.space(target), power, target).is_ok() {
                return Some(shot(true));
            }
            left.set(target, false);
        }
    }

    /// What it costs one who fights best from afar to step up to a foe.
    fn cost_of_closing(&self) -> f32 {
        let is_shy = !self.sheet.playbook.measure.fights_close && self.beside.is_empty() && self.grade > Grade::New;
        if is_shy { 0.15 * self.cost_of_blow(self.theirs.most_might, self.me) } else { 0.0 }
    }

    /// Picks the creatures that gain the most. A volley stays on one until it should be dead, then moves on.
    #[inline(never)]
    fn picks(&self, power: &Power, repeats: bool, scope: &Scope, floor: f32) -> Option<Shot> {
        let (fight, count) = (self.fight, usize::from(power.picks()));
        let marks = if repeats && !fight.is_hero(self.me) { scope.marks } else { self.prey - self.dormant };
        let mut ranked: ArrayVec<(CreatureId, f32), MAX_CREATURES> = ArrayVec::new();
        self.worths(self.here, power, self.candidates(power, marks), |target, worth| {
            if worth > 0.0 {
                ranked.push((target, worth));
            }
        });
        if ranked.iter().map(|&(_, worth)| worth).fold(0.0, greater) * count as f32 <= floor {
            return None;
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let lands = if power.action.attack.is_some() { USUAL_HIT_CHANCE } else { 1.0 };
        let needed = |target: CreatureId| match repeats {
            true => (f32::from(fight.hit_points(target)) / greater(power.mean_damage * lands, 1.0)) as usize + 1,
            false => 1,
        };
        let legal = ranked.iter().filter(|pick| fight.check_target(self.me, self.here, power, pick.0).is_ok());
        let mut picks: ArrayVec<(CreatureId, f32), { rules::Creature::MAX_PICKS }> =
            legal.flat_map(|&pick| std::iter::repeat_n(pick, needed(pick.0))).take(count).collect();
        let &(first, _) = picks.first()?;
        while repeats && picks.len() < count {
            picks.push((first, 0.0));
        }
        let aim = Aim::Creatures(picks.iter().map(|&(target, _)| target).collect());
        Some(Shot { aim, worth: picks.iter().map(|&(_, worth)| worth).sum(), approach: None })
    }

    /// The best place for an area: from here or, if it starts from its user, from a step or two short of a foe.
    #[inline(never)]
    fn area_shot(&self, power: &Power, area: Area, scope: &Scope, floor: f32) -> Option<Shot> {
        let fight = self.fight;
        let (open, launch) = (fight.open_to_area(self.me, area), fight.launch_point(self.me, self.here, power));
        let mut wanted = open & if power.ploy.helps { self.friends } else { self.prey };
        if area.range == 0 && (scope.reachable.is_empty() || power.ploy.helps) {
            wanted = fight.overlapping(wanted, launch.within(area.size));
        }
        if power.ploy.works_once {
            wanted = wanted - fight.inured_to(self.me, power);
        }
        if wanted.is_empty() {
            return None;
        }
        let open = fight.admitted(self.me, power, open);
        let wanted = wanted & open;
        let worths = [0.0; MAX_CREATURES];
        let mut blast = Blast { survey: self, power, area, wanted, open, weighed: wanted, worths, ceiling: 0.0 };
        self.worths(self.here, power, wanted, |other, worth| {
            blast.worths[other.index()] = worth;
            blast.ceiling += greater(worth, 0.0);
        });
        if blast.ceiling <= floor && !(power.ploy.helps && power.action.pool.is_some()) {
            return None;
        }
        blast.open = open - fight.spared(self.me, power, open - wanted);
        let staying = blast.best_from(launch, floor);
        let floor = staying.map_or(floor, |shot| greater(shot.worth, floor)) + scope.risk + 0.5;
        if area.range > 0 || power.ploy.helps || 0.7 * blast.ceiling <= floor {
            return staying;
        }
        let near = (area.size / 15 * 5).max(5);
        let walking =
            (wanted & scope.reachable).iter().min_by_key(|&foe| fight.distance(self.me, foe)).and_then(|foe| {
                let gap =
                    fight.distance(self.me, foe).checked_sub(near).filter(|gap| (5..=scope.movement).contains(gap));
                let stand = fight.space(foe).within(near).nearest(self.here.corner());
                let shot = gap.and_then(|_| blast.best_from(Rectangle::at(stand, self.here.width), floor))?;
                let worth = shot.worth - self.cost_of_closing();
                (worth > floor).then_some(Shot { worth: worth - scope.risk, approach: Some((foe, near)), ..shot })
            });
        walking.or(staying)
    }
}

/// The search for where to lay one area.
struct Blast<'s, 'f, 'a> {
    survey: &'s Survey<'f, 'a>,
    power: &'s Power,
    area: Area,
    /// Those that it is meant for, and all who matter that it could catch.
    wanted: CreatureSet,
    open: CreatureSet,
    /// Those whose worth is known. A bystander's is worked out only once an aim catches them.
    weighed: CreatureSet,
    worths: [f32; MAX_CREATURES],
    /// Its worth if it caught all that it is meant for, and nobody else.
    ceiling: f32,
}

impl Blast<'_, '_, '_> {
    fn weigh(&mut self, others: CreatureSet) {
        let Survey { fight, here, .. } = *self.survey;
        self.weighed = self.weighed | others;
        self.survey.worths(here, self.power, others, |other, worth| {
            // No monster aims anything at an unconscious hero.
            let is_forbidden = fight.is_fallen_hero(other) && !self.survey.friends.contains(other);
            self.worths[other.index()] = if is_forbidden { f32::NEG_INFINITY } else { worth };
            // Whether it catches one whom it does nothing to is never asked again.
            self.open.set(other, is_forbidden || worth != 0.0 || self.power.action.pool.is_some());
        });
    }

    /// The best aim from a space, unless none could be worth more than `floor`.
    fn best_from(&mut self, from: Rectangle, floor: f32) -> Option<Shot> {
        let Survey { fight, grade, .. } = *self.survey;
        let (area, mut best) = (self.area, None);
        let within = fight.overlapping(self.wanted, from.within(area.range.saturating_add(area.size)));
        let within = if self.power.action.pool.is_some() {
            within
        } else {
            within.filter(|other| self.worths[other.index()] > 0.0)
        };
        let ceiling: f32 = within.iter().map(|other| greater(self.worths[other.index()], 0.0)).sum();
        if ceiling <= floor && !self.power.ploy.helps {
            return None;
        }
        if area.shape == Shape::Sphere && area.range == 0 {
            self.try_aim(from, Aim::Here, &mut best);
            return best;
        }
        let spots = within.iter().map(|other| fight.space(other).nearest(from.centre()));
        let (x, y) = spots.clone().fold((0, 0), |(x, y), spot| (x + i32::from(spot.x), y + i32::from(spot.y)));
        let count = i32::try_from(within.len()).ok().filter(|&count| count > 0)?;
        let middle = Square::new(((x + count / 2) / count) as i16, ((y + count / 2) / count) as i16);
        let radius = if area.shape == Shape::Sphere { area.size / 5 } else { area.size / 10 } as i16;
        // A burst can be pulled back, to catch a foe at its edge. A wall is laid just short of one.
        let shifted = |spot: Square| {
            let (dx, dy) = Direction::nearest(spot.x - from.x, spot.y - from.y).offset();
            let steps = match area.shape {
                Shape::Wall => -1,
                _ if dx != 0 && dy != 0 => radius * 7 / 10,
                _ => radius,
            };
            Square::new(spot.x + dx * steps, spot.y + dy * steps)
        };
        let enough = ceiling * if grade == Grade::Expert { 0.99 } else { 0.8 };
        let is_good_enough = |best: &Option<Shot>| best.is_some_and(|shot| shot.worth >= enough);
        if grade > Grade::New {
            self.try_aim(from, Aim::Square(middle), &mut best);
        }
        for spot in spots {
            if is_good_enough(&best) {
                return best;
            }
            let caught = self.try_aim(from, Aim::Square(spot), &mut best);
            let is_spoilt = !(caught - self.wanted).is_empty() || area.shape == Shape::Wall;
            if area.range > 0 && grade > Grade::New && is_spoilt {
                self.try_aim(from, Aim::Square(shifted(spot)), &mut best);
            }
        }
        // An expert nudges it a square at a time, for as long as that helps.
        while grade == Grade::Expert
            && !is_good_enough(&best)
            && let Some(Shot { aim: Aim::Square(centre), worth, .. }) = best
        {
            Direction::ALL.iter().for_each(|&way| _ = self.try_aim(from, Aim::Square(centre.step(way)), &mut best));
            if best.is_none_or(|shot| shot.worth <= worth) {
                break;
            }
        }
        best
    }

    /// Keeps an aim if it is legal and the best so far. Returns those that it catches.
    fn try_aim(&mut self, from: Rectangle, aim: Aim, best: &mut Option<Shot>) -> CreatureSet {
        let Survey { fight, me, here, .. } = *self.survey;
        let power = self.power;
        let stands = if power.granted_by.is_some() { here } else { from };
        let is_solid = power.action.zone.is_some_and(|zone| zone.is.contains(Nature::Solid));
        let caught = match aim {
            // A wall that cannot be let down again could seal a passage for good.
            _ if is_solid && !power.action.concentration && !fight.is_plain() => CreatureSet::EMPTY,
            Aim::Square(centre) if is_solid && !power.ploy.deals_damage() => self.cut_off(from, centre),
            _ => fight.caught_under(&fight.template(from, self.area, aim), me, stands, power, self.open),
        };
        if !(caught - self.weighed).is_empty() {
            self.weigh(caught - self.weighed);
        }
        let each = |other: CreatureId| self.worths[other.index() % MAX_CREATURES];
        let worth = match &power.action.pool {
            Some(pool) if caught.iter().all(|other| each(other).is_finite()) => {
                self.survey.pool_worth(pool, caught, each)
            }
            _ => caught.iter().map(each).sum(),
        };
        if worth > best.map_or(f32::MIN, |shot| shot.worth) && fight.check_aim(me, stands, power, aim).is_ok() {
            *best = Some(Shot { aim, worth, approach: None });
        }
        caught
    }

    /// Those beyond a solid wall. It is no use to wall off every foe, or with a wall that cannot be let down again.
    fn cut_off(&self, from: Rectangle, centre: Square) -> CreatureSet {
        let (fight, (dx, dy)) = (self.survey.fight, Direction::nearest(centre.x - from.x, centre.y - from.y).offset());
        let beyond = fight.present().filter(|other| {
            let square = fight.space(other).nearest(from.corner());
            (square.x - centre.x) * dx + (square.y - centre.y) * dy > 0
        });
        let divides = (beyond & self.survey.friends).is_empty() && !(self.survey.prey - beyond).is_empty();
        if divides && self.power.action.concentration { beyond & self.open } else { CreatureSet::EMPTY }
    }
}
