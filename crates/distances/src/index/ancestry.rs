//! Counts the ancestors that two stops share, which is how much of their labels can be compared.

use gridbench_search::minima::SparseTable;

/// The levels of cuts that a [`Branch`] tells apart. Two random cells of the Moving AI maps are nearly
/// always parted by then, and the table for them takes 8 KiB.
const LEVELS: u32 = 11;
/// Stands in the table for two stops that none of those cuts parts.
pub(super) const DEEPER: u16 = u16::MAX;

/// For each of the highest cuts, the side on which a part lies. The top cut has the highest bit.
pub(super) type Branch = u16;

/// Where a stop is in the tree.
#[derive(Clone, Copy, Default)]
pub(super) struct Lineage {
    /// Chains are numbered in depth-first order.
    pub(super) chain: u32,
    /// Counting itself.
    pub(super) ancestors: u16,
    pub(super) branch: Branch,
}

/// A part of the graph, as a node of a binary heap: 1 is the whole, and `n` has the sides `2n` and
/// `2n + 1`. Parts below the highest cuts keep the number of their ancestor there, with `is_deeper`.
#[derive(Clone, Copy)]
pub(super) struct Part {
    node: u16,
    is_deeper: bool,
}

impl Part {
    pub(super) const WHOLE: Self = Self { node: 1, is_deeper: false };

    fn levels_left(self) -> u32 {
        LEVELS - self.node.ilog2()
    }

    /// The side before its cut, and the side after it.
    pub(super) fn sides(self) -> [Self; 2] {
        match self.levels_left() {
            0 => [Self { is_deeper: true, ..self }; 2],
            _ => [0, 1].map(|side| Self { node: 2 * self.node + side, ..self }),
        }
    }

    /// That of its own stops, which are counted to its first side.
    pub(super) fn branch(self) -> Branch {
        self.node << self.levels_left()
    }
}

/// Gathers the chains of a tree, in depth-first order.
pub(super) struct Chains {
    starts: Vec<u32>,
    ends: Box<[u16; 2 << LEVELS]>,
}

impl Chains {
    pub(super) fn new() -> Self {
        Self { starts: Vec::new(), ends: Box::new([DEEPER; 2 << LEVELS]) }
    }

    /// Adds the chain of `part`, which has the stops at these `depths`, and gives its number.
    pub(super) fn add(&mut self, part: Part, depths: std::ops::Range<u32>, is_leaf: bool) -> u32 {
        let (node, end) = (usize::from(part.node), depths.end as u16);
        if is_leaf && !part.is_deeper {
            // Stops of this chain have all the nodes under it in common, though there are none.
            (0..=part.levels_left()).for_each(|level| self.ends[node << level] = end);
        } else if part.levels_left() > 0 {
            self.ends[node] = end;
        }
        self.starts.push(depths.start);
        self.starts.len() as u32 - 1
    }

    pub(super) fn finish(self) -> Ancestry {
        Ancestry { starts: SparseTable::new(&self.starts), ends: self.ends }
    }
}

#[derive(Clone)]
pub(super) struct Ancestry {
    /// The depth at which each chain starts.
    starts: SparseTable,
    /// For each [`Part`], the depth at which its chain ends, or [`DEEPER`].
    ends: Box<[u16; 2 << LEVELS]>,
}

impl Ancestry {
    /// The ancestors that two stops share.
    #[inline(always)]
    pub(super) fn shared(&self, a: Lineage, b: Lineage) -> u32 {
        let (first, last) = (a.chain.min(b.chain) as usize, a.chain.max(b.chain) as usize);
        self.starts.least(first + 1, last + 1).min(a.ancestors.min(b.ancestors).into())
    }

    /// The same in one look-up, for each of `a` with each of `b`, if the highest cuts part
    /// them. If not, it gives [`DEEPER`].
    ///
    /// Where one stop is an ancestor of the other it may count too many. That does no harm, as a label
    /// is `FAR` below its own stop.
    #[inline(always)]
    pub(super) fn shared_by_branch(&self, a: [Branch; 2], b: [Branch; 2]) -> [[u32; 2]; 2] {
        let shared = |a: Branch, b: Branch| {
            let levels_apart = u32::BITS - u32::from(a ^ b).leading_zeros();
            u32::from(self.ends[(usize::from(a) >> levels_apart) % self.ends.len()])
        };
        [[shared(a[0], b[0]), shared(a[0], b[1])], [shared(a[1], b[0]), shared(a[1], b[1])]]
    }

    pub(super) fn bytes(&self) -> usize {
        self.starts.bytes() + size_of_val(&*self.ends)
    }
}

/// The most that any two share.
#[inline(always)]
pub(super) fn deepest([[a, b], [c, d]]: [[u32; 2]; 2]) -> u32 {
    a.max(b).max(c.max(d))
}

/// For two exits on the branches `own`, the bits that decide what they share with `others`. Any branch
/// that agrees with them there shares just as much.
#[inline(always)]
pub(super) fn deciding_bits(own: [Branch; 2], others: [Branch; 2]) -> [Branch; 2] {
    own.map(|own| Branch::MAX << ((own ^ others[0]).min(own ^ others[1]) | 1).ilog2())
}
