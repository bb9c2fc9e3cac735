//! The minimum of any range of a list, in constant time.
//!
//! Trees use it to count common ancestors. List a forest in depth-first order. The shallowest
//! vertex after `a`, up to and including `b`, is a child of their lowest common ancestor, or a root
//! if they have none. Its depth is therefore the number of ancestors that they share.

use gridbench_grid::simd::{Lane, Portable, Simd, cast};

/// The minimum of every range whose length is a power of two. Two of those cover any range.
#[derive(Clone)]
pub struct SparseTable {
    /// Row `k + 1` is for the `2^k` values from each place on. Row 0 is for empty ranges.
    rows: Vec<u32>,
    stride: usize,
}

impl SparseTable {
    /// Returns the table of `values`.
    #[inline(always)]
    pub fn new(values: &[u32]) -> Self {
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

    /// Returns the least value from `start` to just before `end`; `u32::MAX` if they are equal.
    #[inline(always)]
    pub fn least(&self, start: usize, end: usize) -> u32 {
        let row = (2 * (end - start) + 1).ilog2() as usize;
        let (first, length) = (row * self.stride, (1 << row) / 2);
        self.rows[first + start].min(self.rows[first + end - length])
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }
}

/// The values in one group of [`Minima`], which fill a 512-bit vector.
const GROUP: usize = 16;

/// Range minima in linear space. A sparse table covers whole groups of values, and vectors read the
/// two ends of a range.
#[derive(Clone)]
pub struct Minima {
    values: Vec<u32>,
    groups: SparseTable,
}

impl Minima {
    /// The spare capacity, in values, that saves [`new`](Self::new) a reallocation.
    pub const SPARE: usize = GROUP;

    /// Returns the minima of `values`.
    #[inline(always)]
    pub fn new(mut values: Vec<u32>) -> Self {
        // The padding lets a whole group be read from any place.
        values.reserve_exact(Self::SPARE);
        values.extend([u32::MAX; Self::SPARE]);
        let mut groups = vec![0; values.len() / GROUP];
        for (least, group) in groups.iter_mut().zip(values.as_chunks::<GROUP>().0) {
            *least = least_of(*group, *group);
        }
        Self { values, groups: SparseTable::new(&groups) }
    }

    /// Returns the value at `place`.
    #[inline(always)]
    pub fn get(&self, place: u32) -> u32 {
        self.values[place as usize]
    }

    /// Returns the least value after the earlier of two places, up to the later; `u32::MAX` if they
    /// are equal.
    #[inline(always)]
    pub fn least_between(&self, a: u32, b: u32) -> u32 {
        let (start, end) = (a.min(b) as usize + 1, a.max(b) as usize + 1);
        let group = |from: usize| *self.values[from..].first_chunk().expect("a group to spare");
        if end - start < GROUP {
            /// The group that starts at `GROUP - n` masks all but the first `n` lanes with ones.
            const MASKS: &[u32] = [[0; GROUP], [u32::MAX; GROUP]].as_flattened();
            let mask: [u32; GROUP] =
                *MASKS[GROUP - (end - start)..].first_chunk().expect("two groups");
            let kept = Portable.or(Portable.load(cast(group(start))), Portable.load(cast(mask)));
            return Portable.least_lane(Lane::U32, kept);
        }
        least_of(group(start), group(end - GROUP))
            .min(self.groups.least(start.div_ceil(GROUP), end / GROUP))
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.values[..]) + self.groups.bytes()
    }
}

/// Returns the least value in two groups. `Portable` needs no dispatch, and the compiler widens it
/// when the caller has wider vectors.
#[inline(always)]
fn least_of(a: [u32; GROUP], b: [u32; GROUP]) -> u32 {
    let (a, b) = (Portable.load(cast(a)), Portable.load(cast(b)));
    Portable.least_lane(Lane::U32, Portable.min_lanes(Lane::U32, a, b))
}
