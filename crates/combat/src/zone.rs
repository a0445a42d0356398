//! Areas that stay on the map: fog, webs, walls and clouds.

use std::sync::Arc;

use enumset::EnumSet;
use rules::Nature;
use serde::{Deserialize, Serialize};

use crate::line::{Line, Meeting};
use crate::{ActionId, Battlefield, CreatureId, CreatureSet, Fight, Rectangle, Square};

/// A zone where it lies. What it does is in its source's sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Patch {
    /// The status that keeps it up.
    pub serial: u16,
    pub source: CreatureId,
    pub action: ActionId,
    pub is: EnumSet<Nature>,
    pub centre: Square,
    pub area: Footprint,
    /// Those who have entered it this turn.
    pub entered: CreatureSet,
}

/// Some squares of a battlefield, as rows of its bits.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Footprint {
    top: i16,
    rows: Vec<u64>,
}

impl Footprint {
    /// No square at all, with room for any within `bounds`.
    pub fn within(bounds: Rectangle) -> Self {
        Self { top: bounds.y, rows: vec![0; bounds.height.max(0) as usize] }
    }

    #[inline]
    pub fn row(&self, y: i16) -> u64 {
        self.rows.get((y - self.top) as usize).copied().unwrap_or(0)
    }

    pub fn rows(&self) -> impl Iterator<Item = (i16, u64)> {
        (self.top..).zip(self.rows.iter().copied())
    }

    pub fn set(&mut self, field: &Battlefield, area: Rectangle, covered: bool) {
        for y in area.y..=area.bottom() {
            if let Some(row) = self.rows.get_mut((y - self.top) as usize) {
                *row = if covered { *row | field.columns(area) } else { *row & !field.columns(area) };
            }
        }
    }

    #[inline]
    pub fn overlaps(&self, field: &Battlefield, space: Rectangle) -> bool {
        let columns = field.columns(space);
        (space.y..=space.bottom()).any(|y| self.row(y) & columns != 0)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.rows().any(|(y, row)| row & other.row(y) != 0)
    }

    pub fn squares(&self, field: &Battlefield) -> impl Iterator<Item = Square> {
        self.rows().flat_map(|(y, row)| field.squares(y, row))
    }

    fn is_crossed_by(&self, field: &Battlefield, line: Line) -> bool {
        let span = line.span();
        let mut squares = (span.y..=span.bottom()).flat_map(|y| field.squares(y, self.row(y) & field.columns(span)));
        line.from == line.to && self.overlaps(field, span)
            || squares.any(|square| line.meets(square) == Meeting::Crosses)
    }
}

/// A zone, for showing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ZoneView<'a> {
    pub name: &'a str,
    pub source: CreatureId,
    pub action: ActionId,
    pub is: EnumSet<Nature>,
    /// It does something to those who come into it or stay there.
    pub harms: bool,
    pub squares: Vec<Square>,
}

impl<'a> Fight<'a> {
    pub fn zones(&self) -> impl Iterator<Item = ZoneView<'a>> {
        self.state.zones.iter().map(|patch| {
            let action = self.action(patch.source, patch.action);
            ZoneView {
                name: &action.name,
                source: patch.source,
                action: patch.action,
                is: patch.is,
                harms: action.zone.is_some_and(|zone| !(zone.touches - rules::Contact::Appears).is_empty()),
                squares: patch.area.squares(&self.arena.field).collect(),
            }
        })
    }

    /// The same to ask questions of, with only the zones that are `known` and a way only over the `mapped` squares.
    pub fn on_known_ground(mut self, known: impl Fn(&ZoneView<'_>) -> bool, mapped: impl Fn(Square) -> bool) -> Self {
        let kept = self.state.zones.iter().zip(self.zones()).filter(|(_, zone)| known(zone));
        self.state.zones = kept.map(|(patch, _)| patch.clone()).collect();
        self.overlay_zones();
        let mut field = self.field().clone();
        field.confine(mapped);
        (self.digest.is_plain, self.digest.field) = (field.is_plain(), Some(Arc::new(field)));
        self
    }

    /// The zone that one of a creature's actions keeps up.
    pub(crate) fn zone_of(&self, source: CreatureId, action: ActionId) -> Option<&Patch> {
        self.state.zones.iter().find(|patch| (patch.source, patch.action) == (source, action))
    }

    fn zones_that_are(&self, nature: Nature) -> impl Iterator<Item = &Footprint> {
        self.state.zones.iter().filter(move |patch| patch.is.contains(nature)).map(|patch| &patch.area)
    }

    #[inline(always)]
    pub(crate) fn is_in_zone(&self, space: Rectangle, nature: Nature) -> bool {
        self.zones_that_are(nature).any(|area| area.overlaps(&self.arena.field, space))
    }

    /// Whether the line between two spaces starts in, ends in or crosses such a zone.
    pub(crate) fn is_zone_between(&self, from: Rectangle, to: Rectangle, nature: Nature) -> bool {
        self.zones_that_are(nature).any(|area| area.is_crossed_by(&self.arena.field, Line::between(from, to)))
    }

    /// Lays the zones over the arena's ground.
    pub(crate) fn overlay_zones(&mut self) {
        let veiling = Nature::Obscured | Nature::Dark;
        self.digest.is_veiled = self.state.zones.iter().any(|patch| !patch.is.is_disjoint(veiling));
        let shaping = Nature::Difficult | Nature::Solid;
        self.digest.field = self.state.zones.iter().any(|patch| !patch.is.is_disjoint(shaping)).then(|| {
            let mut field = self.arena.field.clone();
            self.zones_that_are(Nature::Difficult).for_each(|area| field.roughen(area));
            self.zones_that_are(Nature::Solid).for_each(|area| field.wall_off(area));
            Arc::new(field)
        });
        self.digest.is_plain = self.field().is_plain();
    }
}
