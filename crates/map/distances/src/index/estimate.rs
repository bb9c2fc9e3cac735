//! What the index will [cost](gridbench_search::cost). Each stage measures what the next depends on,
//! and what is not measured yet is guessed on the low side.

use gridbench_grid::Size;
use gridbench_search::cost;
use gridbench_search::meter::UNLIMITED;
use gridbench_search::shape::Shape;

use super::lengths::Length;
use super::windows::PORTALS_A_PAIR;

/// A low guess at the stops per hole. A hole makes at least two, and usually more than this.
const STOPS_A_HOLE: u64 = 4;
/// A walk between two random cells passes about one door per this many runs of their piece.
const RUNS_A_DOOR: u64 = 8;
/// About how many segments a run has, on the Moving AI maps.
const SEGMENTS_A_RUN: u64 = 4;
/// The graph may have one stop per this many cells of the map. A stop takes about 220 bytes at the
/// peak.
const CELLS_A_STOP: usize = 3;
/// The graph may have this many stops however small the map is.
const STOPS_ON_ANY_MAP: usize = 1 << 21;

/// The cost of building the index and answering `pairs` pairs, from a sampled `shape`.
pub(crate) fn from_sample(size: Size, shape: Shape, pairs: u64) -> u64 {
    let pieces = size.cells() as u64 / 64 * cost::INDEX_SETUP + shape.runs() * cost::RUN;
    let stops = (STOPS_A_HOLE * shape.holes()).min(most_stops(size)).min(shape.open);
    let (runs, all_runs) = (shape.runs(), shape.runs() + shape.vertical_runs());
    let listed = if stops == 0 {
        within_pieces(runs, all_runs, pairs)
    } else {
        from_stops(size, stops, pairs)
    };
    cost::INDEX_CALL + pieces + listed.min(prepared(runs, all_runs, stops, pairs))
}

/// The cost of answering `pairs` on a map without a loop, by walks or by trees. `all_runs` counts
/// the vertical runs too.
pub(super) fn within_pieces(runs: u64, all_runs: u64, pairs: u64) -> u64 {
    pairs * cost::LISTED_PAIR + (pairs * runs / RUNS_A_DOOR * cost::DOOR).min(trees(all_runs))
}

/// The cost of preparing the map and answering `pairs` on it, if every cut is small.
pub(super) fn prepared(runs: u64, all_runs: u64, stops: u64, pairs: u64) -> u64 {
    let segments = if stops > 0 { SEGMENTS_A_RUN * runs + stops } else { 0 };
    let labels = stops * (cost::DISSECTED_STOP + cost::LABELLED_STOP);
    all_runs * (cost::TREE_RUN + cost::SUBTREE)
        + labels
        + segments * cost::SEGMENT
        + pairs * cost::PREPARED_PAIR
}

/// The cost of building the trees. `runs` counts both the horizontal and the vertical ones.
pub(super) fn trees(runs: u64) -> u64 {
    runs * cost::TREE_RUN
}

/// The cost of answering by labels, if every cut is small. [`UNLIMITED`] if the stops do not fit.
pub(super) fn from_stops(size: Size, stops: u64, pairs: u64) -> u64 {
    if stops > most_stops(size) {
        return UNLIMITED;
    }
    stops * (cost::DISSECTED_STOP + cost::LABELLED_STOP) + pairs * cost::LISTED_PAIR
}

/// The cost of answering by labels, once the `depths` of the stops are known.
pub(super) fn from_depths(depths: &[u32], pairs: u64) -> u64 {
    let (stops, blocks) = (depths.len() as u64, blocks(depths));
    // Two random cells share about a third of their ancestors.
    let read = pairs * (PORTALS_A_PAIR as u64 * blocks / (3 * stops));
    stops * cost::LABELLED_STOP
        + blocks * cost::LABEL_BLOCK
        + pairs * cost::LISTED_PAIR
        + read * cost::BLOCK_READ
}

/// The blocks that all labels fill, with one 16-bit length per ancestor.
pub(super) fn blocks(depths: &[u32]) -> u64 {
    depths.iter().map(|&depth| u64::from(depth) / u16::WIDTH as u64 + 1).sum()
}

fn most_stops(size: Size) -> u64 {
    (size.cells() / CELLS_A_STOP).max(STOPS_ON_ANY_MAP) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_is_prepared_for_many_more_pairs_than_it_has_runs_and_stops() {
        let size = Size::of(100, 100);
        let saving =
            |pairs| from_stops(size, 500, pairs) as i64 - prepared(1000, 2000, 500, pairs) as i64;
        assert!(saving(1000) < 0 && saving(20_000) > 0);
        assert!(
            within_pieces(10, 100_000, 300) < prepared(10, 100_000, 0, 300),
            "walks are cheap there"
        );
    }

    #[test]
    fn labels_cost_more_in_a_tall_tree_and_do_not_fit_with_too_many_stops() {
        assert!(from_depths(&[900; 10], 10) > 5 * from_depths(&[20; 10], 10));
        let size = Size::of(4096, 4096);
        assert!(
            from_stops(size, 1 << 22, 1) < UNLIMITED && from_stops(size, 1 << 23, 1) == UNLIMITED
        );
    }
}
