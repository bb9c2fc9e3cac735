//! The map that searches read, and the scan that finds the edges of a cell.

use std::mem::replace;

use gridbench_grid::simd::SimdLevel;
use gridbench_grid::{Grid, Pos, with_bit_instructions};

use super::area::{Area, Edits};
use super::edges::{Edge, Edges, Found};
use super::lines::{Cursor, Lines};
use super::quadrants::Quadrants;

/// A long diagonal is scanned in *stages*, which end on every row that is a multiple of this. The end of
/// a stage waits in A*'s queue as a corner does. So on open ground, a diagonal that leads away from the
/// goal is soon abandoned, and one that leads toward it may have been scanned by an earlier search.
const STAGE_ROWS: i32 = 32;

/// A map's cells in the form that eight-way searches read. An edit takes constant time.
#[derive(Clone)]
pub struct Walls {
    pub(super) level: SimdLevel,
    pub(super) rows: Lines,
    columns: Lines,
    pub(super) edits: Edits,
}

/// One scan from one cell.
struct Scan<'a> {
    origin: Pos,
    /// The scan need not find corners outside this area.
    window: Area,
    /// Whether it has scanned left and right, and up and down. Two quadrants share each of those.
    has_scanned: [[bool; 2]; 2],
    found: Found<'a>,
    /// The cells whose walls and corners have decided the result.
    seen: Area,
}

impl Walls {
    /// Copies the cells of `grid`.
    pub fn new(grid: &Grid, level: SimdLevel) -> Self {
        let [rows, columns] = Lines::both(grid, level);
        Self { level, rows, columns, edits: Edits::default() }
    }

    /// Opens or closes a cell of the map.
    #[inline]
    pub fn set_open(&mut self, pos: Pos, is_open: bool) {
        self.rows.set_open(pos.row, pos.col, is_open);
        self.columns.set_open(pos.col, pos.row, is_open);
        self.edits.record(pos);
    }

    /// Returns about how many corners there are. A cell counts once for each wall that it is a corner
    /// of. This reads the whole map.
    pub fn count_corners(&self) -> u64 {
        with_bit_instructions!(self.level, self.rows.count_corners())
    }

