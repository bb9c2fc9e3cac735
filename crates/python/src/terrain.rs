//! `Terrain`: each cell has a cost.

use std::cell::Cell;
use std::sync::{Arc, OnceLock};

use gridbench_map::{Moves, Pos, Size, TerrainField};
use numpy::prelude::*;
use numpy::{PyArray1, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::arrays::{
    Array, Table, array_and_mask, in_order, map_cells, path_table, read_only, value_error,
};
use crate::numbers::{amount, require_whole_numbers, whole_number};
use crate::positions::{Cells, pairs, position, positions};
use crate::shared::CopyOnWrite;

const MAX_TOTAL: u32 = gridbench_map::Terrain::MAX_TOTAL;
const COST_ADVICE: [&str; 2] = [
    "0 is a wall, and other costs run from 1 to 255. To keep their ratios, and make walls of inf, nan \
     and negative costs, pass `np.where(is_open := np.isfinite(costs) & (costs > 0), \
     np.rint(costs / costs[is_open].max() * 255).clip(1), 0).astype(np.uint8)`",
    "0 is a wall. To scale large costs down in proportion, and make walls of negative ones, pass \
     `np.where(costs > 0, np.rint(costs * min(1.0, 255.0 / costs.max())).clip(1), 0).astype(np.uint8)`",
];
const FACTOR_ADVICE: &str =
    "straight=5 and diagonal=7 are near 1 and √2, and diagonal=None is four ways";
const START_ADVICE: [&str; 2] = [
    "they are added to total costs, so bring them to that scale, and then pass \
     `np.rint(start).astype(int)`",
    "`start - start.min()` keeps their differences",
];

/// A map of a 2-D integer array, in which a cell costs 1 to 255 and 0 is a wall. A step costs the cell
/// that it enters, times `straight` or `diagonal`.
#[pyclass(frozen, module = "gridbench")]
pub struct Terrain {
    terrain: CopyOnWrite<gridbench_map::Terrain>,
}

impl Cells for gridbench_map::Terrain {
    fn size(&self) -> Size {
        self.size()
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.cost(pos) != 0
    }
}

#[pymethods]
impl Terrain {
    #[new]
    #[pyo3(signature = (costs, straight = Factor(1), diagonal = Diagonal::Omitted, cut_corners = false))]
    #[pyo3(text_signature = "(costs, straight=1, diagonal=None, cut_corners=False)")]
    fn new(
        costs: &Bound<'_, PyAny>,
        straight: Factor,
        diagonal: Diagonal,
        cut_corners: bool,
    ) -> PyResult<Self> {
        let diagonal = match diagonal {
            Diagonal::Given(factor) => factor.map(|factor| factor.0),
            Diagonal::Omitted if cut_corners => {
                return Err(value_error(format_args!(
                    "cut_corners applies to diagonal steps, so give them a factor: {FACTOR_ADVICE}"
                )));
            }
            Diagonal::Omitted => None,
        };
        let (size, costs) = map_cells(costs)?;
        require_whole_numbers(&costs, "costs", u8::MAX.into(), COST_ADVICE)?;
        let bytes = in_order::<u8>(&costs)?;
        let moves = Moves::new(straight.0, diagonal, cut_corners);
        let terrain = gridbench_map::Terrain::from_bytes(
            size,
            bytes.as_slice()?,
            moves.map_err(value_error)?,
        );
        Ok(Self { terrain: CopyOnWrite::new(terrain.map_err(value_error)?) })
    }

    /// A read-only copy of its costs.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let terrain = self.terrain.get(py);
        read_only(&PyBytes::new(py, terrain.costs()), terrain.size(), "uint8")
    }

    /// Changes a cell, in constant time.
    fn set_cost(&self, cell: &Bound<'_, PyAny>, cost: &Bound<'_, PyAny>) -> PyResult<()> {
        let size = self.terrain.get(cell.py()).size();
        let pos = position(&size, cell, "cell")?;
        let cost = whole_number(cost, "cost", 0..=u8::MAX.into(), "0 is a wall")?;
        self.terrain.edit(cell.py(), |terrain| Arc::make_mut(terrain).set_cost(pos, cost as u8));
        Ok(())
    }

    /// The least total cost from one cell to another, or None if there is no way.
    fn distance(
        &self,
        py: Python<'_>,
        a: &Bound<'_, PyAny>,
        b: &Bound<'_, PyAny>,
    ) -> PyResult<Option<u32>> {
        let terrain = self.terrain.get(py);
        let (a, b) = (position(&*terrain, a, "a")?, position(&*terrain, b, "b")?);
        py.detach(|| terrain.distance(a, b)).map_err(value_error)
    }

    /// The least total cost of each pair, with -1 where there is no way. One goal may serve all.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<i32>>> {
        let terrain = self.terrain.get(py);
        let pairs = pairs(&*terrain, starts, goals, "starts")?;
        let totals = py.detach(|| terrain.distances(&pairs)).map_err(value_error)?;
        let number = |total: Option<u32>| total.map_or(-1, |total| total as i32);
        Ok(PyArray1::from_iter(py, totals.into_iter().map(number)))
    }

    /// A cheapest path with both its ends, or None if there is no way. With `closest`, if `b` is a
    /// wall or cut off, it ends at the reachable cell that is nearest to `b` in a straight line. Then
    /// `a` may be a wall too.
    #[pyo3(signature = (a, b, closest = false))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
        closest: bool,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let terrain = self.terrain.get(py);
        let path = if closest {
            let (a, b) = (position(&terrain.size(), a, "a")?, position(&terrain.size(), b, "b")?);
            py.detach(|| terrain.path_to_closest(a, b).map(Some))
        } else {
            let (a, b) = (position(&*terrain, a, "a")?, position(&*terrain, b, "b")?);
            py.detach(|| terrain.path(a, b))
        };
        path_table(py, path.map_err(value_error)?)
    }

    /// The least total cost to every cell from any source; -1 on walls and out of reach. `start` has
    /// a first total for each source. Cells past `limit` are out of reach, and are not searched.
    #[pyo3(signature = (sources, start = None, limit = None))]
    fn field<'py>(
        &self,
        py: Python<'py>,
        sources: &Bound<'py, PyAny>,
        start: Option<&Bound<'py, PyAny>>,
        limit: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Table<'py, i32>> {
        let terrain = self.terrain.get(py);
        let sources = with_starts(positions(&*terrain, sources, "sources")?, start, "source")?;
        let limit = read_limit(limit)?;
        let totals = py.detach(|| terrain.field_from(&sources, limit)).map_err(value_error)?;
        field_array(py, terrain.size(), &totals)
    }

    /// The cheapest way from every cell to any goal. `start` has a total for each goal, which makes it
    /// less attractive. Cells past `limit` are out of reach, and are not searched.
    #[pyo3(signature = (goals, start = None, limit = None))]
    fn toward<'py>(
        &self,
        py: Python<'py>,
        goals: &Bound<'py, PyAny>,
        start: Option<&Bound<'py, PyAny>>,
        limit: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<TerrainToward> {
        let terrain = self.terrain.get(py);
        let goals = with_starts(positions(&*terrain, goals, "goals")?, start, "goal")?;
        let limit = read_limit(limit)?;
        let toward = py.detach(|| terrain.toward_from(&goals, limit)).map_err(value_error)?;
        Ok(TerrainToward { toward, field: OnceLock::new() })
    }

    /// The path from `a` down a field to its source, or None if `a` is out of its reach.
    fn descend<'py>(
        &self,
        py: Python<'py>,
        field: &Bound<'py, PyAny>,
        a: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let terrain = self.terrain.get(py);
        let (a, (mut field, mask)) = (position(&*terrain, a, "a")?, array_and_mask(field)?);
        let shape = [terrain.size().rows(), terrain.size().cols()].map(|side| side as usize);
        if field.shape() != shape {
            let given = field.getattr("shape")?;
            return Err(value_error(format_args!(
                "the map is {}, and the field {given}",
                terrain.size()
            )));
        } else if !b"iu".contains(&field.dtype().kind()) {
            return Err(PyTypeError::new_err(format!(
                "a field is integers, not {}",
                field.dtype()
            )));
        } else if let Some(mask) = mask {
            field = field.call_method1("astype", ("int64",))?.cast_into()?;
            field.set_item(mask, -1)?;
        }
        let path = match field.dtype().is_equiv_to(&numpy::dtype::<i32>(py)) {
            true => descend::<i32>(&terrain, &field, a),
            false => descend::<i64>(&terrain, &field, a),
        };
        path_table(py, path?)
    }

    /// The index of the target that is cheapest to reach and its total, or None if there is no way.
    fn nearest(
        &self,
        py: Python<'_>,
        a: &Bound<'_, PyAny>,
        targets: &Bound<'_, PyAny>,
    ) -> PyResult<Option<(usize, u32)>> {
        let terrain = self.terrain.get(py);
        let (a, targets) =
            (position(&*terrain, a, "a")?, positions(&*terrain, targets, "targets")?);
        py.detach(|| terrain.nearest(a, &targets)).map_err(value_error)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let moves = self.terrain.get(py).moves();
        let arguments = (self.costs(py)?, moves.straight(), moves.diagonal(), moves.cuts_corners());
        (py.get_type::<Self>(), arguments).into_pyobject(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<gridbench.Terrain of {} cells>", self.terrain.get(py).size())
    }
}

