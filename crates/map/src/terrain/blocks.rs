//! Stores totals in blocks, which are allocated when a search first reaches them. So a short search
//! is cheap however large the map is.

use gridbench_grid::simd::rows::SIDE;

/// The total of a cell that has not been reached.
pub const UNREACHED: u32 = u32::MAX;
/// The totals in a block.
pub const BLOCK: usize = SIDE * SIDE;
/// The blocks that one page of the directory covers.
const PAGE: usize = 256;

pub type Block = [[u32; SIDE]; SIDE];

/// A block's *number* says where on the map it lies. Its *slot* says where it is stored, and is
/// assigned at its first use.
#[derive(Clone)]
pub struct Blocks {
    /// The slot of each number plus one, or 0. Its pages are allocated on demand too.
    directory: Vec<Option<Box<[u32; PAGE]>>>,
    pub slots: Vec<Block>,
    /// The number of the block in each slot.
    pub numbers: Vec<u32>,
    pub count: usize,
}

impl Blocks {
    /// Makes room for the numbers below `count`, of which about `expected` will be used.
    pub fn new(count: usize, expected: usize) -> Self {
        Self {
            directory: vec![None; count.div_ceil(PAGE)],
            slots: Vec::with_capacity(expected.min(count)),
            numbers: Vec::with_capacity(expected.min(count)),
            count,
        }
    }

    #[inline(always)]
    pub fn slot(&self, number: usize) -> Option<usize> {
        (self.directory[number / PAGE].as_ref()?[number % PAGE] as usize).checked_sub(1)
    }

    #[inline(always)]
    pub fn slot_or_new(&mut self, number: usize) -> usize {
        self.slot(number).unwrap_or_else(|| self.add(number))
    }

    #[inline(never)]
    fn add(&mut self, number: usize) -> usize {
        let slot = self.slots.len();
        if slot == self.slots.capacity() {
            // Doubling, but never past the whole map.
            self.slots.reserve_exact(slot.max(1).min(self.count - slot));
        }
        self.slots.extend_from_slice(const { &[[[UNREACHED; SIDE]; SIDE]] });
        self.numbers.push(number as u32);
        let page = self.directory[number / PAGE].get_or_insert_with(|| Box::new([0; PAGE]));
        page[number % PAGE] = slot as u32 + 1;
        slot
    }
}
