//! The arguments and codes that all kinds of map share.

use std::mem::MaybeUninit;

use gridbench_map::{Grid, InvalidInput, Pos, Size};

/// `GRIDBENCH_NO_WAY`.
pub const NO_WAY: i32 = -1;
/// `GRIDBENCH_CLOSED`. The index's own two codes become -1 and -2 when read as signed.
pub const CLOSED: i32 = -2;
/// `GRIDBENCH_TOO_FAR`.
const TOO_FAR: i32 = -3;

/// An answer of the library, or the code that stands in its place.
pub fn or_code<T>(answer: Result<Option<T>, InvalidInput>) -> Result<T, i32> {
    answer.map_err(|error| if error.position().is_some() { CLOSED } else { TOO_FAR })?.ok_or(NO_WAY)
}

/// The size and the bytes of a map, unless `bytes` is null or the size is refused.
///
/// # Safety
/// Otherwise, `bytes` must point to `rows * columns` bytes that outlive the slice.
pub unsafe fn map_bytes<'a>(bytes: *const u8, rows: u32, columns: u32) -> Option<(Size, &'a [u8])> {
    let size = Size::new(rows.into(), columns.into()).ok()?;
    // SAFETY: the caller vouches for the length.
    Some((size, unsafe { array(bytes, size.cells()) }?))
}

/// The array at `items`, unless that is null. An empty array may be null.
///
/// # Safety
/// Otherwise, `items` must point to `count` items that outlive the slice.
pub unsafe fn array<'a, T>(items: *const T, count: usize) -> Option<&'a [T]> {
    match count {
        0 => Some(&[]),
        // SAFETY: it is not null, and the caller vouches for its length.
        _ => (!items.is_null()).then(|| unsafe { std::slice::from_raw_parts(items, count) }),
    }
}

/// The positions of the array at `cells`, unless that is null.
///
/// # Safety
/// Otherwise, `cells` must point to `count` cells.
pub unsafe fn positions(size: Size, cells: *const u32, count: usize) -> Option<Vec<Pos>> {
    // SAFETY: the caller vouches for the length, and the slice ends with this call.
    Some(unsafe { array(cells, count) }?.iter().map(|&cell| position(size, cell)).collect())
}

/// Writes the distance of the nearest target, and gives its index or the code that stands in its place.
pub fn write_nearest(
    nearest: Result<(usize, u32), i32>,
    out: Option<&mut MaybeUninit<i32>>,
) -> i64 {
    nearest.map_or_else(i64::from, |(index, distance)| {
        out.map(|out| out.write(distance as i32));
        index as i64
    })
}

/// Writes at most `capacity` cells of a path, as `snprintf` would. Returns the number of cells in the
/// whole path, or an error code. `cells` may be null only if `capacity` is 0.
///
/// # Safety
/// Unless `cells` is null, it must have room for `capacity` cells.
pub unsafe fn write_path(
    size: Size,
    path: Result<Vec<Pos>, i32>,
    cells: *mut u32,
    capacity: usize,
) -> i64 {
    if cells.is_null() && capacity > 0 {
        return CLOSED.into();
    }
    path.map_or_else(i64::from, |path| {
        for (at, &pos) in path.iter().enumerate().take(capacity) {
            // SAFETY: it is not null, and `at` is below the capacity.
            unsafe { cells.add(at).write(size.index(pos) as u32) };
        }
        path.len() as i64
    })
}

/// The position of `cell`, which lies below the map if the cell is past its last.
pub fn position(size: Size, cell: u32) -> Pos {
    size.pos(cell as usize)
}

/// Whether `cell` is on the map and open.
#[inline]
pub fn is_open(grid: &Grid, cell: u32) -> bool {
    (cell as usize) < grid.size().cells() && grid.bits().get(cell as usize)
}
