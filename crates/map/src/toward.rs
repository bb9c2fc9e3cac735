//! The distances to one goal, as a planner's table gives them.

use std::borrow::Borrow;
use std::fmt;

use gridbench_index::{CLOSED, Memo, NO_WAY};
use gridbench_search::table::Table;

use crate::checks::require_open;
use crate::strategy::budget::Budget;
use crate::strategy::costs::{FIELD_CELL, TOWARD_QUERY};
use crate::strategy::list::unless_no_way;
use crate::{InvalidInput, Map, Pos};

/// How many answers a [`Toward`] remembers. Two steps of an agent ask for eight cells, and with
/// four times as many slots they seldom collide.
const RECENT_ANSWERS: usize = 32;

/// The distances to one goal on a [`Map`]. It replaces the table that a planner keeps for each
/// agent, and belongs to one thread at a time.
///
/// It answers from the map's index, and takes about 500 bytes. Once its queries have cost as much
/// as a table would, or if the index does not fit, it becomes a table of 2 bytes per cell, which it
/// fills only as far as it is asked. `M` is how it holds the map, such as `&Map` or `Arc<Map>`.
///
/// ```
/// use gridbench_map::{Map, Pos};
///
/// let map: Map = "2 3\n...\n.#.\n".parse()?;
/// let mut table = map.toward(Pos::new(1, 2))?;
/// assert_eq!(table.distance(Pos::new(1, 0))?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Toward<M> {
    map: M,
    goal: Pos,
    /// Queries to the index, against the price of a table.
    budget: Budget,
    memo: Memo,
    /// The last answers, each with its cell. An agent asks again for the cell that it steps onto,
    /// and for the one that it has left.
    recent: [(u32, u32); RECENT_ANSWERS],
    table: Option<Box<Table>>,
}

impl<M: Borrow<Map>> Toward<M> {
    /// Returns the distances to `goal` on `map`, and builds the map's index if there is none yet.
    pub fn new(map: M, goal: Pos) -> Result<Self, InvalidInput> {
        let borrowed = map.borrow();
        require_open(borrowed.grid(), goal, "the goal")?;
        borrowed.index_now();
        let budget = Budget::new(borrowed.open_cells as u64 * FIELD_CELL);
        let memo = Memo::new(borrowed.grid().size().index(goal) as u32);
        Ok(Self {
            map,
            goal,
            budget,
            memo,
            recent: [(u32::MAX, CLOSED); RECENT_ANSWERS],
            table: None,
        })
    }

    /// Returns the map.
    #[inline]
    pub fn map(&self) -> &Map {
        self.map.borrow()
    }

    /// Returns the steps from a cell to the goal.
    #[inline]
    pub fn distance(&mut self, from: Pos) -> Result<Option<u32>, InvalidInput> {
        require_open(self.map().grid(), from, "the start")?;
        Ok(unless_no_way(self.steps_or_code(self.map().grid().size().index(from) as u32)))
    }

    /// Internal: the same for any cell number. As an `i32`, the result is -1 where there is no way,
    /// and -2 on a wall or off the map.
    #[doc(hidden)]
    #[inline]
    pub fn steps_or_code(&mut self, from: u32) -> u32 {
        // Multiplying by 2^32 divided by the golden ratio scatters cells that are close together.
        let slot = (from.wrapping_mul(0x9E37_79B9) >> (32 - RECENT_ANSWERS.ilog2())) as usize;
        if self.recent[slot].0 != from {
            self.recent[slot] = (from, self.look_up(from));
        }
        self.recent[slot].1
    }

    #[inline(never)]
    fn look_up(&mut self, from: u32) -> u32 {
        let map = self.map.borrow();
        if from as usize >= map.grid().size().cells() || !map.grid().bits().get(from as usize) {
            return CLOSED;
        }
        if let Some(index) = map.index.get().filter(|_| !self.budget.is_spent()) {
            self.budget.spend(TOWARD_QUERY);
            return index.toward(&mut self.memo, from);
        }
        let table = self.table.get_or_insert_with(|| Box::new(Table::new(map.grid(), self.goal)));
        table.distance(map.grid().size().pos(from as usize)).unwrap_or(NO_WAY)
    }

    /// Returns the memory that it holds, not counting the map.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.table.as_ref().map_or(0, |table| size_of::<Table>() + table.bytes())
    }
}

impl<M> fmt::Debug for Toward<M> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Toward").field("goal", &self.goal).finish_non_exhaustive()
    }
}
