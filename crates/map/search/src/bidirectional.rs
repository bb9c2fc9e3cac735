//! Floods from both ends of a path, which cover two small discs in place of one large one.
//!
//! For a distance it is enough to know when the two floods meet. For a path, each flood also leaves
//! a `Trail`, along which the path is traced from the meeting cell back to that flood's source.

use gridbench_grid::simd::Simd;
use gridbench_grid::{Grid, Pos, vectorized, work};

use crate::OverBudget;
use crate::flood::{Balls, Block, Flood, LEAP, Visitor};
use crate::trail::{Trail, trace_back};

/// A reusable search between two cells of one map, at any SIMD level. `T` is its kind of answer.
pub trait Bidirectional<T>: Send {
    /// Searches between two open cells that are more than 2 steps apart. Returns the answer, or
    /// `None` if there is no way, and the number of block visits made. It gives up once it has made
    /// more than `most_visits`.
    fn search(
        &mut self,
        grid: &Grid,
        ends: [Pos; 2],
        most_visits: u64,
    ) -> (Result<Option<T>, OverBudget>, u64);

    /// Records that the map's cell at `pos` has changed.
    fn forget(&mut self, pos: Pos);

    /// Returns the memory that the search holds.
    fn bytes(&self) -> usize;
}

/// Returns a search over `grid` that finds the number of steps.
#[inline(always)]
pub fn for_distances<S: Simd + 'static>(simd: S, grid: &Grid) -> Box<dyn Bidirectional<u32>> {
    Box::new([Flood::<S, ()>::new(simd, grid), Flood::new(simd, grid)])
}

/// Returns a search over `grid` that finds a path, including both its ends. The path depends only
/// on the map's cells, and not on the SIMD level or on earlier searches.
#[inline(always)]
pub fn for_paths<S: Simd + 'static>(simd: S, grid: &Grid) -> Box<dyn Bidirectional<Vec<Pos>>> {
    Box::new([Flood::<S, Trail<S>>::new(simd, grid), Flood::new(simd, grid)])
}

/// What each block keeps of a search, and how the answer is made from that.
pub trait Record<S: Simd>: Send + Sized {
    /// The kind of answer.
    type Answer;

    /// Returns the record of a block that no search has visited.
    fn new(simd: S) -> Self;
    /// Records the balls of one visit.
    fn record(&mut self, balls: &Balls<S>);
    /// Returns the answer, after the floods from the two `ends` have met.
    fn answer(
        floods: &[Flood<S, Self>; 2],
        grid: &Grid,
        ends: [Pos; 2],
        met: Meeting,
    ) -> Self::Answer;
}

/// A cell on a shortest path, and its steps from each end.
pub struct Meeting {
    cell: Pos,
    steps: [u32; 2],
}

impl<S: Simd> Record<S> for () {
    type Answer = u32;

    #[inline(always)]
    fn new(_: S) {}

    #[inline(always)]
    fn record(&mut self, _: &Balls<S>) {}

    fn answer(_: &[Flood<S, ()>; 2], _: &Grid, _: [Pos; 2], met: Meeting) -> u32 {
        met.steps[0] + met.steps[1]
    }
}

impl<S: Simd> Record<S> for Trail<S> {
    type Answer = Vec<Pos>;

    #[inline(always)]
    fn new(simd: S) -> Self {
        Trail::empty(simd)
    }

    #[inline(always)]
    fn record(&mut self, balls: &Balls<S>) {
        self.extend(balls);
    }

    fn answer(floods: &[Flood<S, Self>; 2], grid: &Grid, ends: [Pos; 2], met: Meeting) -> Vec<Pos> {
        let mut path = Vec::with_capacity((met.steps[0] + met.steps[1]) as usize + 1);
        path.push(met.cell);
        trace_back(&floods[0], grid, ends[0], met.steps[0], &mut path);
        path.reverse();
        trace_back(&floods[1], grid, ends[1], met.steps[1], &mut path);
        path
    }
}

