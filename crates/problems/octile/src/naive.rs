//! Dijkstra's search from each start, until its goal comes up.
//!
//! This is the definition, so it is the oracle. It costs pairs x cells x log cells.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use gridbench_core::work;
use gridbench_definition::Decimal;

use crate::{Grid, Lengths, OctileRoutes, Pos, SimdLevel, Variant, cost};

pub(super) const VARIANT: Variant =
    Variant::new("naive", "Dijkstra's search for each pair", solve).cost(cost::dijkstra);

/// The length `straight + diagonal * √2`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Steps {
    straight: i32,
    diagonal: i32,
}

impl Steps {
    fn length(self) -> f64 {
        f64::from(self.straight) + f64::from(self.diagonal) * SQRT_2
    }
}

impl Ord for Steps {
    /// `a < b * √2` just when `a * |a| < 2 * b * |b|`, so no root is ever rounded.
    fn cmp(&self, other: &Self) -> Ordering {
        let signed_square = |it: i32| i64::from(it) * i64::from(it.abs());
        signed_square(self.straight - other.straight)
            .cmp(&(2 * signed_square(other.diagonal - self.diagonal)))
    }
}

impl PartialOrd for Steps {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn solve(input: &OctileRoutes, _: SimdLevel) -> Lengths {
    let mut best = vec![None; input.grid().size().cells()];
    let length = |&(start, goal): &(Pos, Pos)| {
        best.fill(None);
        let steps = search(input.grid(), &mut best, start, goal);
        work::report_numbered_cells(|| {
            let cells = input.grid().size().positions().zip(&best);
            // The bits of positive floats are in the order of their values.
            cells.filter_map(|(pos, &steps)| Some((steps?.length().to_bits(), pos)))
        });
        Some(Decimal(steps?.length()))
    };
    input.pairs().iter().map(length).collect()
}

fn search(grid: &Grid, best: &mut [Option<Steps>], start: Pos, goal: Pos) -> Option<Steps> {
    let size = grid.size();
    let mut heap = BinaryHeap::from([(Reverse(Steps::default()), start)]);
    best[size.index(start)] = Some(Steps::default());
    while let Some((Reverse(steps), pos)) = heap.pop() {
        if pos == goal {
            return Some(steps);
        } else if best[size.index(pos)] != Some(steps) {
            continue;
        }
        for row in pos.row.saturating_sub(1)..pos.row + 2 {
            for col in pos.col.saturating_sub(1)..pos.col + 2 {
                let (next, mut through) = (Pos::new(row, col), steps);
                match row != pos.row && col != pos.col {
                    true => through.diagonal += 1,
                    false => through.straight += 1,
                }
                let passed = [next, Pos::new(row, pos.col), Pos::new(pos.row, col)];
                if passed.iter().all(|&cell| grid.is_open(cell))
                    && best[size.index(next)].is_none_or(|known| through < known)
                {
                    best[size.index(next)] = Some(through);
                    heap.push((Reverse(through), next));
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_that_a_double_cannot_tell_apart_are_ordered() {
        // These fractions are in turn just below and just above √2.
        for (straight, diagonal, order) in [
            (318_281_039, 225_058_681, Ordering::Less),
            (131_836_323, 93_222_358, Ordering::Greater),
        ] {
            let (a, b) = (Steps { straight, diagonal: 0 }, Steps { straight: 0, diagonal });
            assert_eq!((a.cmp(&b), b.cmp(&a)), (order, order.reverse()));
        }
    }
}
