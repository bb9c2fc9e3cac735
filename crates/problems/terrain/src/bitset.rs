//! The searches of `buckets`, where a bucket holds words of cells.
//!
//! The cells that have one total form a bit set, and a shift moves a word of them a step. Each cost has
//! a bit set too, which divides the cells that are entered among the later buckets.
//!
//! A word costs several times what a cell does. So it gains only where many cells of a row share a
//! total, and loses on rough ground and in corridors.

use std::mem::take;

use bitvec::vec::BitVec;
use gridbench_core::work;

use crate::{Journeys, Moves, Pos, SimdLevel, Totals, Variant};

pub(super) const VARIANT: Variant =
    Variant::new("bitset", "the same buckets, holding words of a bit set", solve)
        .cost(|input| 2 * super::buckets::cost(input));

type Cells = BitVec<u64>;

fn solve(input: &Journeys, _: SimdLevel) -> Totals {
    let (terrain, size) = (input.terrain(), input.terrain().size());
    // A row starts on a word and ends with a wall, and rows of walls lie above and below.
    let stride = size.cols() as usize / 64 + 1;
    let bit = |pos: Pos| ((pos.row as usize + 1) * stride + 1) * 64 + pos.col as usize;
    let none = Cells::repeat(false, ((size.rows() as usize + 2) * stride + 2) * 64);
    let mut map = Map {
        moves: terrain.moves(),
        stride,
        open: none.clone(),
        by_cost: vec![Cells::new(); 256],
        costs: vec![0; none.len()],
    };
    for (pos, &cost) in size.positions().zip(terrain.costs()).filter(|&(_, &cost)| cost != 0) {
        let same = &mut map.by_cost[usize::from(cost)];
        if same.is_empty() {
            same.clone_from(&none);
        }
        same.set(bit(pos), true);
        map.open.set(bit(pos), true);
        map.costs[bit(pos)] = cost;
    }
    let mut ring = vec![Vec::new(); (input.dearest_step() as usize + 1).next_power_of_two()];
    input.pairs().iter().map(|&(start, goal)| map.total(bit(start), bit(goal), &mut ring)).collect()
}

struct Map {
    moves: Moves,
    /// The words in a row.
    stride: usize,
    open: Cells,
    /// The cells of each cost. A cost that no cell has gets no words.
    by_cost: Vec<Cells>,
    /// The cost at each bit.
    costs: Vec<u8>,
}

impl Map {
    /// `ring` has a bucket for each total within a step. It holds places of words, each with its cells.
    fn total(&self, start: usize, goal: usize, ring: &mut [Vec<(usize, u64)>]) -> Option<u32> {
        let (mut unsettled, mut frontier) =
            (self.open.clone(), Cells::repeat(false, self.open.len()));
        let (mut words, mut waiting, mask) = (Vec::new(), 1, ring.len() - 1);
        ring.iter_mut().for_each(Vec::clear);
        ring[0].push((start / 64, 1 << (start % 64)));
        for total in 0.. {
            // Join the parts of each word that have this total.
            waiting -= ring[total & mask].len();
            for (word, cells) in ring[total & mask].drain(..) {
                let unsettled = &mut unsettled.as_raw_mut_slice()[word];
                let (new, joined) = (cells & *unsettled, &mut frontier.as_raw_mut_slice()[word]);
                words.extend((*joined == 0 && new != 0).then_some(word));
                (*joined, *unsettled) = (*joined | new, *unsettled & !new);
            }
            if !words.is_empty() && !unsettled[goal] {
                self.report(start, &unsettled);
                return Some(total as u32);
            }
            for word in words.drain(..) {
                let cells = take(&mut frontier.as_raw_mut_slice()[word]);
                self.for_each_step(word, cells, |word, entered, factor| {
                    let mut left = entered & unsettled.as_raw_slice()[word];
                    while left != 0 {
                        let cost =
                            usize::from(self.costs[word * 64 + left.trailing_zeros() as usize]);
                        let same = left & self.by_cost[cost].as_raw_slice()[word];
                        ring[(total + cost * factor as usize) & mask].push((word, same));
                        (left, waiting) = (left ^ same, waiting + 1);
                    }
                });
            }
            if waiting == 0 {
                break;
            }
        }
        self.report(start, &unsettled);
        None
    }

    /// Reports the settled cells. Their totals are not kept, so the nearer ones are taken to come first.
    #[inline]
    fn report(&self, start: usize, unsettled: &Cells) {
        let width = 64 * self.stride;
        let pos = move |bit: usize| {
            Pos::new(((bit - 64) / width - 1) as u32, ((bit - 64) % width) as u32)
        };
        work::report_numbered_cells(|| {
            let settled = self.open.iter_ones().filter(|&bit| !unsettled[bit]).map(pos);
            settled.map(move |cell| (cell.manhattan(pos(start)).into(), cell))
        });
    }

    /// Calls `enter` with each word that `cells` of `word` step into, the cells entered, and the factor.
    #[inline(always)]
    fn for_each_step(&self, word: usize, cells: u64, mut enter: impl FnMut(usize, u64, u32)) {
        // The cells left and right of some, in the word before, their own, and the word after.
        let beside = |cells: u64| [cells << 63, cells << 1 | cells >> 1, cells >> 63];
        let (straight, open) = (self.moves.straight(), self.open.as_raw_slice());
        for (at, entered) in beside(cells).into_iter().enumerate().filter(|&(_, it)| it != 0) {
            enter(word + at - 1, entered, straight);
        }
        for next in [word - self.stride, word + self.stride] {
            enter(next, cells, straight);
            let Some(diagonal) = self.moves.diagonal() else { continue };
            let passable =
                |word: usize| if self.moves.cuts_corners() { u64::MAX } else { open[word] };
            let parts = beside(cells & passable(next)).into_iter().enumerate();
            for (at, entered) in parts.filter(|&(_, it)| it != 0) {
                enter(next + at - 1, entered & passable(word + at - 1), diagonal);
            }
        }
    }
}
