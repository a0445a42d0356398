//! A part of a lesson, checked and made into a game.

use std::sync::{Arc, LazyLock};

use balance::Party;
use combat::{CreatureId, Placement, Rectangle, Square};
use crawl::{Event, Game};
use dungeon::{Floor, Origin, Outline, Room, Sources, Stock, Treasure};
use rules::{Group, Life, Monster, UnknownName, same_name};

use super::cue::{ANY_FOE, ANY_HERO};
use super::error::measure;
use super::facts::Someone;
use super::plan::{Plan, WAYPOINTS};
use super::{Cue, Flaw, Foe, Lesson, LessonError, Move, Part, Standing, Step};

const MOST_HEROES: usize = 4;
const MOST_MONSTERS: usize = 12;
/// Of parts, steps, hints, cues, moves and the lines of a recap.
const LONGEST_LIST: usize = 24;
/// In characters.
const LONGEST_TITLE: usize = 80;
const LONGEST_TEXT: usize = 2_000;
const LONGEST_ID: usize = 40;
const MOST_MONSTER_HIT_POINTS: u16 = 1_000;

pub(super) static DUMMY: LazyLock<Monster> = LazyLock::new(|| {
    let creature = toml::from_str(content::DUMMY);
    Monster::of_ready(creature.expect("a test reads the dummy"))
});

/// A part that is ready to be played, any number of times.
#[derive(Debug, Clone)]
pub struct Set<'a> {
    pub(super) part: &'a Part,
    pub(super) plan: Plan,
    pub(super) sources: Sources<'a>,
    /// In town still.
    game: Game,
    squares: Vec<Square>,
    order: Vec<CreatureId>,
}

impl Lesson {
    /// Checks all that can be checked without playing, and gives a set for each part.
    pub fn sets<'a>(&'a self, sources: Sources<'a>) -> Result<Vec<Set<'a>>, LessonError> {
        let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
        if !(1..=LONGEST_ID).contains(&self.id.len()) || !self.id.chars().all(is_plain) {
            return Err(Flaw::Id(self.id.chars().take(LONGEST_ID).collect()).into());
        }
        title(&self.title)?;
        text("about", &self.about, false)?;
        list("recap", &self.recap, false)?;
        self.recap.iter().try_for_each(|line| text("recap", line, true))?;
        list("parts", &self.parts, true)?;
        let party = self.party()?;
        let set = |(index, part)| Set::new(part, &party, sources).map_err(|error| error.in_part(index));
        self.parts.iter().enumerate().map(set).collect()
    }

    pub fn party(&self) -> Result<Party, LessonError> {
        self.ruleset.year().ok_or_else(|| Flaw::Ruleset(self.ruleset.to_string()))?;
        measure("heroes", self.heroes.len(), true, MOST_HEROES, "heroes")?;
        Ok(Party::new(self.heroes.clone().into(), self.ruleset)?)
    }
}

impl<'a> Set<'a> {
    /// Of the party, those take part whose numbers are on the map.
    pub fn new(part: &'a Part, party: &Party, sources: Sources<'a>) -> Result<Self, LessonError> {
        title(&part.title)?;
        text("after", &part.after, false)?;
        list("steps", &part.steps, true)?;
        let numbers = ('1'..).take(party.heroes.len());
        let marks = marks(&part.monsters)?;
        let plan = Plan::read(&part.map, &numbers.clone().chain(marks.iter().copied()).collect::<String>())?;
        let last = numbers.filter(|&number| plan.all(number).next().is_some()).last().unwrap_or('1');
        let squares = ('1'..=last).map(|number| plan.only(number)).collect::<Result<Vec<_>, _>>()?;
        let mut party = party.clone();
        party.heroes.truncate(squares.len());

        let mut floor = floor(part, &plan, squares[0]);
        if squares.iter().any(|&square| floor.room_at(square) != floor.room_at(squares[0])) {
            return Err(Flaw::Scattered.into());
        }
        let kinds = part.monsters.iter().zip(marks).map(|(foe, mark)| match plan.all(mark).collect::<Vec<_>>() {
            squares if squares.is_empty() => Err(Flaw::Unplaced(mark)),
            squares => Ok((monster(foe, sources)?, squares)),
        });
        let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
        stock(&mut floor, &kinds, &squares, &party, sources)?;

        let mut set = Self { part, plan, sources, game: Game::staged(party, floor), squares, order: Vec::new() };
        set.wound()?;
        set.order = set.order_of_turns()?;
        set.check_never(&part.never)?;
        for (index, step) in part.steps.iter().enumerate() {
            set.check_step(step).map_err(|flaw| LessonError::from(flaw).in_step(index))?;
        }
        Ok(set)
    }

