//! The route as data.

use gridbench_definition::route::{Detail, Fields};

use crate::{Treasure, route};

pub(super) fn fields(input: &Treasure) -> Fields<'_> {
    let path = route(input);
    let ends = path.first().into_iter().chain(path.last()).copied().collect();
    vec![("ends", Detail::path(ends)), ("path", Detail::path(path))]
}
