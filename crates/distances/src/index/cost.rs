//! What the index [costs](gridbench_search::cost), before it is begun and when half built.

use gridbench_grid::Size;

use gridbench_search::shape::Shape;

/// For 64 cells of the map.
const WORD: u64 = 8;
const RUN: u64 = 18;
/// For a pair on a map without junctions, and on one with them.
const PAIR: (u64, u64) = (25, 55);
/// For a stop of a small graph, and as much again once the graph has outgrown the caches.
const STOP: u64 = 240;
const CACHED_STOPS: u64 = 1 << 13;
/// A surrounded wall makes at least two stops, and mostly more.
const STOPS_A_HOLE: u64 = 4;
/// A stop takes about 350 bytes at the peak. The graph may have one for so many cells, or else the
/// second number.
const MOST_STOPS: (u64, u64) = (7, 1 << 21);

/// On a map with these counts, erring on the low side.
pub(crate) fn likely_cost(size: Size, shape: &Shape, pairs: usize) -> u64 {
    let stops = (STOPS_A_HOLE * shape.holes()).min(most_stops(size)).min(shape.open);
    2400 + size.cells() as u64 / 64 * WORD
        + shape.runs() * RUN
        + cost_of_answers(size, shape.runs(), stops, pairs)
}

/// Once the stops are known. `u64::MAX` if they would not fit in memory.
pub(super) fn cost_of_answers(size: Size, runs: u64, stops: u64, pairs: usize) -> u64 {
    let pairs = pairs as u64;
    if stops == 0 {
        // The trees, unless walking is cheaper.
        return pairs * PAIR.0 + 2 * runs * RUN * pairs.min(64) / 64;
    } else if stops > most_stops(size) {
        return u64::MAX;
    }
    // A cut has about the stops of one line across the map, and the cuts under it twice that.
    let height = 3 * stops / u64::from(size.rows().max(size.cols()));
    let stop = STOP + STOP * stops.min(CACHED_STOPS) / CACHED_STOPS;
    // A pair reads labels as long as the height, which are slower the more of them there are.
    let labels = height * stops.min(8 * CACHED_STOPS) * 5 / (4 * CACHED_STOPS);
    stops * (stop + height + height * height / 1600) + pairs * (PAIR.1 + labels)
}

fn most_stops(size: Size) -> u64 {
    (size.cells() as u64 / MOST_STOPS.0).max(MOST_STOPS.1)
}