    /// Plays until a learner is needed.
    pub fn open(&self, seed: u64) -> Result<(Game, Standing, Vec<Event>), LessonError> {
        let (mut game, mut standing) = (self.game.clone(), Standing::default());
        game.reseed(seed);
        let begin = |game: &mut Game| game.take_the_stage(&self.squares, &self.order, self.sources);
        let events = standing.follow(self.part, &mut game, None, begin)?;
        Ok((game, standing, events))
    }

    fn wound(&mut self) -> Result<(), Flaw> {
        let (heroes, members) = (&self.game.party.heroes, &mut self.game.progress.members);
        for (name, &given) in &self.part.hit_points {
            let unknown = || UnknownName::among("hero of this part", name, heroes.iter().map(|hero| hero.name()));
            let hero = heroes.iter().position(|hero| same_name(hero.name(), name)).ok_or_else(unknown)?;
            let vitals = &mut members[hero].vitals;
            if given > vitals.hit_points {
                return Err(Flaw::HitPoints { name: name.clone(), given, least: 0, most: vitals.hit_points });
            }
            vitals.hit_points = given;
            if given == 0 {
                vitals.life = Life::Dying { successes: 0, failures: 0 };
            }
        }
        if members.iter().any(|member| member.is_up()) { Ok(()) } else { Err(Flaw::NobodyUp) }
    }

    /// The heroes, and then the monsters of the rooms that suit, numbered as a fight would number them.
    fn cast(&self, suits: impl Fn(&Room) -> bool) -> Vec<Someone> {
        let heroes = self.game.party.heroes.iter().map(|hero| Someone { name: hero.name().to_owned(), is_hero: true });
        let stocks = self.game.levels[0].floor.rooms.iter().filter(|room| suits(room)).flat_map(|room| &room.stock);
        let monsters = stocks.flat_map(|stock| &stock.roster().groups).flat_map(|group| {
            let name = |number| {
                if group.count == 1 {
                    group.monster.name().to_owned()
                } else {
                    format!("{} {number}", group.monster.name())
                }
            };
            (1..=group.count).map(move |number| Someone { name: name(number), is_hero: false })
        });
        heroes.chain(monsters).collect()
    }

    fn order_of_turns(&self) -> Result<Vec<CreatureId>, Flaw> {
        let cast = self.cast(|room| room.bounds.contains(self.squares[0]));
        self.part.order.iter().try_for_each(|name| require_among(&cast, name))?;
        let rank = |who: &Someone| self.part.order.iter().position(|name| who.answers_to(name));
        let mut order: Vec<CreatureId> = (0..cast.len() as u8).map(CreatureId).collect();
        order.sort_by_key(|who| rank(&cast[who.index()]).unwrap_or(usize::MAX));
        Ok(order)
    }

    fn check_step(&self, step: &Step) -> Result<(), Flaw> {
        text("say", &step.say, false)?;
        text("task", &step.task, true)?;
        text("tip", &step.tip, false)?;
        list("goal", &step.goal, true)?;
        list("hints", &step.hints, false)?;
        self.check_cues(&step.goal).and(self.check_never(&step.never)).and(self.check_moves(&step.play))?;
        step.hints.iter().try_for_each(|hint| {
            text("say", &hint.say, true)?;
            list("when", &hint.when, true)?;
            self.check_cues(&hint.when).and(self.check_moves(&hint.mistake))
        })
    }

    fn check_never(&self, cues: &[Cue]) -> Result<(), Flaw> {
        list("never", cues, false).and(self.check_cues(cues))?;
        cues.iter().find(|cue| cue.is_state()).map_or(Ok(()), |cue| Err(Flaw::NeverAState(cue.what)))
    }

    fn check_cues(&self, cues: &[Cue]) -> Result<(), Flaw> {
        let cast = self.cast(|_| true);
        cues.iter().flat_map(Cue::names).try_for_each(|name| require_among(&cast, name))
    }

    fn check_moves(&self, moves: &[Move]) -> Result<(), Flaw> {
        list("play", moves, false)?;
        let cast = self.cast(|_| true);
        moves.iter().flat_map(|played| &played.targets).try_for_each(|target| match Move::waypoint(target) {
            Some(mark) => self.plan.only(mark).map(drop),
            None => require_among(&cast, target),
        })
    }
}

fn list<T>(key: &'static str, items: &[T], needed: bool) -> Result<(), Flaw> {
    measure(key, items.len(), needed, LONGEST_LIST, "entries")
}

fn text(key: &'static str, words: &str, needed: bool) -> Result<(), Flaw> {
    measure(key, words.trim().chars().count(), needed, LONGEST_TEXT, "characters")
}

fn title(words: &str) -> Result<(), Flaw> {
    measure("title", words.trim().chars().count(), true, LONGEST_TITLE, "characters")
}