/// The argument `straight` or `diagonal`.
struct Factor(u32);

impl<'py> FromPyObject<'_, 'py> for Factor {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        amount(&given, "a step's factor", 1..=MAX_TOTAL, FACTOR_ADVICE).map(Self)
    }
}

/// The argument `diagonal`. An explicit None asks for four ways, whatever `cut_corners` is.
enum Diagonal {
    Omitted,
    Given(Option<Factor>),
}

impl<'py> FromPyObject<'_, 'py> for Diagonal {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        given.extract().map(Self::Given)
    }
}

/// The cheapest way from every cell to some goals, on the terrain as it was when this was made.
#[pyclass(frozen, module = "gridbench")]
pub struct TerrainToward {
    toward: gridbench_map::TerrainToward,
    /// The array is made on first use, because with a limit it can cost far more than the search.
    field: OnceLock<Py<PyAny>>,
}

#[pymethods]
impl TerrainToward {
    /// The least that a walker from a cell pays to reach a goal, plus that goal's start. It is None
    /// if there is no way.
    fn distance(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<u32>> {
        self.toward.distance(position(self.toward.terrain(), cell, "cell")?).map_err(value_error)
    }

    /// The next cell of that way. It is None where staying is best, and where there is no way.
    fn next_step(&self, cell: &Bound<'_, PyAny>) -> PyResult<Option<(u32, u32)>> {
        let next = self.toward.next_step(position(self.toward.terrain(), cell, "cell")?);
        Ok(next.map_err(value_error)?.map(|next| (next.row, next.col)))
    }

    /// The distance of every cell, read-only; -1 on walls and out of reach.
    #[getter]
    fn field<'py>(&self, py: Python<'py>) -> PyResult<&Bound<'py, PyAny>> {
        if let Some(field) = self.field.get() {
            return Ok(field.bind(py));
        }
        let field = field_array(py, self.toward.terrain().size(), self.toward.field())?;
        field.call_method1("setflags", (false,))?;
        Ok(self.field.get_or_init(|| field.into_any().unbind()).bind(py))
    }
}

