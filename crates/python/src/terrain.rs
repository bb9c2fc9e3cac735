//! `Terrain`: each cell has a cost.

use std::cell::Cell;
use std::sync::Arc;

use gridbench_map::{Moves, Pos, Size};
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::arrays::{
    Array, Table, array_and_mask, in_order, map_cells, path_table, read_only, value_error,
};
use crate::numbers::{require_whole_numbers, whole_number};
use crate::positions::{Cells, position, positions};
use crate::shared::CopyOnWrite;

const MAX_TOTAL: u32 = gridbench_map::Terrain::MAX_TOTAL;
const COST_CURES: [&str; 2] = [
    "scale them to at most 255, and pass \
     `np.where(np.isfinite(costs) & (costs > 0), np.rint(costs).clip(1, 255), 0).astype(np.uint8)`",
    "0 is a wall, so `np.where(costs > 0, costs, 0)` makes walls of negative costs; scale larger ones down",
];
const START_CURES: [&str; 2] = [
    "round them with `np.rint(start).astype(int)`",
    "`start - start.min()` keeps their differences",
];

/// A map of a 2-D integer array, in which a cell costs 1 to 255 and 0 is a wall. A step costs the cell
/// that it enters, times `straight` or `diagonal`.
#[pyclass(frozen, module = "gridbench")]
pub struct Terrain {
    terrain: CopyOnWrite<gridbench_map::Terrain>,
}

impl Cells for Arc<gridbench_map::Terrain> {
    fn size(&self) -> Size {
        self.as_ref().size()
    }

    fn is_open(&self, pos: Pos) -> bool {
        self.cost(pos) != 0
    }
}

#[pymethods]
impl Terrain {
    #[new]
    #[pyo3(signature = (costs, straight = Factor(1), diagonal = None, cut_corners = false))]
    #[pyo3(text_signature = "(costs, straight=1, diagonal=None, cut_corners=False)")]
    fn new(
        costs: &Bound<'_, PyAny>,
        straight: Factor,
        diagonal: Option<Factor>,
        cut_corners: bool,
    ) -> PyResult<Self> {
        let (size, costs) = map_cells(costs)?;
        require_whole_numbers(&costs, "costs", u8::MAX.into(), COST_CURES)?;
        let bytes = in_order::<u8>(&costs)?;
        let moves = Moves::new(straight.0, diagonal.map(|it| it.0), cut_corners);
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
        let (a, b) = (position(&terrain, a, "a")?, position(&terrain, b, "b")?);
        py.detach(|| terrain.distance(a, b)).map_err(value_error)
    }

    /// A cheapest path with both its ends, or None if there is no way. With `closest`, if `b` is a
    /// wall or cut off, it ends at the reachable cell that is nearest to `b` in a straight line.
    #[pyo3(signature = (a, b, closest = false))]
    fn path<'py>(
        &self,
        py: Python<'py>,
        a: &Bound<'py, PyAny>,
        b: &Bound<'py, PyAny>,
        closest: bool,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let terrain = self.terrain.get(py);
        let a = position(&terrain, a, "a")?;
        let path = if closest {
            let b = position(&terrain.size(), b, "b")?;
            py.detach(|| terrain.path_to_closest(a, b).map(Some))
        } else {
            let b = position(&terrain, b, "b")?;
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
        let mut sources: Vec<_> =
            positions(&terrain, sources, "sources")?.into_iter().map(|pos| (pos, 0)).collect();
        if let Some(start) = start {
            read_first_totals(start, &mut sources)?;
        }
        let limit = limit.map(|it| whole_number(it, "limit", 0..=MAX_TOTAL, "None is no limit"));
        let (limit, size) = (limit.transpose()?, terrain.size());

        // numpy asks the system for huge pages, which a large field fills much sooner.
        let shape = ((size.rows(), size.cols()), numpy::dtype::<i32>(py));
        let field: Table<'py, i32> = py.get_type::<PyUntypedArray>().call1(shape)?.cast_into()?;
        let mut signed = field.try_readwrite()?;
        let totals = bytemuck::cast_slice_mut(signed.as_slice_mut()?);
        py.detach(|| terrain.field_from(&sources, limit).map(|it| it.write_to(totals)))
            .map_err(value_error)?;
        Ok(field)
    }

    /// The path from `a` down a field to its source, or None if `a` is out of its reach.
    fn descend<'py>(
        &self,
        py: Python<'py>,
        field: &Bound<'py, PyAny>,
        a: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Table<'py, i32>>> {
        let terrain = self.terrain.get(py);
        let (a, (mut field, mask)) = (position(&terrain, a, "a")?, array_and_mask(field)?);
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
        let (a, targets) = (position(&terrain, a, "a")?, positions(&terrain, targets, "targets")?);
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
        let cure = "straight=5 and diagonal=7 are near 1 and √2, and diagonal=None is four ways";
        whole_number(&given, "a step's factor", 1..=MAX_TOTAL, cure).map(Self)
    }
}

/// Gives each source its number of `start`.
fn read_first_totals(start: &Bound<'_, PyAny>, sources: &mut [(Pos, u32)]) -> PyResult<()> {
    let (start, None) = array_and_mask(start)? else {
        return Err(value_error("start has masked items: leave those sources out"));
    };
    if start.shape() != [sources.len()] {
        let (count, given) = (sources.len(), start.getattr("shape")?);
        return Err(value_error(format_args!(
            "start must have a number for each source: the shape ({count},), not {given}"
        )));
    }
    require_whole_numbers(&start, "start", MAX_TOTAL, START_CURES)?;
    let totals = in_order::<u32>(&start.call_method1("reshape", (1, sources.len()))?)?;
    sources.iter_mut().zip(totals.as_slice()?).for_each(|(source, &total)| source.1 = total);
    Ok(())
}

/// It reads only the cells beside the path, so that a short path is quick on a large map.
fn descend<T: numpy::Element + Copy + Into<i64>>(
    terrain: &Arc<gridbench_map::Terrain>,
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
