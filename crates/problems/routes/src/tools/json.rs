//! The route as data.

use gridbench_core::Tuning;
use gridbench_definition::route::{Detail, Fields};
use gridbench_map::strategy::stream::Stream;

use crate::{Routes, SimdLevel};

pub(super) fn fields(input: &Routes) -> Fields<'_> {
    let paths = |item: &mut dyn FnMut(Detail<'_>)| {
        let mut finder = Stream::new(input.grid(), Tuning::new(SimdLevel::best()));
        for pair in input.listing.in_file_order(input.pairs()) {
            let path = pair.and_then(|(start, goal)| finder.path(start, goal));
            item(Detail::path(path.unwrap_or_default()));
        }
    };
    vec![("paths", Detail::List(Box::new(paths)))]
}
