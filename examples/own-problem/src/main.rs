//! A problem of your own: Tomato (Baekjoon 7576).
//!
//! The input is `COLUMNS ROWS`, then rows of 1 (ripe), 0 (unripe) and -1 (empty). Each day a ripe
//! tomato ripens its four neighbours. The answer is the days until all are ripe, or -1.
//!
//! ```sh
//! cargo run --release -- check tomato
//! cargo run --release -- gen tomato --family maze --ripe 2 | cargo run --release -- compare tomato
//! cargo run --release -- diff
//! ```

use std::fmt;
use std::process::ExitCode;

use gridbench::{Definition, Draft, MAX_CELLS, ParseError, Reader, RecipeError, Size, Workbench};

const RIPE: i8 = 1;
const UNRIPE: i8 = 0;
const EMPTY: i8 = -1;

gridbench::measure_heap!();

fn main() -> ExitCode {
    let tomato = Definition::new("tomato", read, |tray| tray.size, generate)
        .about("Tomato (Baekjoon 7576)")
        .flag("ripe", "How many cells to make ripe", &["3", "1", "40"])
        .flag("joined", "true joins every tomato to a ripe one", &["true", "false"])
        .variant("naive", naive)
        .variant("frontier", frontier);
    Workbench::new().problem(tomato).run()
}

struct Tray {
    size: Size,
    /// In reading order.
    cells: Vec<i8>,
}

impl Tray {
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let (cols, count) = (self.size.cols() as usize, self.cells.len());
        let left = (!cell.is_multiple_of(cols)).then(|| cell - 1);
        let right = Some(cell + 1).filter(|next| !next.is_multiple_of(cols));
        let below = Some(cell + cols).filter(|&next| next < count);
        [cell.checked_sub(cols), left, right, below].into_iter().flatten()
    }
}

fn read(text: &mut Reader<'_>) -> Result<Tray, ParseError> {
    let cols = text.number("the number of columns", 1..=MAX_CELLS)?;
    let rows = text.number("the number of rows", 1..=MAX_CELLS)?;
    let size = Size::new(rows, cols).map_err(|cause| text.error(cause))?;
    let mut cells = Vec::new();
    for _ in 0..rows {
        text.end_line()?;
        for _ in 0..cols {
            cells.push(text.number("a cell", EMPTY..=RIPE)?);
        }
    }
    Ok(Tray { size, cells })
}

impl fmt::Display for Tray {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{} {}", self.size.cols(), self.size.rows())?;
        for row in self.cells.chunks(self.size.cols() as usize) {
            writeln!(out, "{}", row.iter().map(i8::to_string).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }
}

/// The map's open cells hold tomatoes, and its walls are empty.
fn generate(mut draft: Draft<'_>) -> Result<Tray, RecipeError> {
    let size = draft.map().size();
    let count = draft.flag::<usize>("ripe")?.min(size.cells());
    let ripe: Vec<_> = (0..count).map(|_| draft.pos()).collect();
    if draft.flag("joined")? {
        let tomatoes: Vec<_> = ripe.iter().copied().chain(draft.map().open_cells()).collect();
        draft.join(&tomatoes);
    }
    let mut cells = vec![EMPTY; size.cells()];
    let unripe = draft.map().open_cells().map(|pos| (pos, UNRIPE));
    for (pos, state) in unripe.chain(ripe.into_iter().map(|pos| (pos, RIPE))) {
        cells[(pos.row * size.cols() + pos.col) as usize] = state;
    }
    Ok(Tray { size, cells })
}

/// The reference: looks at every cell on every day, as the statement tells it.
fn naive(tray: &Tray) -> Option<u32> {
    let (mut cells, mut days) = (tray.cells.clone(), 0);
    while cells.contains(&UNRIPE) {
        let touches_ripe = |&cell: &usize| tray.neighbours(cell).any(|next| cells[next] == RIPE);
        let unripe = (0..cells.len()).filter(|&cell| cells[cell] == UNRIPE);
        let ripening: Vec<_> = unripe.filter(touches_ripe).collect();
        if ripening.is_empty() {
            return None;
        }
        ripening.into_iter().for_each(|cell| cells[cell] = RIPE);
        days += 1;
    }
    Some(days)
}

/// Looks only beside the tomatoes that ripened the day before.
fn frontier(tray: &Tray) -> Option<u32> {
    let (mut cells, mut days) = (tray.cells.clone(), 0);
    let mut newest: Vec<_> = (0..cells.len()).filter(|&cell| cells[cell] == RIPE).collect();
    while !newest.is_empty() {
        for cell in std::mem::take(&mut newest) {
            for next in tray.neighbours(cell) {
                if cells[next] == UNRIPE {
                    cells[next] = RIPE;
                    newest.push(next);
                }
            }
        }
        days += u32::from(!newest.is_empty());
    }
    (!cells.contains(&UNRIPE)).then_some(days)
}
