//! The Python package `gridbench`. `gridbench/_native.pyi` has its types.
//!
//! Each kind of map has a module. `arrays`, `positions`, `numbers` and `files` read their arguments.
//!
//! `os.fork` copies only the thread that calls it, so a lock that another thread held would stay
//! locked in the child. Therefore no lock is held without the GIL.

mod arrays;
mod files;
mod generate;
mod map;
mod numbers;
mod octile;
mod positions;
mod shared;
mod terrain;

use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::prelude::*;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // All work stays on the calling thread. A pool's threads would be missing after `os.fork`, and a
    // worker of `multiprocessing` would wait for them for ever. It fails only on a second import.
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
    // The crate `numpy` sets itself up under a lock at its first use. That must not meet a fork.
    PyArray1::from_vec(module.py(), vec![0u8]).try_readonly()?;
    module.add_class::<map::Map>()?;
    module.add_class::<map::Toward>()?;
    module.add_class::<octile::Octile>()?;
    module.add_class::<terrain::Terrain>()?;
    module.add_class::<terrain::TerrainToward>()?;
    module.add_function(wrap_pyfunction!(generate::generate, module)?)
}
