//! Whether a command between fights can be given, and why not. Menus and the game itself both ask here.

use combat::{Rectangle, Square, Terrain};
use rules::{Action, Skill};

use crate::level::{Attempt, TrapState};
use crate::{Command, Game, Level, Member, POTION_PRICE, Refusal};

/// In one day.
pub const SHORT_RESTS: u8 = 2;
pub(crate) const MOST_POTIONS: u8 = 20;
/// How far a search reaches along a passage, in squares.
const SEARCH_RADIUS: i16 = 3;

pub(crate) fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Game {
    /// Whether a command would be accepted, short of what only a fight or a new floor can tell.
    pub fn check(&self, command: &Command) -> Result<(), Refusal> {
        let progress = &self.progress;
        match *command {
            Command::Visit { .. }
            | Command::Resume { .. }
            | Command::Auto
            | Command::Grade(_)
            | Command::Seat { .. }
            | Command::Choose(_)
            | Command::Rule { .. }
            | Command::Overrule(_)
            | Command::Roll(_) => Ok(()),
            Command::Say { hero, .. } | Command::Forget { hero, .. } | Command::Habit { hero, .. } => {
                self.member(hero).map(drop)
            }
            Command::Retreat => self.here().map(drop),
            Command::Improvise { hero, .. } => self.here().and(self.check_awake(hero)),
            _ if progress.battle.is_some() => Err(Refusal::InFight),
            Command::Sneak(_) | Command::Harshness(_) => Ok(()),
            Command::BuyPotion(hero) => {
                require(progress.whereabouts.is_none(), Refusal::NotInTown)?;
                require(self.member(hero)?.potions < MOST_POTIONS, Refusal::Laden(self.name(hero)))?;
                require(progress.gold >= POTION_PRICE, Refusal::TooPoor { price: POTION_PRICE, gold: progress.gold })
            }
            Command::Buy { hero, ref item } => self.check_taker(hero, self.affordable(item)?),
            Command::Sell { ref item, from } => {
                require(progress.whereabouts.is_none(), Refusal::NotInTown).and(self.held(from, item).map(drop))
            }
            Command::Give { ref item, from, to } => {
                require(from != to, combat::Refusal::Pointless.into())?;
                let item = self.held(from, item)?;
                to.map_or(Ok(()), |hero| self.check_taker(hero, item))
            }
            Command::LevelUp { hero, .. } => {
                require(self.member(hero)?.level_due, Refusal::NoLevelDue(self.name(hero)))
            }
            Command::Prepare { hero, .. } => {
                self.member(hero).and(require(progress.whereabouts.is_none(), Refusal::NotInTown))?;
                require(!self.party.stand_ins, Refusal::StandIns)?;
                require(!self.party.heroes[hero].preparations()?.is_empty(), Refusal::PreparesNone(self.name(hero)))
            }
            Command::Descend if progress.whereabouts.is_none() => Ok(()),
            Command::Descend => self.route_down().map(drop),
            Command::Walk(square) => self.route_to(square).map(drop),
            Command::Explore => self.route_onward().map(drop),
            Command::Listen(door) => self.approach(Attempt::Listen, door).map(drop),
            Command::Search => self.search_area().map(drop),
            Command::PickLock(door) => {
                self.approach(Attempt::Pick, door)?;
                require(self.thief().is_some(), Refusal::NoThief)
            }
            Command::Force(door) => self.approach(Attempt::Force, door).map(drop),
            Command::Disarm(trap) => self.approach(Attempt::Disarm, trap).map(drop),
            Command::Use { hero, action, target } => {
                self.here().and(self.check_awake(hero))?;
                let power = self.remedies(hero).into_iter().find(|power| power.id == action);
                self.check_patient(hero, &power.ok_or(combat::Refusal::NoSuchAction)?, target)
            }
            Command::ShortRest { .. } => {
                self.here().and(require(progress.short_rests < SHORT_RESTS, Refusal::NoShortRests))
            }
            Command::SpendHitDie(hero) => {
                let member = self.member(hero)?;
                require(progress.resting, Refusal::NotResting)?;
                require(!member.is_dead(), Refusal::Unable(self.name(hero)))?;
                require(!member.missed_rest, Refusal::MissedRest(self.name(hero)))?;
                require(
                    member.vitals.hit_dice_left(&self.party.heroes[hero].creature) > 0,
                    Refusal::NoHitDice(self.name(hero)),
                )
            }
            Command::LongRest => require(self.here()?.0.exploration.cleared, Refusal::NotCleared),
        }
    }

    /// Whether a hero has the slot or the use that one of their buttons spends.
    pub fn check_button(&self, hero: usize, button: &Action) -> Result<(), Refusal> {
        let member = self.member(hero)?;
        let sheet = member.sheet(&self.party.heroes[hero], self.rules())?;
        let power = sheet.powers().iter().find(|power| power.action == *button).ok_or(combat::Refusal::NoSuchAction)?;
        Ok(sheet.check_supply(&member.vitals, power)?)
    }

    /// The rules of the party's edition, which hold for every hero and monster in the game.
    pub fn rules(&self) -> &'static rules::Rules {
        self.party.profile.ruleset.rules()
    }

    pub(crate) fn member(&self, hero: usize) -> Result<&Member, Refusal> {
        self.progress.members.get(hero).ok_or(Refusal::NoSuchHero)
    }

    pub(crate) fn name(&self, hero: usize) -> String {
        self.party.heroes[hero].name().to_owned()
    }

    /// In a fight, the fight knows better.
    fn check_awake(&self, hero: usize) -> Result<(), Refusal> {
        require(self.member(hero)?.is_up() || self.progress.battle.is_some(), Refusal::Unable(self.name(hero)))
    }

    /// The heroes who are on their feet, in marching order.
    pub(crate) fn awake(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.progress.members.len()).filter(|&hero| self.progress.members[hero].is_up())
    }

    /// The hero on their feet who is best with thieves' tools, if any is proficient.
    pub(crate) fn thief(&self) -> Option<usize> {
        let tools = |hero: usize| self.party.heroes[hero].creature.skills.get(&Skill::ThievesTools).copied();
        self.awake().rev().filter(|&hero| tools(hero).is_some()).max_by_key(|&hero| tools(hero))
    }

    fn here(&self) -> Result<(&Level, Square), Refusal> {
        self.level().zip(self.progress.whereabouts.map(|whereabouts| whereabouts.square)).ok_or(Refusal::InTown)
    }

    /// The squares that the party would walk through to get to one.
    pub fn route_to(&self, goal: Square) -> Result<Vec<Square>, Refusal> {
        let (level, here) = self.here()?;
        level.route(here, |square| square == goal).ok_or(Refusal::NoWay)
    }

    pub(crate) fn route_onward(&self) -> Result<Vec<Square>, Refusal> {
        let (level, here) = self.here()?;
        level.route_onward(here).ok_or(Refusal::Explored)
    }

    /// Whether the party stands before a closed door that exploring would open.
    pub fn is_at_door(&self) -> bool {
        let next = self.route_onward().ok().and_then(|route| route.first().copied());
        self.level().zip(next).is_some_and(|(level, next)| level.exploration.map.get(next) == Terrain::Door)
    }

    /// Whether there is a door to listen at without a walk.
    pub fn can_listen_here(&self) -> bool {
        self.approach(Attempt::Listen, None).is_ok_and(|(route, _)| route.is_empty())
    }

    pub(crate) fn route_down(&self) -> Result<Vec<Square>, Refusal> {
        let (level, here) = self.here()?;
        require(self.progress.dungeon.is_none(), Refusal::Bottom)?;
        level
            .route(here, |square| level.exploration.map.get(square) == Terrain::StairsDown)
            .ok_or(Refusal::NoSuch("way down"))
    }

    /// The walk up to the door or the trap for an attempt, which is the given one or else the nearest untried, and its square.
    pub(crate) fn approach(&self, attempt: Attempt, given: Option<Square>) -> Result<(Vec<Square>, Square), Refusal> {
        let (level, here) = self.here()?;
        let (noun, doors): (_, &[Terrain]) = match attempt {
            Attempt::Listen => ("closed door", &[Terrain::Door, Terrain::StuckDoor, Terrain::LockedDoor]),
            Attempt::Pick => ("locked door", &[Terrain::LockedDoor]),
            Attempt::Force => ("stuck or locked door", &[Terrain::StuckDoor, Terrain::LockedDoor]),
            Attempt::Disarm | Attempt::Search => ("trap", &[]),
        };
        let suits = |square: Square| {
            let is_trap = || doors.is_empty() && level.trap_at(square, TrapState::Known).is_some();
            given.is_none_or(|given| given == square)
                && (doors.contains(&level.exploration.map.get(square)) || is_trap())
        };
        let is_untried = |square: Square| suits(square) && !level.exploration.tried.contains(&(attempt, square));
        level.route_beside(here, is_untried).ok_or_else(|| {
            let mut tried = level.exploration.tried.iter();
            let is_tried = tried.any(|&(tried, square)| tried == attempt && suits(square));
            if is_tried { Refusal::AlreadyTried } else { Refusal::NoSuch(noun) }
        })
    }

    /// What a search from here would cover, and the square that marks it as done.
    pub(crate) fn search_area(&self) -> Result<(Rectangle, Square), Refusal> {
        let (level, here) = self.here()?;
        let room = level.floor.room_at(here);
        let area =
            room.map_or(Rectangle::from(here).grown(SEARCH_RADIUS), |room| level.floor.rooms[room].bounds.grown(1));
        let searched = |&(attempt, square): &(Attempt, Square)| {
            attempt == Attempt::Search && level.floor.room_at(square) == room && area.contains(square)
        };
        require(!level.exploration.tried.iter().any(searched), Refusal::AlreadyTried)?;
        Ok((area, here))
    }
}
