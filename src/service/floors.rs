//! Random floors, and the tables and themes that they are rolled from.

use balance::Settings;
use combat::{Rectangle, Square, Terrain};
use crawl::{DayForecast, Game};
use dungeon::{Floor, FloorRequest, Room, Sources, Stairs, Stock, Tables, Theme, Themes, Treasure};
use rules::{Bestiary, Ruleset};
use serde::Serialize;
use store::Campaign;

use super::campaigns::find_campaign;
use super::dungeons::with_forecasts;
use super::{Error, Fit, LockedDungeon, PartySource, Progress, Service, free_name, locked};

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FloorView {
    pub name: String,
    pub seed: u64,
    pub grid: Vec<String>,
    pub entrance: Square,
    pub stairs_down: Vec<StairsView>,
    pub theme: Option<String>,
    pub rooms: Vec<FloorRoomView>,
    pub encounter_table: Vec<String>,
    pub day: DayForecast,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct StairsView {
    #[serde(flatten)]
    pub square: Square,
    pub room: String,
    pub fallback: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct FloorRoomView {
    pub id: String,
    pub name: String,
    pub description: String,
    #[serde(flatten)]
    pub bounds: Rectangle,
    pub entry: Square,
    pub adjacent: Vec<String>,
    pub monsters: Vec<PlacedMonster>,
    pub treasure: Treasure,
    /// Present in the room of a boss.
    #[serde(flatten)]
    pub fit: Option<Fit>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PlacedMonster {
    pub name: String,
    /// The northwest square of its space.
    #[serde(flatten)]
    pub square: Square,
    pub unmodelled: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ThemeView {
    pub name: String,
    pub main: String,
    pub weaker: Vec<String>,
    pub stronger: Vec<String>,
}

impl Service {
    /// Rolls floors on a user's own tables from now on.
    pub fn use_tables(&mut self, tables: Tables) -> Result<(), Error> {
        tables.validate().map_err(dungeon::Error::from)?;
        self.tables = Some(tables);
        Ok(())
    }

    /// Adds a user's own themes to a ruleset's built-in ones, for every floor from now on.
    pub fn add_themes(&mut self, ruleset: Ruleset, themes: Themes) -> Result<(), Error> {
        let all = self.themes_of(ruleset).with(themes, self.bestiary(ruleset)?);
        self.themes = Some(all.map_err(dungeon::Error::from)?);
        Ok(())
    }

    pub fn themes(&self, ruleset: Ruleset) -> Result<Vec<ThemeView>, Error> {
        let bestiary = self.bestiary(ruleset.edition())?;
        let view = |Theme { name, main, weaker, stronger }| ThemeView { name, main, weaker, stronger };
        Ok(self.themes_of(ruleset).themes.iter().map(|theme| view(theme.named_as_in(bestiary))).collect())
    }

    /// Those that can fill a party's floor.
    pub fn themes_for(&self, party: PartySource) -> Result<Vec<ThemeView>, Error> {
        let (party, settings) = self.resolve(party)?;
        let suitable = self.sources(party.profile.ruleset, &settings)?.themes_for(&party);
        Ok(self.themes(party.profile.ruleset)?.into_iter().filter(|theme| suitable.contains(&theme.name)).collect())
    }

    fn themes_of(&self, ruleset: Ruleset) -> &Themes {
        self.themes.as_ref().unwrap_or_else(|| Themes::of(ruleset))
    }

    /// The types of creature that lead at least a few themes, in alphabetical order.
    pub fn theme_kinds(&self, ruleset: Ruleset) -> Result<Vec<String>, Error> {
        const FEW: usize = 2;
        let (bestiary, themes) = (self.bestiary(ruleset)?, self.themes(ruleset)?);
        let mains = themes.iter().filter_map(|theme| bestiary.find(&theme.main));
        let mut kinds: Vec<&str> = mains.map(|main| main.creature.kind.word()).collect();
        kinds.sort_unstable();
        Ok(kinds.chunk_by(PartialEq::eq).filter(|same| same.len() >= FEW).map(|same| same[0].to_owned()).collect())
    }

    /// Rolls a floor, and saves nothing.
    pub fn generate_floor(
        &self,
        party: PartySource,
        request: &FloorRequest,
        seed: u64,
        progress: Progress,
    ) -> Result<Floor, Error> {
        let (party, settings) = self.resolve(party)?;
        let sources = Sources { progress, ..self.sources(party.profile.ruleset, &settings)? };
        Ok(Game::new(party, seed).roll_floor(request, sources, (seed, 1))?)
    }

    /// Rolls a floor and locks it in a campaign, under `name` or its own, numbered if another has that.
    pub fn generate_dungeon(
        &self,
        campaign: &str,
        name: Option<&str>,
        request: &FloorRequest,
        seed: u64,
        progress: Progress,
    ) -> Result<LockedDungeon, Error> {
        let Campaign { id, party, settings, .. } = self.read(|db| find_campaign(db, campaign))?;
        let sources = Sources { progress, ..self.sources(party.profile.ruleset, &settings)? };
        let floor = Game::new(party.clone(), seed).roll_floor(request, sources, (seed, 1))?;
        let mut dungeon = with_forecasts(floor, &party, &settings, seed)?;
        self.write(|db| {
            let name = name.map(str::trim).filter(|name| !name.is_empty()).unwrap_or(&dungeon.floor.name);
            dungeon.floor.name = free_name(name, &[db.dungeon_names(id)?, db.dungeons_visited(id)?].concat());
            locked::view(db, db.put_dungeon(id, &dungeon)?)
        })
    }

    pub(super) fn sources<'a>(&'a self, ruleset: Ruleset, settings: &'a Settings) -> Result<Sources<'a>, Error> {
        Ok(self.sources_with(self.bestiary(ruleset)?, settings))
    }

    pub(super) fn sources_with<'a>(&'a self, bestiary: &'a Bestiary, settings: &'a Settings) -> Sources<'a> {
        Sources {
            tables: self.tables.as_ref().unwrap_or_else(|| Tables::built_in()),
            themes: self.themes_of(bestiary.ruleset()),
            ..Sources::new(bestiary, settings)
        }
    }
}

impl FloorView {
    pub fn new(floor: &Floor, seed: u64, day: DayForecast) -> Self {
        let id_of = |room: usize| floor.rooms[room].id.clone();
        let stairs = |&Stairs { square, room, fallback }| StairsView { square, room: id_of(room), fallback };
        let room = |room: &Room| FloorRoomView {
            id: room.id.clone(),
            name: room.name.clone(),
            description: room.description.clone(),
            bounds: room.bounds,
            entry: room.entry,
            adjacent: room.adjacent.iter().copied().map(id_of).collect(),
            monsters: room.stock.iter().flat_map(placed_monsters).collect(),
            treasure: room.treasure,
            fit: room.stock.as_ref().and_then(Fit::of),
        };
        Self {
            name: floor.name.clone(),
            seed,
            grid: floor.map.rows().iter().map(|row| row.chars().map(public_symbol).collect()).collect(),
            entrance: floor.entrance,
            stairs_down: floor.stairs_down.iter().map(stairs).collect(),
            theme: floor.theme.clone(),
            rooms: floor.rooms.iter().map(room).collect(),
            encounter_table: floor.encounter_table.iter().flat_map(|table| table.lines()).collect(),
            day,
        }
    }
}

fn placed_monsters(stock: &Stock) -> impl Iterator<Item = PlacedMonster> {
    stock.monsters().map(|(monster, square)| PlacedMonster {
        name: monster.name().to_owned(),
        square,
        unmodelled: monster.creature.unmodelled.clone(),
    })
}

/// Scripts know fewer kinds of terrain than the game does.
fn public_symbol(symbol: char) -> char {
    match Terrain::from_symbol(symbol) {
        Terrain::OpenDoor | Terrain::StuckDoor => Terrain::Door.symbol(),
        Terrain::Bars => Terrain::Obstacle.symbol(),
        _ => symbol,
    }
}
