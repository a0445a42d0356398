//! A value for each square of a map.

use std::ops::{Index, IndexMut};

use combat::{Rectangle, Square};

/// Indexing panics outside the bounds.
#[derive(Debug, Clone)]
pub(crate) struct Grid<T> {
    bounds: Rectangle,
    values: Vec<T>,
}

impl<T: Clone> Grid<T> {
    pub fn new(bounds: Rectangle, value: T) -> Self {
        Self { bounds, values: vec![value; bounds.width as usize * bounds.height as usize] }
    }
}

impl<T> Grid<T> {
    pub fn get(&self, square: Square) -> Option<&T> {
        self.bounds.contains(square).then(|| &self[square])
    }

    fn offset(&self, square: Square) -> usize {
        debug_assert!(self.bounds.contains(square));
        (square.y - self.bounds.y) as usize * self.bounds.width as usize + (square.x - self.bounds.x) as usize
    }
}

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.values[self.offset(square)]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        let offset = self.offset(square);
        &mut self.values[offset]
    }
}
