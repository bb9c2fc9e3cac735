//! The arguments and codes that all kinds of map share.

use gridbench_map::{Grid, Size};

/// `GRIDBENCH_CLOSED`. The index's own two codes become -1 and -2 when read as signed.
pub const CLOSED: i32 = -2;

/// The size and the bytes of a map, unless `bytes` is null or the size is refused.
///
/// # Safety
/// Otherwise, `bytes` must point to `rows * columns` bytes that outlive the slice.
pub unsafe fn map_bytes<'a>(bytes: *const u8, rows: u32, columns: u32) -> Option<(Size, &'a [u8])> {
    let size = Size::new(rows.into(), columns.into()).ok().filter(|_| !bytes.is_null())?;
    // SAFETY: it is not null, and the caller vouches for its length.
    Some((size, unsafe { std::slice::from_raw_parts(bytes, size.cells()) }))
}

/// Whether `cell` is on the map and open.
#[inline]
pub fn is_open(grid: &Grid, cell: u32) -> bool {
    (cell as usize) < grid.size().cells() && grid.bits().get(cell as usize)
}
