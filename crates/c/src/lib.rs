//! The C interface of a prepared map. `include/gridbench.h` documents it.
//!
//! A reference has the layout of a C pointer, and `Option` adds NULL, so only the array of cells is
//! read through a raw pointer. A panic would abort at this border, and never unwind into C.
#![allow(unsafe_code, reason = "C calls these functions by name, and passes an array by pointer")]

use std::mem::MaybeUninit;

use gridbench_map::{Map, Pos, Prepared, Size};

/// `GRIDBENCH_CLOSED`. The index's own two codes become -1 and -2 when read as signed.
const CLOSED: i32 = -2;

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
    let size = Size::new(rows.into(), columns.into()).ok().filter(|_| !open.is_null())?;
    // SAFETY: it is not null, the caller vouches for its length, and the slice ends with this call.
    let cells = unsafe { std::slice::from_raw_parts(open, size.cells()) };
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
        Some(map) if is_open(map, from) && is_open(map, to) => {
            map.unchecked().distance(from, to) as i32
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
        Some(map) if is_open(map, goal) && is_open(map, cell) => map
            .unchecked()
            .around(map.grid().size().pos(cell as usize), goal)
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

#[inline]
fn is_open(map: &Prepared, cell: u32) -> bool {
    (cell as usize) < map.grid().size().cells() && map.grid().bits().get(cell as usize)
}
