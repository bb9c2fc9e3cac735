//! The order of pick-up, by queue searches that stop at the first level with a passenger.

use gridbench_search::queue::Queue;

use crate::{Pos, Problem, Taxi};

const NOBODY: u32 = u32::MAX;

pub(super) struct Dispatcher<'a> {
    input: &'a Taxi,
    pub(super) queue: Queue,
    /// For each cell, the passenger who still waits there.
    waiting: Vec<u32>,
    taxi: Pos,
}

impl<'a> Dispatcher<'a> {
    pub(super) fn new(input: &'a Taxi) -> Self {
        let queue = Queue::new(input.grid());
        let mut waiting = vec![NOBODY; queue.cell_limit()];
        for (passenger, index) in input.passengers().iter().zip(0..) {
            waiting[queue.cell(passenger.start) as usize] = index;
        }
        Self { input, queue, waiting, taxi: input.position() }
    }

    /// Takes the nearest passenger to their destination. Returns their index and the length of the
    /// approach, unless nobody is in reach.
    pub(super) fn next_pickup(&mut self) -> Option<(usize, u32)> {
        let is_waiting = |cell: u32| self.waiting[cell as usize] != NOBODY;
        let (start, approach) = self.queue.nearest(self.taxi, is_waiting)?;
        let index = std::mem::replace(&mut self.waiting[start as usize], NOBODY) as usize;
        self.taxi = self.input.passengers()[index].destination;
        Some((index, approach))
    }
}
