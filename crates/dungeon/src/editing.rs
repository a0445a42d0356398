//! Changing a blueprint a room at a time, and making one from a floor.

use balance::{Difficulty, Rating, Slot};

use crate::layout::{Drawn, links};
use crate::{Blueprint, BlueprintError, BlueprintRoom, BlueprintTrap, Floor, Origin, RoomId, Stock};

impl Blueprint {
    /// An entrance, a guarded room and a lair, to start from.
    pub fn sketch(name: &str) -> Self {
        let room = |id: &str, name: &str, exits: &[&str], difficulty: Option<Difficulty>| BlueprintRoom {
            id: id.into(),
            name: name.to_owned(),
            exits: exits.iter().copied().map(RoomId::from).collect(),
            encounter_slot: difficulty.map(Slot::from),
            ..BlueprintRoom::default()
        };
        let rooms = vec![
            room("1", "Entrance", &["2"], None),
            room("2", "Guardroom", &["3"], Some(Difficulty::Easy)),
            room("3", "Lair", &[], Some(Difficulty::Hard)),
        ];
        Self { name: name.to_owned(), description: String::new(), ruleset: Default::default(), rooms, map: Vec::new() }
    }

    /// A floor's map and rooms, for any party. A room that had no slot asks for monsters of the same sort as it has,
    /// and about as hard as the `rating` that is given for its index.
    pub fn of(floor: &Floor, rating: impl Fn(usize) -> Rating) -> Self {
        let rooms = floor.rooms.iter().enumerate().map(|(index, room)| {
            let traps = floor.traps_of(index).take(Self::MAX_TRAPS_IN_A_ROOM);
            BlueprintRoom {
                id: room.id.as_str().into(),
                name: room.name.clone(),
                description: room.description.clone(),
                notes: room.notes.clone(),
                at: Some(room.bounds),
                encounter_slot: room.stock.as_ref().map(|stock| floor.slot_like(stock, rating(index))),
                shape: Some(room.outline),
                feature: room.feature,
                treasure: room.treasure,
                traps: traps.map(|trap| BlueprintTrap { name: trap.name.clone(), severity: trap.severity }).collect(),
                ..BlueprintRoom::default()
            }
        });
        Self {
            name: floor.name.clone(),
            description: floor.description.clone(),
            ruleset: Default::default(),
            rooms: rooms.collect(),
            map: floor.map.rows(),
        }
    }

    /// The indices of the rooms that one leads to, whichever of the two lists the exit.
    pub fn neighbours(&self, room: usize) -> Vec<usize> {
        let leads =
            |from: usize, to: usize| self.rooms[from].exits.iter().any(|exit| self.rooms[to].id.matches(exit.as_str()));
        (0..self.rooms.len()).filter(|&other| other != room && (leads(room, other) || leads(other, room))).collect()
    }

    /// Puts `room` in place of the one at `index`, whose id and place on the map it takes. Its exits are then all that
    /// it has, so other rooms lose any others that lead to it.
    pub fn replace_room(&mut self, index: usize, room: BlueprintRoom) {
        let BlueprintRoom { id, at, .. } = self.rooms[index].clone();
        for other in &mut self.rooms {
            if !room.exits.iter().any(|exit| other.id.matches(exit.as_str())) {
                other.exits.retain(|exit| !id.matches(exit.as_str()));
            }
        }
        self.rooms[index] = BlueprintRoom { id, at, ..room };
    }

    /// Adds an empty room that opens from the one at `beyond`.
    pub fn add_room(&mut self, beyond: usize) {
        let mut number = self.rooms.len() + 1;
        while self.index_of(&number.to_string().as_str().into()).is_some() {
            number += 1;
        }
        let (id, exits) = (RoomId::from(number.to_string().as_str()), vec![self.rooms[beyond].id.clone()]);
        let name = "Chamber".to_owned();
        self.rooms.push(BlueprintRoom { id, name, exits, ..BlueprintRoom::default() });
    }

    /// If the rooms that it led to are cut off without it, they are joined to the first of them.
    pub fn remove_room(&mut self, index: usize) {
        let ends: Vec<RoomId> = self.neighbours(index).into_iter().map(|room| self.rooms[room].id.clone()).collect();
        self.replace_room(index, BlueprintRoom::default());
        self.rooms.remove(index);
        if let Err(BlueprintError::Unreachable { .. }) = self.exits()
            && let Some((first, rest)) = ends.split_first()
            && let Some(first) = self.index_of(first)
        {
            self.rooms[first].exits.extend_from_slice(rest);
        }
    }

    /// Gives up a map of its own for the exits that the map shows, so that rooms can be added and joined freely.
    pub fn drop_map(&mut self) -> Result<(), BlueprintError> {
        let Some(Drawn { map, entrance, rooms }) = Drawn::of(self)? else { return Ok(()) };
        let (first, exits) = links(&map, entrance, &rooms);
        for [from, to] in exits {
            let id = self.rooms[to].id.clone();
            self.rooms[from].exits.push(id);
        }
        self.rooms.iter_mut().for_each(|room| room.at = None);
        self.rooms[..=first].rotate_right(1);
        self.map.clear();
        while let Err(BlueprintError::Unreachable { room, .. }) = self.exits() {
            self.rooms[0].exits.push(room);
        }
        Ok(())
    }
}

impl Floor {
    /// The slot that a stock was built for, or else one for monsters of its type and family.
    pub(crate) fn slot_like(&self, stock: &Stock, rating: Rating) -> Slot {
        if let Origin::Slot { slot, .. } = &stock.origin {
            return slot.clone();
        }
        // A monster's tags begin with its type and its family, and go on to where it lives and how it fights.
        let tags = stock.roster().monsters().take(1).flat_map(|main| {
            let is_shared = |tag: &&str| stock.roster().monsters().all(|other| other.has_tag(tag));
            let family = main.tags().skip(1).take(2).find(is_shared);
            [main.creature.kind.word()].into_iter().chain(family).map(str::to_owned)
        });
        Slot { tags: tags.collect(), ..Difficulty::nearest(rating).into() }
    }
}
