//! `gridbench_terrain`: a map on which each cell has a cost.

use std::mem::MaybeUninit;

use gridbench_map::{Moves, Pos, Terrain, TerrainField, TerrainToward};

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

/// Returns the memory that a terrain holds.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_bytes(terrain: Option<&Terrain>) -> usize {
    terrain.map_or(0, Terrain::bytes)
}

/// Changes a cell, if it is on the map.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_set_cost(terrain: Option<&mut Terrain>, cell: u32, cost: u8) {
    if let Some(terrain) = terrain.filter(|terrain| (cell as usize) < terrain.size().cells()) {
        terrain.set_cost(position(terrain.size(), cell), cost);
    }
}

/// Returns the least total cost, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_distance(terrain: Option<&Terrain>, from: u32, to: u32) -> i32 {
    let Some(terrain) = terrain else { return CLOSED };
    let [from, to] = [from, to].map(|cell| position(terrain.size(), cell));
    or_code(terrain.distance(from, to)).map_or_else(|code| code, |total| total as i32)
}

/// Writes the least total cost, or a code, for each pair.
///
/// # Safety
/// Unless they are null, all three arrays must have `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_distances(
    terrain: Option<&Terrain>,
    from: *const u32,
    to: *const u32,
    count: usize,
    totals: *mut i32,
) {
    for pair in 0..if totals.is_null() { 0 } else { count } {
        // SAFETY: no null pointer is followed, and the caller vouches for the lengths.
        unsafe {
            let total = match from.is_null() || to.is_null() {
                true => CLOSED,
                false => gridbench_terrain_distance(terrain, *from.add(pair), *to.add(pair)),
            };
            totals.add(pair).write(total);
        }
    }
}

/// Writes a cheapest path, and returns its number of cells or a code.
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

/// Writes a cheapest path to the reachable cell that is closest to `to`.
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

/// Writes the total of each cell, and returns 0 or a code.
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
    let (Some(terrain), false) = (terrain, field.is_null()) else { return CLOSED };
    // SAFETY: the caller vouches for the lengths.
    let Some(sources) = (unsafe { cells_with_starts(terrain, sources, starts, count) }) else {
        return CLOSED;
    };
    match or_code(terrain.field_from(&sources, limit.try_into().ok()).map(Some)) {
        // SAFETY: the caller vouches for the room.
        Ok(totals) => unsafe { write_field(terrain, &totals, field) },
        Err(code) => code,
    }
}

/// Returns each of `cells` with its starting total, unless `cells` is null.
///
/// # Safety
/// Unless they are null, `cells` and `starts` must hold `count` items.
unsafe fn cells_with_starts(
    terrain: &Terrain,
    cells: *const u32,
    starts: *const u32,
    count: usize,
) -> Option<Vec<(Pos, u32)>> {
    // SAFETY: the caller vouches for the lengths, and the slices end with this call.
    let (cells, starts) = unsafe { (array(cells, count)?, array(starts, count)) };
    let start = |index: usize| starts.map_or(0, |starts| starts[index]);
    Some((0..count).map(|index| (position(terrain.size(), cells[index]), start(index))).collect())
}

/// Writes `totals` to `field`, and returns 0 or a code.
///
/// # Safety
/// Unless it is null, `field` must have room for a total for each cell.
unsafe fn write_field(terrain: &Terrain, totals: &TerrainField, field: *mut i32) -> i32 {
    if field.is_null() {
        return CLOSED;
    }
    // SAFETY: it is not null, and the caller vouches for the room. Zeroing makes it a valid slice.
    unsafe {
        field.write_bytes(0, terrain.size().cells());
        totals.write_to(std::slice::from_raw_parts_mut(field.cast(), terrain.size().cells()));
    }
    0
}

/// Writes the path down a field, and returns its number of cells or a code.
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

/// Returns the index of the nearest target, or a code.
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

/// Searches for the cheapest ways to some goals, unless an argument is refused.
///
/// # Safety
/// Unless they are null, `goals` and `starts` must hold `count` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_toward_new(
    terrain: Option<&Terrain>,
    goals: *const u32,
    starts: *const u32,
    count: usize,
    limit: i32,
) -> Option<Box<TerrainToward>> {
    // SAFETY: the caller vouches for the lengths.
    let goals = unsafe { cells_with_starts(terrain?, goals, starts, count) }?;
    terrain?.toward_from(&goals, limit.try_into().ok()).ok().map(Box::new)
}

/// Frees the ways to some goals.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_toward_free(toward: Option<Box<TerrainToward>>) {
    drop(toward);
}

/// Returns what a walker from `cell` pays, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_toward_distance(
    toward: Option<&TerrainToward>,
    cell: u32,
) -> i32 {
    let Some(toward) = toward else { return CLOSED };
    let total = toward.distance(position(toward.terrain().size(), cell));
    or_code(total).map_or_else(|code| code, |total| total as i32)
}

/// Returns the cell to step to, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_terrain_toward_next_step(
    toward: Option<&TerrainToward>,
    cell: u32,
) -> i32 {
    let Some(toward) = toward else { return CLOSED };
    let size = toward.terrain().size();
    or_code(toward.next_step(position(size, cell)))
        .map_or_else(|code| code, |next| size.index(next) as i32)
}

/// Writes the distance of each cell, and returns 0 or a code.
///
/// # Safety
/// Unless it is null, `field` must have room for a total for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gridbench_terrain_toward_field(
    toward: Option<&TerrainToward>,
    field: *mut i32,
) -> i32 {
    // SAFETY: the caller vouches for the room.
    toward.map_or(CLOSED, |toward| unsafe { write_field(toward.terrain(), toward.field(), field) })
}
