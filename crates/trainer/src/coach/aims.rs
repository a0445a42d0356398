//! The few ways to use a power that are worth playing out, each from the place that suits it.

use std::cmp::Reverse;

use combat::{Aim, Choice, CreatureId, CreatureSet, Direction, Fight, Power, Rectangle, Square};
use rules::{Area, Feet, Target, Whom};

use super::Plan;
use super::footing::{Stand, best, room};

/// In squares: how far from a creature the centre of an area is looked for, and how far a teleport looks.
const AROUND_A_MARK: Feet = 4;
const FURTHEST_TELEPORT: Feet = 12;

pub(super) struct Archer<'f, 'a> {
    pub fight: &'f Fight<'a>,
    pub who: CreatureId,
    /// Those who do most harm for the hit points that they have left come first.
    pub foes: &'f [CreatureId],
    pub stands: &'f [Stand],
}

impl Archer<'_, '_> {
    /// The likeliest first.
    pub fn plans(&self, power: &Power) -> Vec<Plan> {
        let aimed = match power.action.target {
            Target::User => vec![(&self.stands[0], Aim::Here)],
            Target::Area(area) => self.areas(power, area),
            Target::Teleport(range) => self.teleport(power, range).into_iter().collect(),
            Target::Creatures { whom: Whom::Allies, .. } => self.on_friends(power),
            Target::One | Target::Creatures { .. } => self.on_foes(power),
        };
        let plan = |(stand, aim): (&Stand, Aim)| {
            let choice = Choice::Use { action: power.id, aim };
            (stand.path.is_some() || self.fight.check(&choice).is_ok()).then(|| stand.then(choice))
        };
        aimed.into_iter().filter_map(plan).collect()
    }

    pub fn can_pick(&self, power: &Power, stand: &Stand, target: CreatureId) -> bool {
        self.fight.check_target(self.who, stand.space, power, target).is_ok()
    }

    /// In hundredths. What takes no attack roll is as good from anywhere.
    fn chance(&self, power: &Power, stand: &Stand, target: CreatureId) -> u8 {
        let hits = |_| self.fight.prospect(self.who, stand.space, power, target).hit_chance();
        (100.0 * power.action.attack.map_or(1.0, hits)).round() as u8
    }

    fn stand_for(&self, power: &Power, target: CreatureId) -> Option<&Stand> {
        let in_range = self.stands.iter().filter(|stand| self.can_pick(power, stand, target));
        best(in_range, |stand| (Reverse(stand.provokes), self.chance(power, stand, target)))
    }

    /// At the two that it is most urgent to fell, the most dangerous and the nearest, and then at several at once.
    fn on_foes(&self, power: &Power) -> Vec<(&Stand, Aim)> {
        let fight = self.fight;
        let marks: Vec<_> = self.foes.iter().filter_map(|&foe| Some((self.stand_for(power, foe)?, foe))).collect();
        let dangerous = marks.iter().min_by_key(|(_, foe)| Reverse(fight.sheet(*foe).threat() as u32));
        let nearest = marks.iter().min_by_key(|(_, foe)| fight.distance(self.who, *foe));
        let alone = marks.iter().take(2).chain(dangerous).chain(nearest);
        let alone = alone.map(|&(stand, foe)| (stand, fight.aim_at(self.who, power, foe)));
        let several = marks.first().filter(|_| power.picks() > 1).map(|&(stand, _)| {
            let in_range = self.foes.iter().copied().filter(|&foe| self.can_pick(power, stand, foe));
            let repeats = matches!(power.action.target, Target::Creatures { repeats: true, .. });
            let times = if repeats { power.picks().into() } else { 1 };
            let picks = std::iter::repeat_n(in_range, times).flatten().take(power.picks().into());
            (stand, Aim::Creatures(picks.collect()))
        });
        match power.action.target {
            Target::Creatures { repeats: false, count: 2.., .. } => several.into_iter().collect(),
            _ => alone.chain(several).collect(),
        }
    }

