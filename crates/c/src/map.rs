//! `gridbench_map`: a map on which moves go four ways and cost 1.

use std::mem::MaybeUninit;

use gridbench_map::{Map, Pos};

use crate::arguments::{
    CLOSED, is_open, map_bytes, or_code, position, positions, write_nearest, write_path,
};

/// Copies a map, unless its size is refused.
///
/// # Safety
/// Unless `open` is null or the size is refused, `open` must point to `rows * columns` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_map_new(
    open: *const u8,
    rows: u32,
    columns: u32,
) -> Option<Box<Map>> {
    // SAFETY: the caller vouches for the length, and the slice ends with this call.
    let (size, cells) = unsafe { map_bytes(open, rows, columns) }?;
    Map::from_bytes(size, cells).ok().map(Box::new)
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_map_free(map: Option<Box<Map>>) {
    drop(map);
}

/// Builds the index, and lets paths use it.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_map_prepare(map: Option<&Map>) {
    map.map(Map::prepare);
}

/// Returns 1 if the map has an index now, and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_map_has_index(map: Option<&Map>) -> u8 {
    map.is_some_and(Map::has_index).into()
}

/// Changes a cell, if it is on the map.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_map_set_open(map: Option<&mut Map>, cell: u32, is_open: u8) {
    if let Some(map) = map.filter(|map| (cell as usize) < map.grid().size().cells()) {
        map.set_open(position(map.grid().size(), cell), is_open != 0);
    }
}

/// Returns the memory that a map holds.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_map_bytes(map: Option<&Map>) -> usize {
    map.map_or(0, Map::bytes)
}

/// Returns the steps between two cells, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_distance(map: Option<&Map>, from: u32, to: u32) -> i32 {
    match map {
        Some(map) if is_open(map.grid(), from) && is_open(map.grid(), to) => {
            map.unchecked_distance(from, to) as i32
        }
        _ => CLOSED,
    }
}

/// Writes the same for a cell and its four neighbours.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_around(
    map: Option<&Map>,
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

/// Writes the steps or the code of each pair.
///
/// # Safety
/// Unless they are null, `from` and `to` must hold `count` cells, and `steps` must have room for as many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_distances(
    map: Option<&Map>,
    from: *const u32,
    to: *const u32,
    count: usize,
    steps: *mut i32,
) {
    for at in 0..if steps.is_null() { 0 } else { count } {
        // SAFETY: none is null, `at` is below the count, and no slice is held, so the arrays may overlap.
        unsafe {
            let cell =
                |cells: *const u32| if cells.is_null() { u32::MAX } else { cells.add(at).read() };
            steps.add(at).write(gridbench_distance(map, cell(from), cell(to)));
        }
    }
}

/// Writes a shortest path, and returns its number of cells or a code.
///
/// # Safety
/// Unless `cells` is null, it must have room for `capacity` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_path(
    map: Option<&Map>,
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

/// Writes the steps to each cell from the nearest source, and returns 0 or a code.
///
/// # Safety
/// Unless they are null, `sources` must hold `count` cells, and `field` must have room for a number for
/// each cell of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_field(
    map: Option<&Map>,
    sources: *const u32,
    count: usize,
    field: *mut i32,
) -> i32 {
    let (Some(map), false) = (map, field.is_null()) else { return CLOSED };
    // SAFETY: the caller vouches for the length.
    let Some(sources) = (unsafe { positions(map.grid().size(), sources, count) }) else {
        return CLOSED;
    };
    let Ok(steps) = map.field(&sources) else { return CLOSED };
    // SAFETY: it is not null, and the caller vouches for the room. "No way" is -1 as an `i32`.
    unsafe { field.copy_from(steps.as_slice().as_ptr().cast(), steps.as_slice().len()) };
    0
}

/// Returns the index of the nearest target, or a code.
///
/// # Safety
/// Unless `targets` is null, it must hold `count` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_nearest(
    map: Option<&Map>,
    from: u32,
    targets: *const u32,
    count: usize,
    steps: Option<&mut MaybeUninit<i32>>,
) -> i64 {
    let Some(map) = map else { return CLOSED.into() };
    // SAFETY: the caller vouches for the length.
    let Some(targets) = (unsafe { positions(map.grid().size(), targets, count) }) else {
        return CLOSED.into();
    };
    write_nearest(or_code(map.nearest(position(map.grid().size(), from), &targets)), steps)
}

/// A wall has no distance, but its neighbours may.
#[cold]
fn around_a_wall(map: &Map, cell: u32, goal: u32) -> [i32; 5] {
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
