//! Rectangles of cells, and the record of where a map was edited.

use std::collections::VecDeque;

use gridbench_grid::Pos;

/// The edited areas that are remembered. Checking a corner's edges against this many takes about as
/// long as finding its edges again.
const REMEMBERED: usize = 128;

/// A rectangle, including its last row and column. It may reach past the edges of the map.
#[derive(Clone, Copy, Default)]
pub(super) struct Area {
    pub(super) top: i32,
    pub(super) left: i32,
    pub(super) bottom: i32,
    pub(super) right: i32,
}

impl Area {
    /// Returns the rectangle of one cell.
    #[inline(always)]
    pub(super) fn at(pos: Pos) -> Self {
        let (row, col) = (pos.row as i32, pos.col as i32);
        Self { top: row, left: col, bottom: row, right: col }
    }

    /// Returns the least rectangle that holds both.
    #[inline(always)]
    pub(super) fn joined(self, other: Self) -> Self {
        let (top, left) = (self.top.min(other.top), self.left.min(other.left));
        Self {
            top,
            left,
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// Returns this rectangle with `margin` more cells on every side.
    #[inline(always)]
    pub(super) fn grown(self, margin: i32) -> Self {
        let (top, left) = (self.top - margin, self.left - margin);
        Self { top, left, bottom: self.bottom + margin, right: self.right + margin }
    }

    #[inline(always)]
    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.top <= other.bottom)
            & (other.top <= self.bottom)
            & (self.left <= other.right)
            & (other.left <= self.right)
    }
}

/// Where the latest edits were. An edit does no work for the edges that searches have kept. Instead,
/// a search checks those edges against this record when it next needs them.
#[derive(Clone, Default)]
pub(super) struct Edits {
    /// The number of edits so far, which serves as the map's version.
    pub(super) version: u64,
    /// The edited areas, oldest first, each with the version after its last edit.
    recent: VecDeque<(Area, u64)>,
    /// The version after the last edit that is no longer in `recent`.
    forgotten: u64,
}

impl Edits {
    #[inline]
    pub(super) fn record(&mut self, pos: Pos) {
        self.version += 1;
        // A cell decides whether its neighbours are corners.
        let affected = Area::at(pos).grown(1);
        match self.recent.back_mut() {
            // The cells of one building share an entry.
            Some(last) if last.0.overlaps(affected) => {
                *last = (last.0.joined(affected), self.version)
            }
            _ => {
                if self.recent.len() == REMEMBERED {
                    self.forgotten = self.recent.pop_front().map_or(0, |(_, version)| version);
                }
                self.recent.push_back((affected, self.version));
            }
        }
    }

    /// Returns whether an edit since `version` may have changed a wall or a corner in `area`.
    #[inline(always)]
    pub(super) fn may_have_changed(&self, area: Area, version: u64) -> bool {
        let mut since = self.recent.iter().rev().take_while(|&&(_, edited)| edited > version);
        version < self.forgotten || since.any(|&(edited, _)| edited.overlaps(area))
    }

    pub(super) fn bytes(&self) -> usize {
        self.recent.capacity() * size_of::<(Area, u64)>()
    }
}
