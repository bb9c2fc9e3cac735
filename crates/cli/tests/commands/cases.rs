//! The benchmark cases. `diff` sees only what is counted.

use std::collections::BTreeMap;

use gridbench_definition::cases::{Case, Scale};
use gridbench_definition::patience;
use gridbench_generators::Family;
use gridbench_measure::{Selection, Setup};

fn cases() -> impl Iterator<Item = Case> {
    gridbench_problems::all().iter().flat_map(|problem| problem.cases())
}

#[test]
fn every_variant_is_counted_on_every_family_that_it_takes() {
    let setup = Setup::one_thread().unwrap();
    let mut is_counted = BTreeMap::<String, bool>::new();
    for case in cases().filter(|case| case.scale <= Scale::Medium) {
        if Family::all().any(|family| family.name() == case.family) {
            let mut comparison = setup.comparison(&case, case.pool).unwrap();
            let selected = comparison.select(patience::QUICK, |_| Selection::IfQuick).unwrap();
            for (at, benchmark) in comparison.benchmarks.iter().enumerate() {
                let name = format!("{}/{}/{}", case.problem.name, case.family, benchmark.name);
                *is_counted.entry(name).or_default() |= selected.contains(&at);
            }
        }
    }
    assert!(is_counted["treasure/open/naive"]);
    is_counted.retain(|_, is_counted| !*is_counted);
    assert_eq!(is_counted, BTreeMap::new());

    // A process has one set-up, so its filter is tested here too.
    let (mut setup, case) = (setup, cases().find(|it| it.name() == "bucket/maze/128").unwrap());
    for (filter, is_named) in [("maze:loops=1/.*/tuned", false), ("tuned:no-dive", true)] {
        setup = setup.for_filter(filter);
        assert_eq!(setup.labels(&case).contains(&"tuned:no-dive".to_owned()), is_named);
        assert_eq!(setup.comparison(&case, 1).unwrap().find("tuned:no-dive").is_some(), is_named);
    }
}

#[test]
fn names_are_unique_and_batches_divide_pools() {
    let mut names = std::collections::BTreeSet::new();
    for case in cases() {
        assert!(names.insert(case.name()), "{} stands twice", case.name());
        assert_eq!(case.pool % case.batch, 0, "{}", case.name());
    }
}

/// A quick -1 would measure nothing.
#[test]
fn small_cases_have_a_way() {
    for case in cases().filter(|it| it.scale == Scale::Judge) {
        for input in case.inputs(case.pool).unwrap() {
            let answer = case.problem.solve(&input, gridbench_problems::SimdLevel::best());
            let is_dry = case.family.ends_with(",dry");
            assert_eq!(answer.to_string().contains('-'), is_dry, "{}", case.name());
        }
    }
}

#[test]
fn the_open_farm_is_the_judges() {
    let case = cases().find(|case| case.name() == "bucket/open/10").unwrap();
    assert!(case.inputs(case.pool).unwrap().iter().all(|farm| farm.suits_judge()));
}
