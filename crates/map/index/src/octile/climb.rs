//! The first stage of a query in an index that has labels for only some corners. It *climbs* the
//! tree, from the corners that the start and the goal see to ancestors that have labels.
//!
//! Any shortest path can be written as shortcuts that first only climb the tree, and then only descend
//! it. So each end follows the shortcuts from its corners until all its ways have reached labels. If
//! the two ends are close, their ways may meet before that.
//!
//! A corner that has been reached *waits* until the climb *leaves* it, which means following its
//! shortcuts or, if it has a label, recording it. Corners are left in reverse depth-first order, so
//! each comes before its ancestors. All the corners that wait at one moment are then ancestors of
//! one corner, so a small array indexed by depth can hold them.

use gridbench_grid::bits::ones;

use super::hierarchy::Hierarchy;
use super::labels::{Labels, NONE};
use super::query::Entry;
use crate::lengths::Length;

/// The shortest known way from one end to a corner. Shorter ways compare as less.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way(u64);

impl Way {
    const UNKNOWN: Self = Self::covered(u32::FAR);

    /// Returns a way that enters the graph at the corner at `place`.
    fn entering(place: u32, steps: u32) -> Self {
        Self(Self::covered(steps).0 + u64::from(place) + 1)
    }

    /// Returns a *covered* way: one that passes a deeper corner whose label the query reads anyway.
    /// That label already accounts for the way, so the climb need not follow it further.
    const fn covered(steps: u32) -> Self {
        Self((steps as u64) << 32)
    }

    fn steps(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// Returns the place at which it entered the graph, unless it is covered or unknown.
    fn origin(self) -> Option<u32> {
        (self.0 as u32).checked_sub(1)
    }

    fn extended(self, steps: u32) -> Self {
        Self(self.0 + Self::covered(steps).0)
    }
}

/// A corner that waits to be left.
#[derive(Clone, Copy)]
struct Waiting {
    /// From the start, and from the goal.
    ways: [Way; 2],
    place: u32,
}

const NOBODY: Waiting = Waiting { ways: [Way::UNKNOWN; 2], place: 0 };

/// A path that climbs from a corner that each end sees, up to one ancestor of both.
#[derive(Clone, Copy)]
pub(super) struct Summit {
    pub(super) steps: u32,
    /// The places of those two corners.
    pub(super) origins: [u32; 2],
    /// The depth of the ancestor.
    pub(super) depth: u32,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct Climb {
    /// By depth.
    waiting: Vec<Waiting>,
    /// A bit for each depth at which a corner waits.
    occupied: Vec<u64>,
    /// The labelled corners that the last climb reached, by rank and in order.
    pub(super) reached: Vec<Entry>,
    /// For each of those, the place at which its way entered the graph.
    pub(super) origins: Vec<u32>,
    summit: Option<Summit>,
}

impl Climb {
    /// Climbs from `entries`, which are sorted by place, and fills in `reached`. Returns the shortest
    /// path whose two halves meet at a corner without a label.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        hierarchy: &Hierarchy,
        labels: &Labels,
        entries: &[Entry],
    ) -> Option<Summit> {
        self.reached.clear();
        self.origins.clear();
        for (index, entry) in entries.iter().enumerate().rev() {
            let depth = hierarchy.corner(entry.corner()).depth as usize;
            if self.waiting.len() <= depth {
                self.waiting.resize(depth + 1, NOBODY);
                self.occupied.resize(depth / 64 + 1, 0);
            }
            let mut ways = [Way::UNKNOWN; 2];
            ways[entry.end()] = Way::entering(entry.corner(), entry.steps());
            self.offer(entry.corner(), depth, ways);

            // Ancestors of the next entry must wait, because it may offer them shorter ways.
            let next_place = entries[..index].last().map(|next| next.corner());
            let mut word = depth / 64;
            loop {
                if let Some(bit) = self.occupied[word].checked_ilog2() {
                    let deepest = 64 * word + bit as usize;
                    if Some(self.waiting[deepest].place) <= next_place {
                        break;
                    }
                    self.leave(hierarchy, labels, deepest);
                } else if word > 0 {
                    word -= 1;
                } else {
                    break;
                }
            }
        }
        self.reached.reverse();
        self.origins.reverse();
        self.summit.take()
    }

    #[inline(always)]
    fn offer(&mut self, place: u32, depth: usize, ways: [Way; 2]) {
        let waiting = &mut self.waiting[depth];
        *waiting = Waiting { ways: [0, 1].map(|end| waiting.ways[end].min(ways[end])), place };
        self.occupied[depth / 64] |= 1 << (depth % 64);
    }

    /// Takes out the deepest waiting corner, whose ways are now final.
    #[inline(always)]
    fn leave(&mut self, hierarchy: &Hierarchy, labels: &Labels, depth: usize) {
        let Waiting { ways, place } = std::mem::replace(&mut self.waiting[depth], NOBODY);
        self.occupied[depth / 64] &= !(1 << (depth % 64));
        let origins = ways.map(Way::origin);
        if origins == [None; 2] {
            return;
        }
        let corner = hierarchy.corner(place);
        if corner.rank != NONE {
            for end in [1, 0] {
                if let Some(origin) = origins[end] {
                    self.reached.push(Entry::new(corner.rank, end, ways[end].steps()));
                    self.origins.push(origin);
                    self.cover_ancestors(labels, corner.rank, depth, end, ways[end].steps());
                }
            }
            return;
        }
        let steps = ways[0].steps() + ways[1].steps();
        if let [Some(first), Some(last)] = origins
            && steps < self.summit.map_or(u32::FAR, |summit| summit.steps)
        {
            self.summit = Some(Summit { steps, origins: [first, last], depth: depth as u32 });
        }
        for shortcut in hierarchy.shortcuts(corner) {
            let extended = ways.map(|way| way.extended(shortcut.steps));
            self.offer(shortcut.to, hierarchy.corner(shortcut.to).depth as usize, extended);
        }
    }

    /// Tries the label at `rank`, which is `steps` from one `end`, as a way to each waiting ancestor.
    /// Reading a whole label is the main cost of a query, and this makes most of them unnecessary.
    #[inline(always)]
    fn cover_ancestors(
        &mut self,
        labels: &Labels,
        rank: u32,
        depth: usize,
        end: usize,
        steps: u32,
    ) {
        let label = labels.of(rank);
        for (word, &bits) in self.occupied[..=depth / 64].iter().enumerate() {
            for ancestor in ones(bits).map(|bit| 64 * word + bit as usize) {
                let way = &mut self.waiting[ancestor].ways[end];
                *way = (*way).min(Way::covered(steps + label.get(ancestor as u32)));
            }
        }
    }
}
