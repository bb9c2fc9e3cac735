//! Random pairs of cells, for the problems that ask about many pairs.

use gridbench_grid::{Grid, Pos};

use crate::{Rng, largest_island};

/// The help of the flag that sets `walk` for [`random_pairs`].
pub const WALK_HELP: &str = "Makes short moves: each goal is a random walk of this many steps, at most 255, from its start. 0 is anywhere";

/// Internal: returns `count` pairs on the largest island, or `None` if no cell is open. Each goal is a
/// random walk of `walk` steps from its start, or is anywhere on the island if `walk` is 0.
///
/// Pairs are drawn in turn, so a shorter list is the beginning of a longer one.
pub fn random_pairs(map: &Grid, count: usize, walk: u8, rng: &mut Rng) -> Option<Vec<(Pos, Pos)>> {
    let island = largest_island(map);
    let pair = |_| {
        let start = rng.pick(&island)?;
        if walk == 0 {
            return Some((start, rng.pick(&island)?));
        }
        let step = |pos: Pos, _| {
            let heading = [(-1, 0), (1, 0), (0, -1), (0, 1)][rng.below(4) as usize];
            Some(pos.ahead(heading, 1)).filter(|&next| map.is_open(next)).unwrap_or(pos)
        };
        Some((start, (0..walk).fold(start, step)))
    };
    (0..count).map(pair).collect()
}
