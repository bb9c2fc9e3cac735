//! `gridbench_terrain`: a map on which each cell has a cost.

use std::mem::MaybeUninit;

use gridbench_map::{Moves, Pos, Terrain};

use crate::arguments::{
    CLOSED, NO_WAY, array, map_bytes, or_code, position, positions, write_nearest, write_path,
};

/// Copies the costs, unless the size or a factor is refused.
///
/// # Safety
/// Unless `costs` is null or the size is refused, `costs` must point to `rows * columns` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_new(
    costs: *const u8,
    rows: u32,
    columns: u32,
    straight: u32,
    diagonal: u32,
    cut_corners: u8,
) -> Option<Box<Terrain>> {
    // SAFETY: the caller vouches for the length, and the slice ends with this call.
    let (size, costs) = unsafe { map_bytes(costs, rows, columns) }?;
    let moves = Moves::new(straight, (diagonal != 0).then_some(diagonal), cut_corners != 0).ok()?;
    Terrain::from_bytes(size, costs, moves).ok().map(Box::new)
}

/// Frees a terrain.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_free(terrain: Option<Box<Terrain>>) {
    drop(terrain);
}

/// The memory that a terrain holds.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_bytes(terrain: Option<&Terrain>) -> usize {
    terrain.map_or(0, |terrain| size_of_val(terrain) + terrain.costs().len())
}

/// Changes a cell, if it is on the map.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_set_cost(terrain: Option<&mut Terrain>, cell: u32, cost: u8) {
    if let Some(terrain) = terrain.filter(|it| (cell as usize) < it.size().cells()) {
        terrain.set_cost(position(terrain.size(), cell), cost);
    }
}

/// The least total cost, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_distance(terrain: Option<&Terrain>, from: u32, to: u32) -> i32 {
    let Some(terrain) = terrain else { return CLOSED };
    let [from, to] = [from, to].map(|cell| position(terrain.size(), cell));
    or_code(terrain.distance(from, to)).map_or_else(|code| code, |total| total as i32)
}

/// Writes a cheapest path, and gives its number of cells or a code.
///
/// # Safety
/// Unless `cells` is null, it must have room for `capacity` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_path(
    terrain: Option<&Terrain>,
    from: u32,
    to: u32,
    cells: *mut u32,
    capacity: usize,
) -> i64 {
    let Some(terrain) = terrain else { return CLOSED.into() };
    let [from, to] = [from, to].map(|cell| position(terrain.size(), cell));
    // SAFETY: the caller vouches for the room.
    unsafe { write_path(terrain.size(), or_code(terrain.path(from, to)), cells, capacity) }
}

/// The same, to the reachable cell that is closest to `to`.
///
/// # Safety
/// Unless `cells` is null, it must have room for `capacity` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_path_to_closest(
    terrain: Option<&Terrain>,
    from: u32,
    to: u32,
    cells: *mut u32,
    capacity: usize,
) -> i64 {
    let Some(terrain) = terrain else { return CLOSED.into() };
    let [from, to] = [from, to].map(|cell| position(terrain.size(), cell));
    let path = or_code(terrain.path_to_closest(from, to).map(Some));
    // SAFETY: the caller vouches for the room.
    unsafe { write_path(terrain.size(), path, cells, capacity) }
}

/// Writes the total of each cell, and gives 0 or a code.
///
/// # Safety
/// Unless they are null, `sources` and `starts` must hold `count` items, and `field` must have room
/// for a total for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_field(
    terrain: Option<&Terrain>,
    sources: *const u32,
    starts: *const u32,
    count: usize,
    limit: i32,
    field: *mut i32,
) -> i32 {
    // SAFETY: the caller vouches for the lengths, and the slices end before `field` is written.
    let (sources, starts) = unsafe { (array(sources, count), array(starts, count)) };
    let (Some(terrain), Some(sources), false) = (terrain, sources, field.is_null()) else {
        return CLOSED;
    };
    let source = |(at, &cell)| (position(terrain.size(), cell), starts.map_or(0, |it| it[at]));
    let sources: Vec<(Pos, u32)> = sources.iter().enumerate().map(source).collect();
    match or_code(terrain.field_from(&sources, limit.try_into().ok()).map(Some)) {
        // SAFETY: it is not null, and the caller vouches for the room. Zeroing makes it a valid slice.
        Ok(totals) => unsafe {
            field.write_bytes(0, terrain.size().cells());
            totals.write_to(std::slice::from_raw_parts_mut(field.cast(), terrain.size().cells()));
            0
        },
        Err(code) => code,
    }
}

/// Writes the path down a field, and gives its number of cells or a code.
///
/// # Safety
/// Unless they are null, `field` must hold a total for each cell, and `cells` must have room for
/// `capacity` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_descend(
    terrain: Option<&Terrain>,
    field: *const i32,
    from: u32,
    cells: *mut u32,
    capacity: usize,
) -> i64 {
    let Some(terrain) = terrain else { return CLOSED.into() };
    let (size, from) = (terrain.size(), position(terrain.size(), from));
    // SAFETY: the caller vouches for the length, and the slice ends before `cells` is written.
    let field = unsafe { array(field, size.cells()) }.filter(|_| terrain.cost(from) != 0);
    let path = field.ok_or(CLOSED).and_then(|field| {
        terrain.descend_totals(|pos| field[size.index(pos)].try_into().ok(), from).ok_or(NO_WAY)
    });
    // SAFETY: the caller vouches for the room.
    unsafe { write_path(size, path, cells, capacity) }
}

/// The index of the nearest target, or a code.
///
/// # Safety
/// Unless `targets` is null, it must hold `count` cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_nearest(
    terrain: Option<&Terrain>,
    from: u32,
    targets: *const u32,
    count: usize,
    total: Option<&mut MaybeUninit<i32>>,
) -> i64 {
    let Some(terrain) = terrain else { return CLOSED.into() };
    // SAFETY: the caller vouches for the length.
    let Some(targets) = (unsafe { positions(terrain.size(), targets, count) }) else {
        return CLOSED.into();
    };
    write_nearest(or_code(terrain.nearest(position(terrain.size(), from), &targets)), total)
}