impl<S: Simd, R: Record<S>> Bidirectional<R::Answer> for [Flood<S, R>; 2] {
    fn search(
        &mut self,
        grid: &Grid,
        ends: [Pos; 2],
        most_visits: u64,
    ) -> (Result<Option<R::Answer>, OverBudget>, u64) {
        let met = vectorized!(self[0].simd, meet(self, grid, ends, most_visits));
        self.iter().zip(ends).for_each(|(flood, end)| work::report_ball(end, flood.level));
        let answer = met.map(|met| met.map(|met| R::answer(self, grid, ends, met)));
        (answer, self[0].visits + self[1].visits)
    }

    fn forget(&mut self, pos: Pos) {
        self.iter_mut().for_each(|flood| flood.forget(pos));
    }

    fn bytes(&self) -> usize {
        self.iter().map(Flood::bytes).sum()
    }
}

/// Floods from both `ends` until the two floods meet, or one of them has filled its island.
#[inline(always)]
fn meet<S: Simd, R: Record<S>>(
    floods: &mut [Flood<S, R>; 2],
    grid: &Grid,
    ends: [Pos; 2],
    most_visits: u64,
) -> Result<Option<Meeting>, OverBudget> {
    for (flood, source) in floods.iter_mut().zip(ends) {
        flood.start(grid, source);
    }
    // The flood whose last leap took fewer visits moves next. On a tie they take turns.
    let (mut side, mut last_visits) = (0, [0; 2]);
    while floods[0].listed() > 0 && floods[1].listed() > 0 {
        side ^= usize::from(last_visits[side ^ 1] <= last_visits[side]);
        let [first, second] = floods.each_mut();
        let (moving, still) = if side == 0 { (first, &*second) } else { (second, &*first) };
        let may_meet = moving.level + LEAP + still.level >= ends[0].manhattan(ends[1]);
        let (mut lookout, visits) =
            (Lookout { other: still, may_meet, first: None }, moving.visits);
        moving.leap(grid, &mut lookout);
        moving.publish();
        last_visits[side] = moving.visits - visits;
        if let Some((level, cell)) = lookout.first {
            // The first shared cell is on the rim of the ball that stood still. If it were inside
            // that ball, the floods would have met sooner.
            let mut steps = [still.level; 2];
            steps[side] = level;
            return Ok(Some(Meeting { cell, steps }));
        } else if moving.visits + still.visits > most_visits {
            return Err(OverBudget);
        }
    }
    Ok(None)
}

/// Finds the first level at which a flood meets the ball of the other, and a cell where it does.
struct Lookout<'a, S: Simd, R> {
    other: &'a Flood<S, R>,
    /// Whether the floods can have met by the end of this leap. They cannot while their radii add up
    /// to less than the Manhattan distance between their sources.
    may_meet: bool,
    first: Option<(u32, Pos)>,
}

impl<S: Simd, R: Record<S>> Visitor<S> for Lookout<'_, S, R> {
    type Data = R;

    #[inline(always)]
    fn load(&mut self, _: Pos) -> R {
        R::new(self.other.simd)
    }

    #[inline(always)]
    fn see(&mut self, block: &mut Block<S, R>, level: u32, balls: &Balls<S>) {
        block.data.record(balls);
        if !self.may_meet {
            return;
        }
        let other = *self.other.ball(block.index);
        let (mut steps, mut shared) = (LEAP, balls[8] & other);
        if shared.is_empty() {
            return;
        }
        // A stored ball has only black cells, so only the even levels of a leap can meet it.
        for earlier in [6, 4, 2] {
            if !(balls[earlier] & other).is_empty() {
                (steps, shared) = (earlier as u32, balls[earlier] & other);
            }
        }
        let met =
            shared.first().map(|bit| (level + steps, block.pos(Pos::new(2 * bit.row, bit.col))));
        self.first = self.first.into_iter().chain(met).min();
    }
}
