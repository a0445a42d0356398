//! A fight as the game keeps it between commands.

use std::sync::{Arc, OnceLock};

use combat::{Arena, Battlefield, Combatant, CreatureId, CreatureSet, Fight, Side, Square, State};
use dungeon::Floor;
use rules::Monster;
use serde::{Deserialize, Serialize};

use crate::memo::Memo;
use crate::ruling::Reins;
use crate::{Game, Level, Refusal, Seat};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub cast: Cast,
    pub state: State,
    /// The rooms next door have heard it.
    pub heard: bool,
    /// The monsters that a hero has laid eyes on.
    pub seen: CreatureSet,
    /// The last round in which the odds were weighed.
    pub weighed: u16,
    pub warned: bool,
    #[serde(default, skip_serializing_if = "rules::is_default")]
    pub reins: Reins,
}

/// Who is in a fight, and where. The arena follows from this, so it is not saved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cast {
    /// The place in the party of each of the first combatants.
    pub heroes: Vec<usize>,
    /// The rooms whose monsters follow them, in the order that they joined.
    pub rooms: Vec<usize>,
    /// Where the party stood when it began.
    pub focus: Square,
    /// The monsters that came into sight together, time after time, which is the order that they are numbered in.
    /// With `None` they are numbered as their rosters list them: in a forecast, a staged game or an older save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sightings: Option<Vec<CreatureSet>>,
    #[serde(skip)]
    arena: Memo<OnceLock<Arc<Arena>>>,
}

impl Cast {
    /// The living heroes, and those who can still be revived.
    pub fn of_party(game: &Game, focus: Square) -> Self {
        let members = game.progress.members.iter().enumerate();
        let heroes = members.filter(|(_, member)| !member.is_dead() || member.just_died).map(|(hero, _)| hero);
        Self { heroes: heroes.collect(), rooms: Vec::new(), focus, sightings: None, arena: Memo::default() }
    }

    pub fn id_of(&self, hero: usize) -> Option<CreatureId> {
        self.heroes.iter().position(|&own| own == hero).map(|place| CreatureId(place as u8))
    }

    /// The heroes whose seats suit.
    pub fn seated(&self, game: &Game, suits: impl Fn(Seat) -> bool) -> CreatureSet {
        let ids = self.heroes.iter().zip(0..).filter(|&(&hero, _)| suits(game.progress.members[hero].seat));
        ids.map(|(_, id)| CreatureId(id)).collect()
    }

    pub fn arena(&self, game: &Game, level: &Level) -> Result<&Arc<Arena>, Refusal> {
        if let Some(arena) = self.arena.get() {
            return Ok(arena);
        }
        let mut arena = Arena::new(level.exploration.field(self.focus).into_owned().focused_on(self.focus));
        arena.ruleset = game.party.profile.ruleset;
        arena.exit = self.exit(level, &arena.field);
        for &index in &self.heroes {
            let hero = &game.party.heroes[index];
            let sheet = game.sheet(index)?;
            arena.add(Combatant { name: hero.name().to_owned(), side: Side::Party, sheet })?;
        }
        let stocks = self.rooms.iter().filter_map(|&room| level.floor.rooms[room].stock.as_ref());
        let mut names = self.names(&level.floor).into_iter();
        for group in stocks.flat_map(|stock| &stock.roster().groups) {
            let sheet = game.sheet_of(&group.monster)?;
            if self.sightings.is_none() {
                arena.add_group(Side::Monsters, &sheet, group.count)?;
            }
            for (_, name) in names.by_ref().take(group.count.into()) {
                arena.add(Combatant { name, side: Side::Monsters, sheet: Arc::clone(&sheet) })?;
            }
        }
        Ok(self.arena.get_or_init(|| Arc::new(arena)))
    }

    /// Each monster's name, if they go by sightings. The first of its kind has no number if it is seen alone, and a
    /// stranger has a letter instead.
    pub fn names(&self, floor: &Floor) -> Vec<(CreatureId, String)> {
        let Some(sightings) = &self.sightings else { return Vec::new() };
        let monsters: Vec<_> = self.monsters(floor).flat_map(|(_, monsters)| monsters).collect();
        let name = |kind: &str, who: CreatureId| {
            let kin: CreatureSet =
                monsters.iter().filter(|(other, _)| other.name() == kind).map(|&(_, id)| id).collect();
            let place_in = |set: CreatureSet| set.iter().take_while(|&other| other != who).count();
            let mut before = 0;
            for together in sightings.iter().map(|&sighted| sighted & kin) {
                match together.contains(who) {
                    true if (before, together.len()) == (0, 1) => return kind.to_owned(),
                    true => return format!("{kind} {}", before + place_in(together) + 1),
                    false => before += together.len(),
                }
            }
            let letter = char::from(b'A' + (place_in(kin) % 26) as u8);
            format!("{kind} {}", letter.to_string().repeat(1 + place_in(kin) / 26))
        };
        monsters.iter().map(|&(monster, who)| (who, name(monster.name(), who))).collect()
    }

    /// The monsters that have no number yet, and what they have summoned. The players must not hear their names.
    pub fn strangers(&self, fight: &Fight<'_>) -> CreatureSet {
        let Some(sightings) = &self.sightings else { return CreatureSet::EMPTY };
        let numbered = sightings.iter().fold(CreatureSet::EMPTY, |all, &sighted| all | sighted);
        fight.side(Side::Monsters).filter(|who| !numbered.contains(fight.owner_of(who)))
    }

    pub fn note_sighting(&mut self, sighted: CreatureSet) {
        self.sightings.iter_mut().for_each(|sightings| sightings.push(sighted));
        self.forget_arena();
    }

    /// Each room in the fight, with its monsters and their ids.
    pub fn monsters<'f>(&self, floor: &'f Floor) -> impl Iterator<Item = (usize, Vec<(&'f Arc<Monster>, CreatureId)>)> {
        let mut ids = (self.heroes.len() as u8..).map(CreatureId);
        self.rooms.iter().map(move |&room| {
            let monsters = floor.rooms[room].stock.iter().flat_map(|stock| stock.roster().monsters());
            (room, monsters.zip(&mut ids).collect())
        })
    }

    /// The entrance or, on a floor wider than a battlefield, where the way to it leaves the battlefield.
    fn exit(&self, level: &Level, field: &Battlefield) -> Option<Square> {
        let entrance = level.floor.entrance;
        if field.window().contains(entrance) {
            return Some(entrance);
        }
        let route = level.route(self.focus, |square| square == entrance)?;
        route.into_iter().take_while(|&square| field.window().contains(square)).last()
    }

    /// Has the arena made afresh, after a door has opened, a room has joined or a monster has a new name.
    pub fn forget_arena(&mut self) {
        self.arena.take();
    }

    pub fn has_arena(&self) -> bool {
        self.arena.get().is_some()
    }
}

impl Battle {
    /// One that has just begun.
    pub fn new(cast: Cast, state: State) -> Self {
        Self { cast, state, heard: false, seen: CreatureSet::EMPTY, weighed: 0, warned: false, reins: Reins::default() }
    }

    pub fn fight<'a>(&self, arena: &'a Arena) -> Fight<'a> {
        Fight::resume(arena, self.state.clone())
    }
}
