//! Playing the fights of one matchup.

use combat::{
    Arena, CreatureId, CreatureSet, Event, Fight, Grade, Map, Outcome, Rectangle, Referee, Rematch, Side, Square, place,
};
use rayon::prelude::*;
use rules::{Dice, Group, Stream};

use super::stage::{Ground, space};
use super::{Challengers, Conditions, Forecast, MatchupError, Stage, Start, Tally, Venue};

/// Two sides in a room, ready to fight any number of times. Fight `index` of a seed always goes the same way.
///
/// ```
/// # use balance::{Challengers, Matchup, Party, Start};
/// let (party, rats) = (Party::from_list("fighter 5")?, rules::Bestiary::built_in().parse_list("2 rats")?);
/// let matchup = Matchup::new(Challengers::Heroes(&party.heroes), &rats, None, Start::Room)?;
/// assert_eq!(matchup.forecast(1, 20).win_rate, 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Matchup {
    pub(super) arena: Arena,
    pub(super) ground: Ground,
    /// Those who are placed afresh for each fight, largest first.
    pub(super) scattered: Vec<CreatureId>,
    pub(super) grade: Grade,
}

/// One fight of a forecast, in full.
#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    /// Everyone's name and side, and the northwest square of the space that they start in.
    pub places: Vec<(String, Side, Square)>,
    pub events: Vec<Event>,
    pub outcome: Outcome,
    pub rounds: u16,
    pub cost: f64,
}

impl Matchup {
    /// For one roster, under the usual conditions. A [`Stage`] has the others, and serves many rosters.
    pub fn new(
        party: Challengers<'_>,
        monsters: &[Group],
        venue: Option<Venue<'_>>,
        start: Start,
    ) -> Result<Self, MatchupError> {
        Stage::new(party, Conditions { venue, start, ..Conditions::default() })?.against(monsters)
    }

    /// Its fights, to be played one after another.
    pub fn series(&self) -> Series<'_> {
        let rematch = Rematch::new(&self.arena, &self.ground.entrants, self.grade);
        let party = self.arena.side(Side::Party).iter();
        let taken = party.map(|who| space(&self.arena, who, self.ground.entrants[who.index()].square)).collect();
        Series { matchup: self, rematch, places: Vec::new(), taken }
    }

    /// Plays one fight, and shows it at the start and after each decision, with the events that led there.
    pub fn watch(&self, seed: u64, index: u32, mut show: impl FnMut(&Fight<'_>, Vec<Event>)) {
        let (mut series, mut events) = (self.series(), Vec::new());
        let mut dice = series.scatter(seed, index);
        let mut fight = series.rematch.begin(&series.places, &mut dice, Some(&mut events)).fight().clone();
        loop {
            show(&fight, std::mem::take(&mut events));
            if !Referee::new(&mut fight, &mut dice, Some(&mut events)).play_one() {
                return;
            }
        }
    }

    pub const fn map(&self) -> &Map {
        &self.ground.map
    }

    pub fn replay(&self, seed: u64, index: u32) -> Replay {
        let (mut series, mut events) = (self.series(), Vec::new());
        let (fight, outcome) = series.play(seed, index, Some(&mut events));
        let (cost, rounds) =
            (Tally::new(self).with(self, index, fight, outcome).forecast(self).cost, fight.rounds_fought());
        let mut squares: Vec<Square> = self.ground.entrants.iter().map(|entrant| entrant.square).collect();
        series.places.iter().for_each(|&(who, square)| squares[who.index()] = square);
        let places = self.arena.combatants().iter().zip(squares);
        let places = places.map(|(combatant, square)| (combatant.name.clone(), combatant.side, square));
        Replay { places: places.collect(), events, outcome, rounds, cost }
    }

    /// Plays on the current thread pool.
    pub fn forecast(&self, seed: u64, fights: u32) -> Forecast {
        self.tally(seed, 0..fights).forecast(self)
    }

    /// Plays up to `fights`, for as long as `go_on` says to when it is told how many have been begun.
    ///
    /// Every fight that is begun is finished, so a forecast that is cut short is the same as one of that many fights.
    pub fn forecast_while(&self, seed: u64, fights: u32, mut go_on: impl FnMut(u32) -> bool + Send) -> Forecast {
        const BATCH: u32 = 32;
        let firsts = (0..fights).step_by(BATCH as usize).take_while(|&begun| begun == 0 || go_on(begun));
        let indices = firsts.fuse().par_bridge().flat_map_iter(|first| first..first.saturating_add(BATCH).min(fights));
        self.tally(seed, indices).forecast(self)
    }

    pub(crate) fn tally(&self, seed: u64, indices: impl IntoParallelIterator<Item = u32>) -> Tally {
        let begin = || (Box::new(self.series()), Tally::new(self));
        let tallies = indices.into_par_iter().fold(begin, |(mut series, tally), index| {
            let (fight, outcome) = series.play(seed, index, None);
            let tally = tally.with(self, index, fight, outcome);
            (series, tally)
        });
        tallies.map(|(_, tally)| tally).reduce_with(Tally::plus).unwrap_or_else(|| Tally::new(self))
    }

    /// How many creatures begin the fight.
    pub(crate) fn headcount(&self) -> usize {
        self.ground.entrants.len()
    }
}

/// The fights of a matchup on one thread. Each takes over the set-up and the memory of the last.
#[derive(Debug)]
pub struct Series<'a> {
    matchup: &'a Matchup,
    rematch: Rematch<'a>,
    /// Where the dice have put the monsters.
    places: Vec<(CreatureId, Square)>,
    /// The party's spaces, and then theirs.
    taken: Vec<Rectangle>,
}

impl<'a> Series<'a> {
    /// Plays one fight to its end.
    pub fn play(&mut self, seed: u64, index: u32, log: Option<&mut Vec<Event>>) -> (&Fight<'a>, Outcome) {
        let mut dice = self.scatter(seed, index);
        let outcome = self.rematch.begin(&self.places, &mut dice, log).play_until(CreatureSet::EMPTY);
        (self.rematch.fight(), outcome.unwrap_or(Outcome::Stalemate))
    }

    /// Places the monsters by dice. If the first ones leave no room for the rest, all stay where they were lined up.
    /// Returns the dice for the rest of the fight.
    fn scatter(&mut self, seed: u64, index: u32) -> Dice {
        let mut dice = Dice::seeded(seed, Stream::Forecast, index.into());
        let Matchup { arena, ground: Ground { map, room, .. }, scattered, .. } = self.matchup;
        self.places.clear();
        self.taken.truncate(arena.side(Side::Party).len());
        for &who in scattered {
            let Some(placed) = place(map, *room, arena.combatant(who).sheet.creature.size, &self.taken, &mut dice)
            else {
                self.places.clear();
                break;
            };
            self.places.push((who, placed.square));
            self.taken.push(space(arena, who, placed.square));
        }
        dice
    }
}
