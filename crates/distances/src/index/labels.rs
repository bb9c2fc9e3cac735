//! For each stop, how far it is to each ancestor when only climbing shortcuts.
//!
//! A shortest path climbs and then descends, so the distance of two stops is the least sum of their
//! *labels* over the ancestors that they share. Those are the first few of both, and a stop's label
//! follows from those of the stops that its edges lead to. Both jobs are sums and minima of vectors.
//!
//! All the pairs are known, so labels need not be kept. They are made for one *window* of depths at
//! a time, which bounds the memory, and only for the stops that some pair still needs.

use std::ops::Range;

use super::lanes::{LANES, Lanes, Length};
use super::shortcuts::Shortcuts;

/// Where the two ends of a pair enter the graph. Each has two exits, and two stops beside each.
#[derive(Clone, Copy)]
pub(super) struct Meeting<L> {
    /// By exit, the first end's first: the places of the stops.
    pub(super) places: [[u32; 2]; 4],
    /// The steps to each.
    pub(super) steps: [[L; 2]; 4],
    /// For each exit of the first end and each of the second, the ancestors that they share.
    pub(super) shared: [[u32; 2]; 2],
}

impl<L: Length> Meeting<L> {
    pub(super) const EMPTY: Self =
        Self { places: [[0; 2]; 4], steps: [[L::FAR; 2]; 4], shared: [[0; 2]; 2] };

    /// The depth from which no ancestor is worth trying.
    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        let [[a, b], [c, d]] = self.shared;
        a.max(b).max(c.max(d)) as usize
    }
}

pub(super) struct Labels<L> {
    /// The depths that the labels are for.
    pub(super) window: Range<usize>,
    /// The blocks of one label.
    width: usize,
    /// By place. A lane for a depth below the stop itself is `FAR`.
    blocks: Vec<Lanes<L>>,
}

impl<L: Length> Labels<L> {
    /// Room for `width` blocks a stop, before the first window.
    pub(super) fn new(stops: usize, width: usize) -> Self {
        Self { window: 0..0, width, blocks: vec![Lanes::FAR; stops * width] }
    }

    /// Moves on to the next window, for the places that are `wanted`, as their ancestors must be.
    #[inline(always)]
    pub(super) fn advance(&mut self, shortcuts: &Shortcuts, depths: &[u32], wanted: &[bool]) {
        let (width, start) = (self.width, self.window.end);
        self.window = start..start + width * LANES;
        // The current stop's highest ancestor in the window.
        let mut top = 0;
        for (place, &depth) in depths.iter().enumerate().filter(|&(place, _)| wanted[place]) {
            let (above, label) = self.blocks.split_at_mut(place * width);
            let label = &mut label[..width];
            if start > 0 {
                label.fill(Lanes::FAR);
            }
            let Some(depth) = (depth as usize).checked_sub(start) else { continue };
            top = if depth == 0 { place as u32 } else { top };
            let used = &mut label[..width.min(depth / LANES + 1)];
            for edge in shortcuts.from(place).iter().take_while(|edge| edge.to >= top) {
                let steps = L::of(edge.steps);
                for (own, theirs) in used.iter_mut().zip(&above[edge.to as usize * width..]) {
                    *own = own.min(theirs.after(steps));
                }
            }
            if let Some(own) = label.get_mut(depth / LANES) {
                own.0[depth % LANES] = L::of(0);
            }
        }
    }

    /// The shortest way between the ends of a pair over an ancestor in the window.
    #[inline(always)]
    pub(super) fn meet(&self, meeting: &Meeting<L>) -> L {
        let Range { start, end } = self.window;
        let mut best = Lanes::FAR;
        for (block, depth) in (start..meeting.depth().min(end)).step_by(LANES).enumerate() {
            // Of two neighbouring stops one is an ancestor of the other, so their lanes agree.
            let mut exits = [Lanes::FAR; 4];
            for (exit, label) in exits.iter_mut().enumerate() {
                for (place, steps) in meeting.places[exit].into_iter().zip(meeting.steps[exit]) {
                    *label =
                        label.min(self.blocks[place as usize * self.width + block].after(steps));
                }
            }
            for from in 0..2 {
                for to in 0..2 {
                    let sums = exits[from].plus(exits[2 + to]);
                    best = best.min(sums.shallower_than(meeting.shared[from][to], depth as u32));
                }
            }
        }
        best.least()
    }
}
