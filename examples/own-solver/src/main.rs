//! A Treasure Island solver of your own, beside the built-in ones.
//!
//! ```sh
//! cargo run --release -- check treasure
//! cargo run --release -- gen treasure | cargo run --release -- compare treasure
//! cargo bench
//! cargo run --release -- diff
//! ```

use std::collections::VecDeque;
use std::process::ExitCode;

use gridbench::{Grid, Pos, Problem, Treasure, Workbench};

gridbench::measure_heap!();

fn main() -> ExitCode {
    Workbench::new().variant("mine", mine).run()
}

/// The largest distance from any land cell.
fn mine(map: &Treasure) -> u32 {
    map.grid().open_cells().map(|source| farthest(map.grid(), source)).max().unwrap_or(0)
}

/// A breadth-first search that marks cells by closing them in a copy of the map.
fn farthest(land: &Grid, source: Pos) -> u32 {
    let (mut unseen, mut queue) = (land.clone(), VecDeque::from([(source, 0)]));
    unseen.set_open(source, false);
    let mut longest = 0;
    while let Some((Pos { row, col }, distance)) = queue.pop_front() {
        longest = distance;
        // A step off the map wraps around, and `is_open` is false there.
        let (above, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (row, col) in [(above, col), (row, left), (row, col + 1), (row + 1, col)] {
            let next = Pos::new(row, col);
            if unseen.is_open(next) {
                unseen.set_open(next, false);
                queue.push_back((next, distance + 1));
            }
        }
    }
    // This is optional. It lets `compare` count the search, and `draw --variants` show it.
    let others = land.open_cells().filter(|&pos| pos != source && !unseen.is_open(pos));
    gridbench::report_search([source].into_iter().chain(others));
    longest
}
