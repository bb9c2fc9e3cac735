//! What a unit of each kind of work costs, in nanoseconds. Every choice between methods reads this
//! table, and `cargo bench --bench costs` prints what its entries should be on the machine at hand.
//!
//! A solver counts its work and never reads a clock, so on one thread it makes the same choices in
//! every run. Only the ratios matter, and a wrong one costs time, never an answer.

use gridbench_grid::simd::{Backend, SimdLevel};

/// A cost that depends on the vector instructions.
#[derive(Clone, Copy, Debug)]
pub struct ByLevel {
    /// With 128-bit vectors.
    pub portable: u64,
    /// With 256-bit vectors.
    pub avx2: u64,
    /// With 512-bit vectors.
    pub avx512: u64,
}

impl ByLevel {
    /// The cost at `level`.
    #[inline]
    pub fn at(self, level: SimdLevel) -> u64 {
        match level.backend() {
            Backend::Portable(_) => self.portable,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => self.avx2,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => self.avx512,
        }
    }
}

// Searches for one pair, or for the nearest target.

/// A cell of a queue search.
pub const QUEUE_CELL: u64 = 2;
/// Setting a queue search up, for 64 cells of the map.
pub const QUEUE_SETUP: u64 = 24;
/// A row of a dive.
pub const DIVE_ROW: u64 = 9;
/// Setting a dive up, for 64 cells of the map.
pub const DIVE_SETUP: u64 = 3;
/// A flood's visit to a block.
pub const FLOOD_VISIT: ByLevel = ByLevel { portable: 300, avx2: 120, avx512: 80 };
/// Setting floods up, for 64 cells of the map.
pub const FLOOD_SETUP: u64 = 7;
/// Starting and ending a search, however short.
pub const SEARCH_CALL: u64 = 70;

// The taxi's pick-ups.

// The diameter.

// Fields and the index.
