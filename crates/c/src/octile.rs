//! `gridbench_octile`: a map on which moves go eight ways.

use gridbench_map::Octile;

use crate::arguments::{CLOSED, map_bytes, or_code, position, write_path};

/// Copies a map, unless its size is refused.
///
/// # Safety
/// Unless `open` is null or the size is refused, `open` must point to `rows * columns` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_octile_new(
    open: *const u8,
    rows: u32,
    columns: u32,
) -> Option<Box<Octile>> {
    // SAFETY: the caller vouches for the length, and the slice ends with this call.
    let (size, cells) = unsafe { map_bytes(open, rows, columns) }?;
    Octile::from_bytes(size, cells).ok().map(Box::new)
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_octile_free(map: Option<Box<Octile>>) {
    drop(map);
}

/// Builds its index.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_octile_prepare(map: Option<&mut Octile>) {
    map.into_iter().for_each(Octile::prepare);
}

/// Returns 1 if it has an index now, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_octile_has_index(map: Option<&Octile>) -> u8 {
    map.is_some_and(Octile::has_index).into()
}

/// Changes a cell, if it is on the map.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_octile_set_open(map: Option<&mut Octile>, cell: u32, is_open: u8) {
    if let Some(map) = map.filter(|map| (cell as usize) < map.grid().size().cells()) {
        map.set_open(position(map.grid().size(), cell), is_open != 0);
    }
}

/// Returns the memory that a map holds.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_octile_bytes(map: Option<&Octile>) -> usize {
    map.map_or(0, Octile::bytes)
}

/// Returns the length between two cells, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_octile_distance(map: Option<&Octile>, from: u32, to: u32) -> f64 {
    let Some(map) = map else { return CLOSED.into() };
    let [from, to] = [from, to].map(|cell| position(map.grid().size(), cell));
    or_code(map.distance(from, to)).map_or_else(f64::from, |length| length.to_f64())
}

/// Writes the ends and the turns of a shortest path, and returns their number or a code.
///
/// # Safety
/// Unless `turns` is null, it must have room for `capacity` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_octile_path(
    map: Option<&Octile>,
    from: u32,
    to: u32,
    turns: *mut u32,
    capacity: usize,
) -> i64 {
    let Some(map) = map else { return CLOSED.into() };
    let [from, to] = [from, to].map(|cell| position(map.grid().size(), cell));
    // SAFETY: the caller vouches for the room.
    unsafe { write_path(map.grid().size(), or_code(map.turns(from, to)), turns, capacity) }
}

/// Writes every cell of that path, and returns their number or a code.
///
/// # Safety
/// Unless `cells` is null, it must have room for `capacity` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_octile_cells(
    map: Option<&Octile>,
    from: u32,
    to: u32,
    cells: *mut u32,
    capacity: usize,
) -> i64 {
    let Some(map) = map else { return CLOSED.into() };
    let [from, to] = [from, to].map(|cell| position(map.grid().size(), cell));
    // SAFETY: the caller vouches for the room.
    unsafe { write_path(map.grid().size(), or_code(map.path(from, to)), cells, capacity) }
}
