//! What the index [costs](gridbench_grid::search::pace), from more and more knowledge of the map.

use gridbench_grid::Size;

use crate::Shape;

/// For 64 cells of the map.
const WORD: u64 = 10;
const RUN: u64 = 25;
/// For a pair on a map without junctions, and on one with them.
const PAIR: (u64, u64) = (25, 70);
/// A surrounded wall makes at least two stops, and mostly more.
const STOPS_A_HOLE: u64 = 3;
/// A stop takes about 350 bytes at the peak. The graph may have one for so many cells, or else the
/// second number.
const MOST_STOPS: (u64, u64) = (7, 1 << 21);

/// On any map of this size.
pub(crate) fn least_cost(size: Size, pairs: usize) -> u64 {
    2000 + size.cells() as u64 / 64 * WORD + pairs as u64 * PAIR.0
}

/// On a map with these counts, erring on the low side.
pub(crate) fn likely_cost(size: Size, shape: &Shape, pairs: usize) -> u64 {
    let rest = cost_of_answers(size, shape.runs, STOPS_A_HOLE * shape.least_holes(), pairs);
    (least_cost(size, 0) + shape.runs * RUN).saturating_add(rest)
}

/// Once the stops are known. `u64::MAX` if they would not fit in memory.
pub(super) fn cost_of_answers(size: Size, runs: u64, stops: u64, pairs: usize) -> u64 {
    let pairs = pairs as u64;
    if stops == 0 {
        // The trees, unless walking is cheaper.
        return pairs * PAIR.0 + runs * RUN * pairs.min(32) / 32;
    } else if stops > (size.cells() as u64 / MOST_STOPS.0).max(MOST_STOPS.1) {
        return u64::MAX;
    }
    // A cut has about the stops of one line across the map, and the cuts under it twice that.
    let height = 3 * stops / u64::from(size.rows().max(size.cols()));
    stops * (400 + 3 * height / 2 + height * height / 1000) + pairs * (PAIR.1 + 3 * height)
}
