//! Dial's priority queue, for searches whose keys never fall.
//!
//! Key `k` goes in bucket `k % RING` of a ring, so a push and a pop take constant time. Keys that are
//! too far above the least one to fit in the ring wait in a heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The number of buckets in the ring. A terrain's step costs at most 255 times its factor, so steps
/// with factors of up to 4 fit.
pub const RING: u32 = 1024;
const NONE: u32 = u32::MAX;

/// A priority queue with integer keys. No key may be pushed that is below the last one popped.
///
/// The order of items with equal keys depends only on the order of the calls, and never on the items.
pub struct BucketQueue<T> {
    least: u32,
    /// How far above the least key the ring is used.
    reach: u32,
    /// One bit per bucket, which is set if the bucket is not empty.
    occupied: [u64; RING as usize / 64],
    /// The first node of each bucket. It is valid only if the bucket is not empty.
    heads: [u32; RING as usize],
    /// An item, and the next node of its bucket or of the free list.
    nodes: Vec<(T, u32)>,
    free: u32,
    /// A key, the number of earlier pushes to this heap, and the item.
    far: BinaryHeap<Reverse<(u32, u32, T)>>,
    far_pushes: u32,
}

impl<T: Copy + Ord> BucketQueue<T> {
    /// Returns an empty queue that uses `reach` buckets of the ring, which is at most [`RING`]. With
    /// 0, the queue is a plain heap.
    pub fn new(reach: u32) -> Self {
        let (occupied, nodes, far) = Default::default();
        Self {
            least: 0,
            reach,
            occupied,
            heads: [NONE; RING as usize],
            nodes,
            free: NONE,
            far,
            far_pushes: 0,
        }
    }

    /// Empties the queue, for keys from `least` on.
    #[inline(always)]
    pub fn restart(&mut self, least: u32) {
        (self.least, self.occupied, self.free, self.far_pushes) =
            (least, Default::default(), NONE, 0);
        self.nodes.clear();
        self.far.clear();
    }

    /// Adds an item.
    #[inline(always)]
    pub fn push(&mut self, key: u32, item: T) {
        if key - self.least >= self.reach {
            self.far_pushes += 1;
            return self.far.push(Reverse((key, self.far_pushes, item)));
        }
        let bucket = (key % RING) as usize;
        let is_occupied = self.occupied[bucket / 64] >> (bucket % 64) & 1 == 1;
        let node = (item, std::hint::select_unpredictable(is_occupied, self.heads[bucket], NONE));
        self.occupied[bucket / 64] |= 1 << (bucket % 64);
        if let Some(free) = self.nodes.get_mut(self.free as usize) {
            self.heads[bucket] = self.free;
            (_, self.free) = std::mem::replace(free, node);
        } else {
            self.heads[bucket] = self.nodes.len() as u32;
            self.nodes.push(node);
        }
    }

    /// Removes an item that has the least key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u32, T)> {
        let near = self.least_in_ring();
        if self.far.peek().is_some_and(|&Reverse((far, ..))| near.is_none_or(|near| far < near)) {
            let Reverse((key, _, item)) = self.far.pop()?;
            self.least = key;
            return Some((key, item));
        }
        self.least = near?;
        let bucket = (self.least % RING) as usize;
        let node = self.heads[bucket];
        let (item, next) = self.nodes[node as usize];
        (self.heads[bucket], self.nodes[node as usize].1, self.free) = (next, self.free, node);
        self.occupied[bucket / 64] &= !(u64::from(next == NONE) << (bucket % 64));
        Some((self.least, item))
    }

    #[inline(always)]
    fn least_in_ring(&self) -> Option<u32> {
        let mut ahead = 0;
        while ahead < RING {
            let bucket = self.least.wrapping_add(ahead) % RING;
            match self.occupied[bucket as usize / 64] >> (bucket % 64) {
                0 => ahead += 64 - bucket % 64,
                bits => return Some(self.least + ahead + bits.trailing_zeros()),
            }
        }
        None
    }

    /// Returns the memory that it holds besides its own size.
    pub fn bytes(&self) -> usize {
        self.nodes.capacity() * size_of::<(T, u32)>()
            + self.far.capacity() * size_of::<(u32, u32, T)>()
    }
}

impl<T: Copy + Ord> Default for BucketQueue<T> {
    fn default() -> Self {
        Self::new(RING)
    }
}
