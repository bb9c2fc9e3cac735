//! `gridbench_map`: a prepared map on which moves go four ways and cost 1.

use std::mem::MaybeUninit;

use gridbench_map::{Map, Pos, Prepared};

use crate::arguments::{CLOSED, is_open, map_bytes};

/// Prepares a map, unless its size is refused.
///
/// # Safety
/// Unless `open` is null or the size is refused, `open` must point to `rows * columns` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_map_new(
    open: *const u8,
    rows: u32,
    columns: u32,
) -> Option<Box<Prepared>> {
    // SAFETY: the caller vouches for the length, and the slice ends with this call.
    let (size, cells) = unsafe { map_bytes(open, rows, columns) }?;
    Some(Box::new(Map::from_bytes(size, cells).ok()?.prepare()))
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_map_free(map: Option<Box<Prepared>>) {
    drop(map);
}

/// The memory that a map holds.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_map_bytes(map: Option<&Prepared>) -> usize {
    map.map_or(0, Prepared::bytes)
}

/// The steps between two cells, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_distance(map: Option<&Prepared>, from: u32, to: u32) -> i32 {
    match map {
        Some(map) if is_open(map.grid(), from) && is_open(map.grid(), to) => {
            map.unchecked_distance(from, to) as i32
        }
        _ => CLOSED,
    }
}

/// The same for a cell and its four neighbours.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_around(
    map: Option<&Prepared>,
    cell: u32,
    goal: u32,
    out: Option<&mut MaybeUninit<[i32; 5]>>,
) {
    let Some(out) = out else { return };
    out.write(match map {
        Some(map) if is_open(map.grid(), goal) && is_open(map.grid(), cell) => map
            .unchecked_around(map.grid().size().pos(cell as usize), goal)
            .map(|steps| steps as i32),
        Some(map) => around_a_wall(map, cell, goal),
        None => [CLOSED; 5],
    });
}

/// A wall has no distance, but its neighbours may.
#[cold]
fn around_a_wall(map: &Prepared, cell: u32, goal: u32) -> [i32; 5] {
    let (size, Pos { row, col }) = (map.grid().size(), map.grid().size().pos(cell as usize));
    let (above, below) = (Pos::new(row.wrapping_sub(1), col), Pos::new(row.wrapping_add(1), col));
    let five = [
        Pos::new(row, col),
        above,
        below,
        Pos::new(row, col.wrapping_sub(1)),
        Pos::new(row, col + 1),
    ];
    five.map(|pos| match size.contains(five[0]) && size.contains(pos) {
        true => gridbench_distance(Some(map), size.index(pos) as u32, goal),
        false => CLOSED,
    })
}
