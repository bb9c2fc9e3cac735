//! The distances to one goal, as a planner's table gives them.

use std::borrow::Borrow;
use std::fmt;

use gridbench_grid::require_open;
use gridbench_index::{CLOSED, Memo, NO_WAY};
use gridbench_search::table::Table;

use crate::{InvalidInput, Pos, Prepared};

/// A query to the index takes as long as filling this many cells of a table.
const CELLS_A_QUERY: usize = 8;

/// The distances to one goal on a [`Prepared`] map. It replaces the table that a planner keeps for each
/// agent, and belongs to one thread at a time.
///
/// It answers from the index, in about 400 bytes. Once its queries have cost as much as a table would,
/// or if the index does not fit, it becomes a table of 2 bytes a cell, and fills that as far as it is
/// asked. `M` is how it holds its map: `&Prepared`, or one that it shares, such as `Arc<Prepared>`.
///
/// ```
/// use gridbench_map::{Map, Pos};
///
/// let prepared = "2 3\n...\n.#.\n".parse::<Map>()?.prepare();
/// let mut table = prepared.toward(Pos::new(1, 2))?;
/// assert_eq!(table.distance(Pos::new(1, 0))?, Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Toward<M> {
    map: M,
    goal: Pos,
    /// The queries that the index may still answer.
    queries_left: u32,
    memo: Memo,
    table: Option<Box<Table>>,
}

impl<M: Borrow<Prepared>> Toward<M> {
    /// The distances to `goal` on `map`. Nothing is searched yet.
    pub fn new(map: M, goal: Pos) -> Result<Self, InvalidInput> {
        let prepared = map.borrow();
        require_open(prepared.grid(), goal, "the goal")?;
        let queries_left = (prepared.open_cells / CELLS_A_QUERY) as u32;
        let memo = Memo::new(prepared.grid(), prepared.grid().size().index(goal) as u32);
        Ok(Self { map, goal, queries_left, memo, table: None })
    }

    /// Its map.
    #[inline]
    pub fn map(&self) -> &Prepared {
        self.map.borrow()
    }

    /// The steps from a cell to the goal.
    #[inline]
    pub fn distance(&mut self, from: Pos) -> Result<Option<u32>, InvalidInput> {
        require_open(self.map().grid(), from, "the start")?;
        let steps = self.steps_or_code(self.map().grid().size().index(from) as u32);
        Ok((steps != NO_WAY).then_some(steps))
    }

    /// Internal: the same for any place in reading order. Read as an `i32`, it is -1 where there is no way,
    /// and -2 on a wall and off the map.
    #[doc(hidden)]
    #[inline]
    pub fn steps_or_code(&mut self, from: u32) -> u32 {
        self.memo.recall(from).unwrap_or_else(|| self.look_up(from))
    }

    #[inline(never)]
    fn look_up(&mut self, from: u32) -> u32 {
        let map = self.map.borrow();
        match &map.index {
            _ if from as usize >= map.grid().size().cells() => CLOSED,
            Some(index) if self.queries_left > 0 => {
                self.queries_left -= 1;
                index.toward(map.grid(), &mut self.memo, from)
            }
            _ => self.look_up_in_table(from as usize),
        }
    }

    #[inline(never)]
    fn look_up_in_table(&mut self, from: usize) -> u32 {
        let grid = self.map.borrow().grid();
        if !grid.bits().get(from) {
            return CLOSED;
        }
        let table = self.table.get_or_insert_with(|| Box::new(Table::new(grid, self.goal)));
        table.distance(grid.size().pos(from)).unwrap_or(NO_WAY)
    }

    /// The memory that it holds, besides its map.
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
