//! The route as data.

use gridbench_definition::route::{Detail, Fields};
use gridbench_map::Map;

use crate::{Pos, Routes};

pub(super) fn fields(input: &Routes) -> Fields<'_> {
    paths(input, || {
        let map = Map::for_paths(input.grid().clone(), input.pairs());
        move |start, goal| map.path(start, goal).ok().flatten()
    })
}

/// The path of each pair of the file, from what `new_finder` gives.
pub fn paths<'a, F: FnMut(Pos, Pos) -> Option<Vec<Pos>>>(
    input: &'a Routes,
    new_finder: impl Fn() -> F + 'a,
) -> Fields<'a> {
    let paths = move |item: &mut dyn FnMut(Detail<'_>)| {
        let mut find = new_finder();
        for pair in input.listing.in_file_order(input.pairs()) {
            let path = pair.and_then(|(start, goal)| find(start, goal));
            item(Detail::path(path.unwrap_or_default()));
        }
    };
    vec![("paths", Detail::List(Box::new(paths)))]
}
