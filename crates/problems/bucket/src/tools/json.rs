//! The route as data.

use gridbench_definition::route::{Detail, Fields};

use crate::{Bucket, route};

pub(super) fn fields(input: &Bucket) -> Fields<'_> {
    vec![("path", Detail::path(route(input).unwrap_or_default()))]
}
