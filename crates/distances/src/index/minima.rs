//! The minimum of any range of a list, in constant time.
//!
//! Both trees of the index use it to count common ancestors. List a forest in depth-first order.
//! The shallowest vertex after one, up to another, is a child of their lowest common ancestor, or a
//! root if they have none. Its depth is therefore the number of ancestors that they share.

/// The minimum of every range whose length is a power of two. Two of those cover any range.
pub(super) struct SparseTable {
    /// Row `k + 1` is for the `2^k` values from each place on. Row 0 is for empty ranges.
    rows: Vec<u32>,
    stride: usize,
}

impl SparseTable {
    #[inline(always)]
    pub(super) fn new(values: &[u32]) -> Self {
        let stride = values.len() + 1;
        let mut rows = vec![u32::MAX; (stride.ilog2() as usize + 2) * stride];
        rows[stride..][..values.len()].copy_from_slice(values);
        for power in 0..stride.ilog2() as usize {
            let (halves, wholes) = rows[(power + 1) * stride..].split_at_mut(stride);
            for (whole, (first, second)) in
                wholes.iter_mut().zip(halves.iter().zip(&halves[1 << power..]))
            {
                *whole = *first.min(second);
            }
        }
        Self { rows, stride }
    }

    /// The least value from `start` to just before `end`; `u32::MAX` if they are equal.
    #[inline(always)]
    pub(super) fn least(&self, start: usize, end: usize) -> u32 {
        let row = (2 * (end - start) + 1).ilog2() as usize;
        let (first, length) = (row * self.stride, (1 << row) / 2);
        self.rows[first + start].min(self.rows[first + end - length])
    }
}

/// The values in one group of [`Minima`].
const GROUP: usize = 16;

/// The same in linear space: the table covers whole groups, and each place knows its own group.
pub(super) struct Minima {
    values: Vec<u32>,
    /// For each place, the least in its group up to it, and the least after it.
    sides: Vec<(u32, u32)>,
    groups: SparseTable,
}

impl Minima {
    #[inline(always)]
    pub(super) fn new(mut values: Vec<u32>) -> Self {
        // With a group to spare, one can be read from any place.
        values.resize(values.len().next_multiple_of(GROUP) + GROUP, u32::MAX);
        let (mut sides, mut groups) = (vec![(0, 0); values.len()], Vec::new());
        for (values, sides) in values.chunks_exact(GROUP).zip(sides.chunks_exact_mut(GROUP)) {
            let (mut up_to, mut after) = (u32::MAX, u32::MAX);
            for at in 0..GROUP {
                up_to = up_to.min(values[at]);
                (sides[at].0, sides[GROUP - 1 - at].1) = (up_to, after);
                after = after.min(values[GROUP - 1 - at]);
            }
            groups.push(up_to);
        }
        Self { values, sides, groups: SparseTable::new(&groups) }
    }

    /// The least value after the place `first`, up to `last`; `u32::MAX` if they are equal.
    #[inline(always)]
    pub(super) fn least_after(&self, first: usize, last: usize) -> u32 {
        if first / GROUP < last / GROUP {
            let between = self.groups.least(first / GROUP + 1, last / GROUP);
            return between.min(self.sides[first].1).min(self.sides[last].0);
        }
        let (mut least, count) = (u32::MAX, (last - first) as u32);
        for (&value, at) in self.values[first + 1..][..GROUP].iter().zip(0..) {
            least = least.min(if at < count { value } else { u32::MAX });
        }
        least
    }
}