fn require_among(cast: &[Someone], name: &str) -> Result<(), Flaw> {
    let known = cast.iter().map(|who| who.name.as_str()).chain([ANY_HERO, ANY_FOE]);
    match cast.iter().any(|who| who.answers_to(name)) {
        true => Ok(()),
        false => Err(UnknownName::among("creature of this part", name, known).into()),
    }
}

fn marks(foes: &[Foe]) -> Result<Vec<char>, Flaw> {
    let mut marks = Vec::new();
    for foe in foes {
        let is_free = |&mark: &char| mark.is_ascii_lowercase() && mark != 'o' && !WAYPOINTS.contains(mark);
        let mark = foe.mark.trim().parse().ok().filter(|mark| is_free(mark) && !marks.contains(mark));
        marks.push(mark.ok_or_else(|| Flaw::Mark(foe.mark.chars().take(LONGEST_ID).collect()))?);
    }
    Ok(marks)
}

fn monster(foe: &Foe, sources: Sources<'_>) -> Result<Arc<Monster>, Flaw> {
    let mut monster = if same_name(&foe.kind, DUMMY.name()) {
        DUMMY.clone()
    } else {
        Monster::clone(sources.bestiary.get(&foe.kind)?)
    };
    let creature = &mut monster.creature;
    if let Some(name) = &foe.name {
        measure("name", name.trim().chars().count(), true, LONGEST_ID, "characters")?;
        name.trim().clone_into(&mut creature.name);
    }
    if let Some(given) = foe.hit_points.filter(|given| !(1..=MOST_MONSTER_HIT_POINTS).contains(given)) {
        return Err(Flaw::HitPoints { name: creature.name.clone(), given, least: 1, most: MOST_MONSTER_HIT_POINTS });
    }
    creature.hit_points = foe.hit_points.unwrap_or(creature.hit_points);
    creature.armor_class = foe.armor_class.unwrap_or(creature.armor_class);
    creature.defenses = foe.defenses.unwrap_or(creature.defenses);
    creature.validate().map_err(crawl::Refusal::from)?;
    Ok(Arc::new(monster))
}

/// With no entrance on the map, the way out is where the first hero starts.
fn floor(part: &Part, plan: &Plan, start: Square) -> Floor {
    let room = |(index, &bounds): (usize, &Rectangle)| Room {
        id: index.to_string(),
        name: if bounds.contains(start) { "the first room" } else { "the next room" }.to_owned(),
        description: String::new(),
        notes: Vec::new(),
        bounds,
        outline: Outline::Rectangle,
        feature: None,
        entry: bounds.nearest(start),
        adjacent: plan.neighbours(index),
        treasure: Treasure::default(),
        stock: None,
    };
    Floor {
        name: part.title.trim().to_owned(),
        description: String::new(),
        map: plan.map.clone(),
        entrance: plan.all('<').next().unwrap_or(start),
        stairs_down: Vec::new(),
        rooms: plan.rooms.iter().enumerate().map(room).collect(),
        traps: Vec::new(),
        door_dcs: dungeon::Tables::built_in().door_dcs,
        theme: None,
        encounter_table: None,
    }
}

/// Puts each kind of monster on its squares.
fn stock(
    floor: &mut Floor,
    kinds: &[(Arc<Monster>, Vec<Square>)],
    heroes: &[Square],
    party: &Party,
    sources: Sources<'_>,
) -> Result<(), Flaw> {
    measure("monsters", kinds.iter().map(|(_, squares)| squares.len()).sum(), false, MOST_MONSTERS, "on the map")?;
    let mut taken: Vec<Rectangle> = heroes.iter().map(|&square| square.into()).collect();
    for room in &mut floor.rooms {
        let (mut groups, mut placements) = (Vec::new(), Vec::new());
        for (monster, squares) in kinds {
            let before = placements.len();
            for &square in squares.iter().filter(|&&square| room.bounds.contains(square)) {
                let space = Rectangle::at(square, monster.creature.size.squares().into());
                let is_open = space.squares().all(|square| floor.map.get(square).is_passable());
                if !is_open || taken.iter().any(|other| other.overlaps(space)) {
                    return Err(Flaw::Cramped(monster.name().to_owned()));
                }
                taken.push(space);
                placements.push(Placement::unrolled(square, room.bounds));
            }
            let count = (placements.len() - before) as u8;
            groups.extend((count > 0).then(|| Group { monster: Arc::clone(monster), count }));
        }
        room.stock = (!groups.is_empty()).then(|| Stock {
            rated: balance::rate(&groups, party, &sources.settings.tuning),
            placements,
            origin: Origin::Chosen { cost: 0.0, first: Vec::new() },
        });
    }
    Ok(())
}
