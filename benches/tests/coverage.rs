//! `diff` sees only what is counted.

use std::collections::BTreeMap;

use gridbench_benches::{PROBE_PATIENCE, Stage};
use gridbench_generators::Family;
use gridbench_generators::cases::{Case, Scale};
use gridbench_measure::Wish;

#[test]
fn every_variant_is_counted_on_every_family_that_it_takes() {
    let stage = Stage::one_thread().unwrap();
    let mut is_counted = BTreeMap::<String, bool>::new();
    for case in Case::all().filter(|case| case.scale <= Scale::Medium) {
        if Family::all().any(|family| family.name() == case.family) {
            let mut heat = stage.heat(&case, case.pool).unwrap();
            let lineup = heat.select(PROBE_PATIENCE, |_| Wish::IfQuick);
            for (at, entrant) in heat.entrants.iter().enumerate() {
                let name = format!("{}/{}/{}", case.problem, case.family, entrant.name);
                *is_counted.entry(name).or_default() |= lineup.contains(&at);
            }
        }
    }
    assert!(is_counted["treasure/open/naive"]);
    is_counted.retain(|_, is_counted| !*is_counted);
    assert_eq!(is_counted, BTreeMap::new());
}
