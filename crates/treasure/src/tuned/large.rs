//! Takes the islands of a large map one by one, each by the searches that suit it.

use gridbench_grid::blocks::{self, Blocks};
use gridbench_grid::simd::Simd;
use gridbench_grid::tiled::{Patch, Tiled};
use gridbench_grid::vectorized;

use super::Longest;
use super::cover::{IslandSearch, cover, search_and_drop};
use super::narrow::{Narrow, TooWide};
use super::pairs::Pairs;
use super::wide::Wide;
use crate::{Grid, SimdLevel};

/// Searches after which an island goes on with the bounds of `pairs`. Blocks get more, because
/// `pairs` searches over tiles, which is several times slower on a wide island.
const NARROW_SEARCHES: u32 = 4;
const WIDE_SEARCHES: u32 = 16;

/// A frontier in this many tiles is worth blocks, if the island may hold the longest path.
const WIDE_FRONTIER: usize = 4;
/// One in this many is worth them in any case.
const VERY_WIDE_FRONTIER: usize = 24;

/// Finds the diameter, given a path that is known already.
pub(super) fn settle<S: Simd>(simd: S, level: SimdLevel, grid: &Grid, longest: &mut Longest) {
    let (tiles, blocks) = (vectorized!(simd, Tiled::new(grid)), std::cell::OnceCell::new());
    let (mut narrow, mut wide, mut pairs) = (Narrow::new(&tiles, level), None, Pairs::default());
    let suits_blocks = blocks::suit(grid);
    for tile in 0..tiles.words.len() {
        while let Some(source) = narrow.candidates_in(Patch { tile, cells: u64::MAX }) {
            let best = longest.steps;
            let is_wide = |level: u32, tiles: usize| {
                let limit = if 2 * level > best { WIDE_FRONTIER } else { VERY_WIDE_FRONTIER };
                tiles > limit && suits_blocks
            };
            let left = match narrow.scout(source.first(), is_wide, longest) {
                Ok(farthest) => {
                    farthest.and_then(|it| cover(&mut narrow, it, NARROW_SEARCHES, longest))
                }
                Err(TooWide) => {
                    let land = blocks.get_or_init(|| vectorized!(simd, Blocks::new(simd, grid)));
                    let wide = wide.get_or_insert_with(|| vectorized!(simd, Wide::new(land)));
                    let farthest = search_and_drop(wide, narrow.pos(source), longest);
                    let left = farthest.and_then(|it| cover(wide, it, WIDE_SEARCHES, longest));
                    vectorized!(simd, wide.leave(left.is_none(), &mut narrow.candidates));
                    left.map(|pos| tiles.patch(pos))
                }
            };
            if let Some(candidate) = left {
                pairs.settle(&mut narrow, candidate, longest);
            }
        }
    }
}
