//! `gridbench_toward`: the distances to one goal on a `gridbench_map`.

use gridbench_map::Map;

use crate::arguments::{CLOSED, position};

/// It holds a clone of the map, because C may edit the original while it is alive.
type Toward = gridbench_map::Toward<Map>;

/// Returns the distances to `goal`, unless that cell is closed.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_toward_new(map: Option<&Map>, goal: u32) -> Option<Box<Toward>> {
    map?.owned_toward(position(map?.grid().size(), goal)).ok().map(Box::new)
}

/// Frees them.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_toward_free(toward: Option<Box<Toward>>) {
    drop(toward);
}

/// Returns the steps from a cell to the goal, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_toward_distance(toward: Option<&mut Toward>, from: u32) -> i32 {
    toward.map_or(CLOSED, |toward| toward.steps_or_code(from) as i32)
}
