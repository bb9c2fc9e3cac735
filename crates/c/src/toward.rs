//! `gridbench_toward`: the distances to one goal on a `gridbench_map`.

use gridbench_map::Prepared;

use crate::arguments::{CLOSED, position};

type Toward<'a> = gridbench_map::Toward<&'a Prepared>;

/// The distances to `goal`, unless that is closed.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_toward_new(
    map: Option<&Prepared>,
    goal: u32,
) -> Option<Box<Toward<'_>>> {
    map?.toward(position(map?.grid().size(), goal)).ok().map(Box::new)
}

/// Frees them.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_toward_free(toward: Option<Box<Toward>>) {
    drop(toward);
}

/// The steps from a cell to the goal, or a code.
#[unsafe(no_mangle)]
pub extern "C" fn gridbench_toward_distance(toward: Option<&mut Toward>, from: u32) -> i32 {
    toward.map_or(CLOSED, |toward| toward.steps_or_code(from) as i32)
}
