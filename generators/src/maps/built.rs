//! Families of what people build.

use gridbench_grid::{Grid, Pos, Size};

use crate::Rng;

/// Racks two cells deep in rows, with a clear strip at the left and the right for the stations.
pub(super) fn warehouse(size: Size, rack: u32, aisle: u32) -> Grid {
    const DEPTH: u32 = 2;
    let margin = (size.cols() / 8).max(aisle);
    // A rack stands only where there is room for an aisle behind it.
    let is_rack = |at: u32, room: u32, first: u32, length: u32| {
        at.checked_sub(first).is_some_and(|offset| offset % (length + aisle) < length)
            && at + first < room
    };
    Grid::from_fn(size, |Pos { row, col }| {
        !(is_rack(row, size.rows(), aisle, DEPTH) && is_rack(col, size.cols(), margin, rack))
    })
}

/// Blocks that are split again and again by streets, the longer ones wider, with a few left as
/// squares. Streets of neighbouring blocks do not line up.
pub(super) fn streets(size: Size, block: u32, width: u32, rng: &mut Rng) -> Grid {
    const PERCENT_SQUARES: u32 = 6;
    let mut grid = Grid::from_fn(size, |_| true);
    let mut parts = vec![[0..size.rows(), 0..size.cols()]];
    while let Some(part) = parts.pop() {
        let axis = usize::from(part[1].len() > part[0].len());
        let (start, length) = (part[axis].start, part[axis].len() as u32);
        let street = width * (1 + u32::from(length > 8 * block) + u32::from(length > 32 * block));
        let is_whole_map = part[0].len() * part[1].len() == size.cells();
        if length >= street + 2 && (length > block + street || is_whole_map) {
            let room = length - street - 1;
            let cut = start + 1 + room / 3 + rng.below(room - 2 * (room / 3));
            for side in [start..cut, cut + street..start + length] {
                let mut half = part.clone();
                half[axis] = side;
                parts.push(half);
            }
        } else if !is_whole_map && !rng.chance(PERCENT_SQUARES) {
            for row in part[0].clone() {
                part[1].clone().for_each(|col| grid.set_open(Pos::new(row, col), false));
            }
        }
    }
    grid
}
