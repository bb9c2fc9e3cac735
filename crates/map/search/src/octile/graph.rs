//! The corners that searches have met, and the edges between them.
//!
//! A corner is scanned when a search first leaves it, and its edges are kept for later searches until
//! an edit comes near them. Kept edges are the same as a new scan would find, in the same order. So no
//! path depends on what was asked or edited before.

use gridbench_grid::{Pos, with_bit_instructions};

use super::area::Area;
use super::quadrants::Quadrants;
use super::{Edges, Length, Walls};

/// Stands for a missing corner or link, in place of its number.
pub(super) const NONE: u32 = u32::MAX;
/// The length of the way to a corner that the current search has not reached.
pub(super) const UNSEEN: Length = Length(u64::MAX);
/// The graph starts afresh once it holds this many edges per corner, including those that edits have
/// made useless. That bounds its memory.
const LINKS_PER_CORNER: usize = 64;
/// The slots of an empty hash table. They are enough for most searches between nearby cells.
const FIRST_SLOTS: usize = 256;

/// A corner, and what the current search knows about it. On a map with many corners, a search spends
/// most of its time waiting for memory, so nodes and links are kept small.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Node {
    pub(super) pos: Pos,
    /// The shortest way here so far.
    pub(super) length: Length,
    /// The corner that this way comes from, or `NONE` for the start.
    pub(super) parent: u32,
    /// The quadrants in which this way may go on.
    pub(super) onward: Quadrants,
    /// Whether the search has yet to follow the edges from the end of this way.
    pub(super) is_waiting: bool,
    /// A long diagonal is scanned in *stages* (see `walls`), and the cell where a stage ends gets a
    /// node as a corner does. For such a node this is the quadrant of its diagonal, and for a real
    /// corner it is empty. A cell that is both has a node for each.
    stage: Quadrants,
    /// A *fan* is the edges of a corner that go down, or those that go up. A path seldom needs both.
    /// This has the first link of each, or `NONE` until it is scanned.
    fans: [u32; 2],
}

/// An edge that is kept.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) to: u32,
    /// The quadrants that it lies in.
    pub(super) quadrants: Quadrants,
    /// The quadrants in which a path may go on after this edge.
    pub(super) onward: Quadrants,
    /// Whether it is the last of its fan.
    pub(super) is_last: bool,
}

/// What tells whether an edit has made a fan useless.
#[derive(Clone, Copy, Default)]
struct Validity {
    /// The area that the scan saw.
    seen: Area,
    /// The latest version of the map for which the edges are known to hold.
    version: u64,
}

/// Corners are numbered in the order in which they are met. Every call must be given the same map.
#[derive(Default)]
pub(super) struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) links: Vec<Link>,
    /// For the two fans of each corner.
    validity: Vec<[Validity; 2]>,
    /// Finds a corner's number by its position: a hash table with linear probing, at most a quarter
    /// full. A table with an entry per cell would make a short search slow on a large map.
    numbers: Vec<u32>,
    edges: Edges,
}