    /// The worst hurt come first. Healing is for nobody who is whole.
    fn on_friends(&self, power: &Power) -> Vec<(&Stand, Aim)> {
        let fight = self.fight;
        let health = |friend| 100 * u32::from(fight.hit_points(friend)) / u32::from(fight.maximum(friend).max(1));
        let heals = power.action.heals();
        let mut friends: Vec<_> = fight.allies(self.who).filter(|it| !heals || health(it) < 100).iter().collect();
        friends.sort_by_key(|&friend| health(friend));
        let marks = friends.iter().filter_map(|&friend| Some((self.stand_for(power, friend)?, friend)));
        let aim = |(stand, first): (&Stand, CreatureId)| {
            let others = friends.iter().copied().filter(|&it| it != first && self.can_pick(power, stand, it));
            Aim::Creatures([first].into_iter().chain(others).take(power.picks().into()).collect())
        };
        marks.take(if power.picks() > 1 { 1 } else { 2 }).map(|mark| (mark.0, aim(mark))).collect()
    }

    /// Where it catches the most, where it does so and harms no friend, and the best that needs no walk.
    fn areas(&self, power: &Power, area: Area) -> Vec<(&Stand, Aim)> {
        let (fight, who) = (self.fight, self.who);
        let friends = fight.allies(who) & fight.present();
        let (marks, bystanders) = match area.whom {
            Whom::Allies => (friends, CreatureSet::EMPTY),
            Whom::Foes | Whom::Everyone => (self.foes.iter().copied().collect(), friends),
        };
        let tally = |(stand, aim): (&'_ Stand, Aim)| {
            let caught = fight.caught(who, stand.space, power, aim);
            let harmed = (caught & bystanders) - fight.spared(who, power, caught);
            ((caught & marks).len() as isize, harmed.len() as isize)
        };
        let tried = self.aims_of(power, area, marks).into_iter().map(|shot| (shot, tally(shot)));
        let tried: Vec<_> = tried.filter(|&(_, (caught, _))| caught > 0).collect();
        let pick = |penalty: isize, may_walk: bool| {
            let open = tried.iter().filter(|((stand, _), _)| may_walk || stand.path.is_none());
            open.min_by_key(|(_, (caught, harmed))| penalty * harmed - 2 * caught).map(|&(shot, _)| shot)
        };
        [pick(3, true), pick(100, true), pick(3, false)].into_iter().flatten().collect()
    }

    fn aims_of(&self, power: &Power, area: Area, marks: CreatureSet) -> Vec<(&Stand, Aim)> {
        let (fight, here) = (self.fight, &self.stands[0]);
        if area.range > 0 {
            let around = (area.size / 5).min(AROUND_A_MARK) as i16;
            let mut squares: Vec<Square> =
                marks.iter().flat_map(|it| fight.space(it).grown(around).squares()).collect();
            squares.sort_by_key(|square| (square.y, square.x));
            squares.dedup();
            let aims = squares.into_iter().filter(|&it| fight.field().is_passable(it.into())).map(Aim::Square);
            let legal = aims.filter(|&aim| fight.check(&Choice::Use { action: power.id, aim }).is_ok());
            return legal.map(|aim| (here, aim)).collect();
        }
        let mut aims = Vec::new();
        for stand in self.stands.iter().filter(|stand| stand.provokes == 0) {
            let near = marks.filter(|mark| fight.space(mark).feet_to(stand.space) <= area.size);
            if near.is_empty() {
                continue;
            }
            if fight.aim_at(self.who, power, self.who) == Aim::Here {
                aims.push((stand, Aim::Here));
                continue;
            }
            let ways = Direction::ALL.iter().map(|&way| stand.space.corner().step(way));
            let squares = near.iter().map(|mark| fight.space(mark).corner()).chain(ways);
            let open = squares.filter(|&it| !stand.space.contains(it) && fight.field().window().contains(it));
            aims.extend(open.map(|square| (stand, Aim::Square(square))));
        }
        aims
    }

    /// Out of a melee, as far as it goes.
    fn teleport(&self, power: &Power, range: Feet) -> Option<(&Stand, Aim)> {
        let (fight, here) = (self.fight, &self.stands[0]);
        if room(fight, self.foes, here.space) > 1 {
            return None;
        }
        let squares = here.space.grown((range / 5).min(FURTHEST_TELEPORT) as i16).squares();
        let legal = squares.filter(|&it| fight.check(&Choice::Use { action: power.id, aim: Aim::Square(it) }).is_ok());
        let safest = legal.max_by_key(|&square| room(fight, self.foes, Rectangle::at(square, here.space.width)));
        safest.map(|square| (here, Aim::Square(square)))
    }
}