    /// Returns the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.rows.bytes() + self.columns.bytes() + self.edits.bytes()
    }

    /// Returns whether the path is free that goes diagonally from one open cell, and then straight to
    /// another.
    #[inline(always)]
    pub(super) fn is_direct(&self, from: Pos, to: Pos) -> bool {
        match from.col < to.col {
            true => self.is_direct_going::<true>(from, to),
            false => self.is_direct_going::<false>(from, to),
        }
    }

    #[inline(always)]
    fn is_direct_going<const RIGHT: bool>(&self, from: Pos, to: Pos) -> bool {
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let start = self.rows.cell(from.row, from.col);
        let mut cursor = Cursor::<RIGHT>::new(&self.rows, start, from.row < to.row);
        for _ in 0..rows.min(cols) {
            if !cursor.can_step() {
                return false;
            }
            cursor.step();
        }
        let straight = rows.abs_diff(cols);
        if rows <= cols {
            return cursor.clearance(straight) >= straight;
        }
        let top =
            self.columns.cell(to.col, if from.row < to.row { to.row - straight } else { to.row });
        Cursor::<true>::new(&self.columns, top, true).clearance(straight) >= straight
    }

    /// Returns how far straight lines lead from the open cell `pos`, at least as far as `window` goes.
    #[inline(always)]
    pub(super) fn sight(&self, pos: Pos, window: Area) -> Area {
        let (in_row, in_column) =
            (self.rows.cell(pos.row, pos.col), self.columns.cell(pos.col, pos.row));
        let (row, col) = (pos.row as i32, pos.col as i32);
        let up = Cursor::<false>::new(&self.columns, in_column, true)
            .clearance(row.abs_diff(window.top));
        let down = Cursor::<true>::new(&self.columns, in_column, true)
            .clearance(row.abs_diff(window.bottom));
        let left =
            Cursor::<false>::new(&self.rows, in_row, true).clearance(col.abs_diff(window.left));
        let right =
            Cursor::<true>::new(&self.rows, in_row, true).clearance(col.abs_diff(window.right));
        Area {
            top: row - up as i32,
            left: col - left as i32,
            bottom: row + down as i32,
            right: col + right as i32,
        }
    }

    /// Finds the edges from the open cell `origin`, in each of `quadrants`.
    /// Edges that end outside `window` may be left out.
    ///
    /// It also returns an area outside which no change of a wall or a corner can alter those edges.
    #[inline(always)]
    pub(super) fn scan<'a>(
        &self,
        origin: Pos,
        quadrants: Quadrants,
        window: Area,
        buffer: &'a mut Edges,
    ) -> (&'a [Edge], Area) {
        let (has_scanned, seen) = (Default::default(), Area::at(origin));
        let mut scan = Scan { origin, window, has_scanned, found: buffer.begin(), seen };
        if quadrants.overlaps(Quadrants::of(1, 1)) {
            self.scan_quadrant::<true, true>(&mut scan);
        }
        if quadrants.overlaps(Quadrants::of(1, -1)) {
            self.scan_quadrant::<true, false>(&mut scan);
        }
        if quadrants.overlaps(Quadrants::of(-1, -1)) {
            self.scan_quadrant::<false, false>(&mut scan);
        }
        if quadrants.overlaps(Quadrants::of(-1, 1)) {
            self.scan_quadrant::<false, true>(&mut scan);
        }
        (scan.found.finish(), scan.seen)
    }

    /// Walks down one diagonal, and from each of its cells looks along the row and the column.
    #[inline(always)]
    fn scan_quadrant<const DOWN: bool, const RIGHT: bool>(&self, scan: &mut Scan) {
        let (Pos { row, col }, window, found) = (scan.origin, scan.window, &mut scan.found);
        let (down, right) = (if DOWN { 1 } else { -1 }, if RIGHT { 1 } else { -1 });
        let most_rows = (row as i32).abs_diff(if DOWN { window.bottom } else { window.top });
        let most_cols = (col as i32).abs_diff(if RIGHT { window.right } else { window.left });
        let mut in_row = Cursor::<RIGHT>::new(&self.rows, self.rows.cell(row, col), DOWN);
        let mut in_column = Cursor::<DOWN>::new(&self.columns, self.columns.cell(col, row), RIGHT);

        let [along_row, along_column] = &mut scan.has_scanned;
        let mut wants_row = !replace(&mut along_row[usize::from(RIGHT)], true);
        let mut wants_column = !replace(&mut along_column[usize::from(DOWN)], true);
        let (mut widest, mut tallest) = (1, 1);
        for steps in 0..most_rows.min(most_cols) + 1 {
            if wants_row {
                let stop = in_row.jump(most_cols - steps);
                found.add_if(
                    stop.is_corner,
                    down * steps as i32,
                    right * (steps + stop.steps) as i32,
                );
                widest = widest.max(steps + stop.steps);
            }
            if wants_column {
                let stop = in_column.jump(most_rows - steps);
                found.add_if(
                    stop.is_corner,
                    down * (steps + stop.steps) as i32,
                    right * steps as i32,
                );
                tallest = tallest.max(steps + stop.steps);
            }
            if !in_row.can_step() {
                break;
            }
            in_row.step();
            in_column.step();
            let taken = steps as i32 + 1;
            if taken >= STAGE_ROWS / 2 && (row as i32 + down * taken) % STAGE_ROWS == 0 {
                found.add_if(true, down * taken, right * taken);
                break;
            }
            (wants_row, wants_column) = (true, true);
        }
        let farthest = Pos::new(
            row.wrapping_add_signed(down * tallest as i32),
            col.wrapping_add_signed(right * widest as i32),
        );
        scan.seen = scan.seen.joined(Area::at(farthest));
    }
}