/// Copies `totals` into a new array.
fn field_array<'py>(
    py: Python<'py>,
    size: Size,
    totals: &TerrainField,
) -> PyResult<Table<'py, i32>> {
    // numpy asks the system for huge pages, which a large field fills much sooner.
    let shape = ((size.rows(), size.cols()), numpy::dtype::<i32>(py));
    let field: Table<'py, i32> = py.get_type::<PyUntypedArray>().call1(shape)?.cast_into()?;
    let mut signed = field.try_readwrite()?;
    let unsigned = bytemuck::cast_slice_mut(signed.as_slice_mut()?);
    py.detach(|| totals.write_to(unsigned));
    Ok(field)
}

fn read_limit(limit: Option<&Bound<'_, PyAny>>) -> PyResult<Option<u32>> {
    limit.map(|limit| amount(limit, "limit", 0..=MAX_TOTAL, "None is no limit")).transpose()
}

/// Pairs each of `cells` with its number in `start`, or with 0. An error calls a cell `what`.
fn with_starts(
    cells: Vec<Pos>,
    start: Option<&Bound<'_, PyAny>>,
    what: &str,
) -> PyResult<Vec<(Pos, u32)>> {
    let Some(start) = start else { return Ok(cells.into_iter().map(|pos| (pos, 0)).collect()) };
    let (start, None) = array_and_mask(start)? else {
        return Err(value_error(format_args!("start has masked items: leave those {what}s out")));
    };
    if start.shape() != [cells.len()] {
        let (count, given) = (cells.len(), start.getattr("shape")?);
        return Err(value_error(format_args!(
            "start must have a number for each {what}: the shape ({count},), not {given}"
        )));
    }
    require_whole_numbers(&start, "start", MAX_TOTAL, START_ADVICE)?;
    let totals = in_order::<u32>(&start.call_method1("reshape", (1, cells.len()))?)?;
    Ok(cells.into_iter().zip(totals.as_slice()?.iter().copied()).collect())
}

/// It reads only the cells beside the path, so that a short path is quick on a large map.
fn descend<T: numpy::Element + Copy + Into<i64>>(
    terrain: &gridbench_map::Terrain,
    field: &Array<'_>,
    from: Pos,
) -> PyResult<Option<Vec<Pos>>> {
    let (field, fault) = (in_order::<T>(field)?, Cell::new(None));
    let totals = field.as_slice()?;
    let total_at = |pos| {
        let total: i64 = totals[terrain.size().index(pos)].into();
        if !(-1..=MAX_TOTAL.into()).contains(&total) {
            fault.set(Some(total));
        }
        total.try_into().ok()
    };
    let path = terrain.descend_totals(total_at, from);
    fault.get().map_or(Ok(path), |total| {
        Err(value_error(format_args!(
            "a field holds -1 and totals up to {MAX_TOTAL}, not {total}: pass one that `field` made"
        )))
    })
}
