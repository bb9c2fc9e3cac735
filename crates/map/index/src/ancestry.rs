//! Counts the ancestors that two stops share in the tree of cuts.
//!
//! A label has one entry per ancestor, from the root down. Two labels describe the same stops only
//! as far as the two ways down the tree agree, so a query must know where they part.
//!
//! There are two ways to count. The quick one compares the stops' *branches*, which record a left
//! or a right turn at each of the highest cuts, and looks the answer up in a small table. If the
//! stops part lower down than that, the general one takes a range minimum over the *chains*. A
//! chain is the stops of one cut, which lie one below the other in the tree.

use gridbench_search::minima::SparseTable;

/// How many levels of cuts a [`Branch`] records. On the Moving AI maps, these levels nearly always
/// separate two random cells, and their table takes 8 KiB.
const LEVELS: u32 = 11;
/// The table's entry for two stops that none of those cuts separates.
pub(crate) const DEEPER: u16 = u16::MAX;

/// For each of the highest cuts, the side on which a part lies. The top cut has the highest bit.
pub(crate) type Branch = u16;

/// Where a stop is in the tree.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lineage {
    /// The number of its chain (the stops of one cut or leaf), in depth-first order.
    pub(crate) chain: u32,
    /// The number of its ancestors, counting itself.
    pub(crate) ancestors: u16,
    pub(crate) branch: Branch,
}

/// A part of the graph, numbered as in a binary heap: 1 is the whole, and `n` has the sides `2n`
/// and `2n + 1`. A part more than `LEVELS` cuts down keeps its ancestor's number, and sets
/// `is_deeper`.
#[derive(Clone, Copy)]
pub(crate) struct Part {
    node: u16,
    is_deeper: bool,
}

impl Part {
    pub(crate) const WHOLE: Self = Self { node: 1, is_deeper: false };

    fn levels_left(self) -> u32 {
        LEVELS - self.node.ilog2()
    }

    /// Returns the side before its cut, and the side after it.
    pub(crate) fn sides(self) -> [Self; 2] {
        match self.levels_left() {
            0 => [Self { is_deeper: true, ..self }; 2],
            _ => [0, 1].map(|side| Self { node: 2 * self.node + side, ..self }),
        }
    }

    /// Returns the branch of the stops in this part's own chain. They count as lying on its first
    /// side.
    pub(crate) fn branch(self) -> Branch {
        self.node << self.levels_left()
    }
}

/// Gathers the chains of a tree, in depth-first order.
pub(crate) struct Chains {
    starts: Vec<u32>,
    ends: Box<[u16; 2 << LEVELS]>,
}

impl Chains {
    pub(crate) fn new() -> Self {
        Self { starts: Vec::new(), ends: Box::new([DEEPER; 2 << LEVELS]) }
    }

    /// Adds the chain of `part`, which has the stops at these `depths`, and returns its number.
    pub(crate) fn add(&mut self, part: Part, depths: std::ops::Range<u32>, is_leaf: bool) -> u32 {
        let (node, end) = (usize::from(part.node), depths.end as u16);
        if is_leaf && !part.is_deeper {
            // A leaf's branch is padded with zeros, so fill each node that the padding leads to.
            (0..=part.levels_left()).for_each(|level| self.ends[node << level] = end);
        } else if part.levels_left() > 0 {
            self.ends[node] = end;
        }
        self.starts.push(depths.start);
        self.starts.len() as u32 - 1
    }

    pub(crate) fn finish(self) -> Ancestry {
        Ancestry { starts: SparseTable::new(&self.starts), ends: self.ends }
    }
}

#[derive(Clone)]
pub(crate) struct Ancestry {
    /// The depth at which each chain starts.
    starts: SparseTable,
    /// For each [`Part`], the depth at which its chain ends, or [`DEEPER`].
    ends: Box<[u16; 2 << LEVELS]>,
}

impl Ancestry {
    /// Returns how many ancestors two stops share.
    #[inline(always)]
    pub(crate) fn shared(&self, a: Lineage, b: Lineage) -> u32 {
        let (first, last) = (a.chain.min(b.chain) as usize, a.chain.max(b.chain) as usize);
        self.starts.least(first + 1, last + 1).min(a.ancestors.min(b.ancestors).into())
    }

    /// Returns how many ancestors each of `a` shares with each of `b`, using one look-up per pair.
    /// The count is [`DEEPER`] for two stops that the highest cuts do not separate.
    ///
    /// If one stop is an ancestor of the other, the count may be too high. That does no harm,
    /// because a label's entries below its own stop are `FAR`.
    #[inline(always)]
    pub(crate) fn shared_by_branch(&self, a: [Branch; 2], b: [Branch; 2]) -> [[u32; 2]; 2] {
        let shared = |a: Branch, b: Branch| {
            let levels_apart = u32::BITS - u32::from(a ^ b).leading_zeros();
            u32::from(self.ends[(usize::from(a) >> levels_apart) % self.ends.len()])
        };
        [[shared(a[0], b[0]), shared(a[0], b[1])], [shared(a[1], b[0]), shared(a[1], b[1])]]
    }

    pub(crate) fn bytes(&self) -> usize {
        self.starts.bytes() + size_of_val(&*self.ends)
    }
}

/// Returns the largest of four counts of shared ancestors.
#[inline(always)]
pub(crate) fn deepest([[a, b], [c, d]]: [[u32; 2]; 2]) -> u32 {
    a.max(b).max(c.max(d))
}

/// For each of the branches `own`, returns a mask of the bits that decide how many ancestors it
/// shares with `others`. Any branch that agrees with it on those bits shares as many.
#[inline(always)]
pub(crate) fn deciding_bits(own: [Branch; 2], others: [Branch; 2]) -> [Branch; 2] {
    own.map(|own| Branch::MAX << ((own ^ others[0]).min(own ^ others[1]) | 1).ilog2())
}
