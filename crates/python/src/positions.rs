//! Positions from Python's objects, checked against any kind of map.

use std::fmt::Display;

use gridbench_map::{Grid, Pos, Size};
use numpy::prelude::*;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arrays::{array_and_mask, in_order, value_error};

/// The cells at which a position may be.
pub trait Cells {
    fn size(&self) -> Size;
    /// Whether `pos` is on the map and open.
    fn is_open(&self, pos: Pos) -> bool;
}

impl Cells for Grid {
    fn size(&self) -> Size {
        self.size()
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.is_open(pos)
    }
}

/// Every cell of a map, for a position that may be a wall.
impl Cells for Size {
    fn size(&self) -> Size {
        *self
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.contains(pos)
    }
}

/// The open cell that the argument called `name` gives.
pub fn position(cells: &impl Cells, given: &Bound<'_, PyAny>, name: &str) -> PyResult<Pos> {
    match given.extract() {
        Ok(numbers) => open_cell(cells, numbers, name),
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => {
            Err(value_error(format_args!("{name} = {given} is off the map")))
        }
        Err(error) => Err(error),
    }
}

/// The open cells that the argument called `name` gives.
pub fn positions(cells: &impl Cells, given: &Bound<'_, PyAny>, name: &str) -> PyResult<Vec<Pos>> {
    if is_index_tuple(given) {
        return Err(value_error(format_args!(
            "{name} is a tuple of two arrays or lists, which numpy reads as all the rows and all \
             the columns: pass `np.transpose({name})` if it is that, as from `np.nonzero`, or \
             `list({name})` if it is two positions"
        )));
    }
    // Most lists are a few tuples, which numpy would take microseconds to convert.
    if let Some(numbers) = given.cast_exact::<PyList>().ok().and_then(tuples_of_integers) {
        return open_cells(cells, &numbers, name);
    }
    let (array, None) = array_and_mask(given)? else {
        return Err(value_error(format_args!(
            "{name} has masked items: leave those positions out, as `np.ma.compress_rows` does"
        )));
    };
    match (array.shape(), array.dtype().kind()) {
        ([0] | [0, 2], _) => Ok(Vec::new()),
        ([_, 2], b'i') => {
            open_cells(cells, in_order::<i64>(&array)?.as_slice()?.as_chunks().0, name)
        }
        ([_, 2], b'u') if array.dtype().itemsize() < 8 => {
            positions(cells, &array.call_method1("astype", ("int64",))?, name)
        }
        // These may hold numbers that no `i64` does.
        (&[count, 2], b'u' | b'O') => (0..count)
            .map(|at| position(cells, &array.get_item(at)?, &format!("{name}[{at}]")))
            .collect(),
        ([_, 2], _) => {
            Err(PyTypeError::new_err(format!("{name} must be integers, not {}", array.dtype())))
        }
        _ => Err(value_error(format_args!(
            "{name} must have the shape (n, 2), not {}",
            array.getattr("shape")?
        ))),
    }
}

/// Each of `firsts`, the argument called `name`, with its goal. One position is the goal of them all.
pub fn pairs(
    cells: &impl Cells,
    firsts: &Bound<'_, PyAny>,
    goals: &Bound<'_, PyAny>,
    name: &str,
) -> PyResult<Vec<(Pos, Pos)>> {
    let firsts = positions(cells, firsts, name)?;
    // The items of one position are numbers, which have no length.
    let is_one = goals.len().is_ok_and(|count| count == 2)
        && goals.get_item(0).is_ok_and(|it| it.len().is_err());
    let goals = match is_one {
        true => vec![position(cells, goals, "goals")?; firsts.len()],
        false => positions(cells, goals, "goals")?,
    };
    if firsts.len() != goals.len() {
        return Err(value_error(format_args!(
            "there are {} {name} but {} goals",
            firsts.len(),
            goals.len()
        )));
    }
    Ok(firsts.into_iter().zip(goals).collect())
}

/// Whether `given` looks like numpy's index of many cells, `(rows, columns)`. With two cells, that
/// has the shape of two positions too, so neither reading is safe. Two tuples are two positions.
fn is_index_tuple(given: &Bound<'_, PyAny>) -> bool {
    let is_axis = |item: Bound<'_, PyAny>| !item.is_instance_of::<PyTuple>() && item.len().is_ok();
    given.cast::<PyTuple>().is_ok_and(|tuple| tuple.len() == 2 && tuple.iter().all(is_axis))
}

fn tuples_of_integers(list: &Bound<'_, PyList>) -> Option<Vec<[i64; 2]>> {
    list.iter().map(|item| item.extract::<(i64, i64)>().ok().map(Into::into)).collect()
}

fn open_cells(cells: &impl Cells, numbers: &[[i64; 2]], name: &str) -> PyResult<Vec<Pos>> {
    let rows = numbers.iter().enumerate();
    rows.map(|(at, &numbers)| open_cell(cells, numbers, format_args!("{name}[{at}]"))).collect()
}

fn open_cell(cells: &impl Cells, [row, col]: [i64; 2], name: impl Display) -> PyResult<Pos> {
    let pos = Pos::new(row.try_into().unwrap_or(u32::MAX), col.try_into().unwrap_or(u32::MAX));
    if cells.is_open(pos) {
        return Ok(pos);
    }
    let fault = if cells.size().contains(pos) { "on a wall" } else { "off the map" };
    Err(value_error(format_args!("{name} = ({row}, {col}) is {fault}")))
}