impl Graph {
    /// Forgets every corner.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.links.clear();
        self.validity.clear();
        self.numbers.clear();
        self.numbers.resize(FIRST_SLOTS, NONE);
    }

    /// Returns whether it must be [cleared](Self::clear) before the next search.
    pub(super) fn needs_clearing(&self) -> bool {
        self.nodes.is_empty() || self.links.len() > LINKS_PER_CORNER * self.nodes.len()
    }

    /// Returns the first link of a fan, by its index in [`Quadrants::HALVES`]. It scans for the fan unless
    /// that is kept and still holds.
    #[inline(always)]
    pub(super) fn fan(&mut self, walls: &Walls, corner: u32, half: usize, window: Area) -> u32 {
        let (Node { pos, stage, fans, .. }, version) =
            (self.nodes[corner as usize], walls.edits.version);
        if fans[half] != NONE {
            if version == 0 {
                return fans[half];
            }
            let known = &mut self.validity[corner as usize][half];
            if !walls.edits.may_have_changed(known.seen, known.version) {
                known.version = version;
                return fans[half];
            }
        }
        let quadrants = match stage {
            Quadrants::NONE => {
                Quadrants::after_any_jump(walls.rows.around(pos)).within(Quadrants::HALVES[half])
            }
            stage => stage,
        };
        let (first, seen) = self.scan(walls, pos, quadrants, window);
        if self.links.len() == first as usize {
            // Even an empty fan needs a last link. No path follows this one.
            let (quadrants, onward) = Default::default();
            self.links.push(Link { to: corner, quadrants, onward, is_last: true });
        }
        self.nodes[corner as usize].fans[half] = first;
        self.validity[corner as usize][half] = Validity { seen, version };
        first
    }

    /// Appends the edges from `pos` to `links`. Returns where they begin, and the area that was seen.
    #[inline(never)]
    pub(super) fn scan(
        &mut self,
        walls: &Walls,
        pos: Pos,
        quadrants: Quadrants,
        window: Area,
    ) -> (u32, Area) {
        let (first, mut buffer) = (self.links.len() as u32, std::mem::take(&mut self.edges));
        let seen = with_bit_instructions!(walls.level, {
            let (edges, seen) = walls.scan(pos, quadrants, window, &mut buffer);
            for (edge, count) in edges.iter().zip(1..) {
                let end = pos.ahead((edge.down, edge.right), 1);
                let quadrants = Quadrants::of(edge.down, edge.right);
                // Only a stage ends with a diagonal step.
                let (stage, onward) = match edge.down.abs() == edge.right.abs() {
                    true => (quadrants, quadrants),
                    false => (
                        Quadrants::NONE,
                        Quadrants::after_jump(edge.down, edge.right, walls.rows.around(end)),
                    ),
                };
                let to = self.number(end, stage);
                self.links.push(Link { to, quadrants, onward, is_last: count == edges.len() });
            }
            seen
        });
        self.edges = buffer;
        (first, seen)
    }

    /// Returns the number of the corner at `pos`, and adds the corner if it is new.
    #[inline(always)]
    fn number(&mut self, pos: Pos, stage: Quadrants) -> u32 {
        let slot = self.slot(pos, stage);
        if self.numbers[slot] != NONE {
            return self.numbers[slot];
        }
        let (number, onward) = (self.nodes.len() as u32, Quadrants::default());
        self.numbers[slot] = number;
        self.nodes.push(Node {
            pos,
            length: UNSEEN,
            parent: NONE,
            onward,
            is_waiting: false,
            stage,
            fans: [NONE; 2],
        });
        self.validity.push(Default::default());
        if 4 * self.nodes.len() > self.numbers.len() {
            self.grow_table();
        }
        number
    }

    /// Returns the slot that holds the corner at `pos`, or the empty slot where it belongs.
    #[inline(always)]
    fn slot(&self, pos: Pos, stage: Quadrants) -> usize {
        // These factors are 2^64 over the plastic number and over its square. They spread the cells of
        // any region evenly, as the golden ratio does for those of a line.
        let by_row = u64::from(pos.row).wrapping_mul(0xC13F_A9A9_02A6_328F);
        let hash = by_row.wrapping_add(u64::from(pos.col).wrapping_mul(0x91E1_0DA5_C79E_7B1D));
        let mask = self.numbers.len() - 1;
        let mut slot = (hash >> (mask as u64).leading_zeros()) as usize;
        while self
            .nodes
            .get(self.numbers[slot] as usize)
            .is_some_and(|node| (node.pos != pos) | (node.stage != stage))
        {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow_table(&mut self) {
        let slots = 4 * self.numbers.len();
        self.numbers.clear();
        self.numbers.resize(slots, NONE);
        for number in 0..self.nodes.len() {
            let slot = self.slot(self.nodes[number].pos, self.nodes[number].stage);
            self.numbers[slot] = number as u32;
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let buffers = capacity_bytes(&self.nodes) + capacity_bytes(&self.links);
        buffers
            + capacity_bytes(&self.validity)
            + capacity_bytes(&self.numbers)
            + self.edges.bytes()
    }
}

pub(super) fn capacity_bytes<T>(buffer: &Vec<T>) -> usize {
    buffer.capacity() * size_of::<T>()
}
