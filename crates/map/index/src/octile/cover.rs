//! The fewest corners that meet every edge across a line: a minimum vertex cover.
//!
//! Where a few corners on one side see many on the other, and elsewhere it is the other way round,
//! that is far fewer than either side. By König's theorem it has one end of each edge of a largest
//! matching.

use std::ops::Range;

const NONE: u32 = u32::MAX;

/// The edges across one line, from the corners on its *near* side to those on its *far* side.
pub(super) struct Cover {
    /// Each near corner, and where its far ones are in `far`.
    near: Vec<(u32, Range<usize>)>,
    far: Vec<u32>,
    /// For each far corner, the entry of `near` that it is matched with.
    partners: Vec<u32>,
    /// For each far corner that a search has reached, the entry of `near` that it came from.
    sources: Vec<u32>,
}

impl Cover {
    /// Makes room for a graph of so many `corners`.
    pub(super) fn new(corners: usize) -> Self {
        let (partners, sources) = (vec![NONE; corners], vec![NONE; corners]);
        Self { near: Vec::new(), far: Vec::new(), partners, sources }
    }

    pub(super) fn clear(&mut self) {
        for corner in self.far.drain(..) {
            (self.partners[corner as usize], self.sources[corner as usize]) = (NONE, NONE);
        }
        self.near.clear();
    }

    /// Adds the edges from a `near` corner.
    pub(super) fn add(&mut self, near: u32, far: impl Iterator<Item = u32>) {
        let start = self.far.len();
        self.far.extend(far);
        self.near.push((near, start..self.far.len()));
    }

    /// Returns the corners of a smallest cover.
    pub(super) fn smallest(&mut self) -> Vec<u32> {
        let (mut matches, mut reached) = (vec![NONE; self.near.len()], Vec::new());
        for start in 0..self.near.len() as u32 {
            // What a failed search has reached stays marked, since no later one could succeed there.
            let known = reached.len();
            let Some(mut far) = self.search(start, &mut reached) else { continue };
            while far != NONE {
                let near = self.sources[far as usize];
                self.partners[far as usize] = near;
                far = std::mem::replace(&mut matches[near as usize], far);
            }
            reached.drain(known..).for_each(|far| self.sources[far as usize] = NONE);
        }
        // Of each matched edge: the far end if an unmatched corner can reach it, and else the near one.
        let matched = self.near.iter().zip(matches).filter(|&(_, far)| far != NONE);
        matched
            .map(|(near, far)| if self.sources[far as usize] == NONE { near.0 } else { far })
            .collect()
    }

    /// Looks for an unmatched far corner along edges that are in turn unmatched and matched, and lists
    /// the far corners that it has `reached`.
    fn search(&mut self, start: u32, reached: &mut Vec<u32>) -> Option<u32> {
        let (mut near, mut next) = (start, reached.len());
        loop {
            for &far in &self.far[self.near[near as usize].1.clone()] {
                if self.sources[far as usize] == NONE {
                    self.sources[far as usize] = near;
                    reached.push(far);
                    if self.partners[far as usize] == NONE {
                        return Some(far);
                    }
                }
            }
            (near, next) = (self.partners[*reached.get(next)? as usize], next + 1);
        }
    }
}
