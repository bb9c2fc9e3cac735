//! Who runs, who is believed, and in what order. No test depends on a real time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridbench_definition::{AnyAnswer, AnyVariant};
use gridbench_measure::{Benchmark, Comparison, Kind, Selection};
use gridbench_problems::{Answer, Problem, SimdLevel, Treasure, Variant, definitions, named};

const SECOND: Duration = Duration::from_secs(1);

fn right(input: &Treasure, _: SimdLevel) -> Answer {
    input.solve()
}

fn wrong_on_wide_maps(input: &Treasure, _: SimdLevel) -> Answer {
    if input.grid().size().cols() > 2 { Answer::Value(99) } else { input.solve() }
}

fn comparison(variants: &'static [Variant<Treasure>]) -> Comparison {
    let problem =
        Box::leak(Box::new(definitions().into_iter().find(|it| it.name == "treasure").unwrap()));
    problem.variants = variants.iter().map(AnyVariant::of).collect();
    let problem = &*problem;
    let inputs = ["1 2\nLL", "1 3\nLLL"].map(|text| problem.read(text.as_bytes()).unwrap());
    Comparison::new(inputs.into(), 1, SimdLevel::best())
}

fn timed(comparison: &Comparison) -> Vec<String> {
    comparison
        .measurements()
        .into_iter()
        .filter(|it| it.time.is_some())
        .map(|it| it.variant)
        .collect()
}

#[test]
fn a_wrong_answer_gets_no_time_unless_the_variant_is_inexact() {
    const VARIANTS: &[Variant<Treasure>] = &[
        Variant::new("naive", "", right).cost(|_| 1),
        Variant::new("guess", "", wrong_on_wide_maps).cost(|_| 1).inexact(),
        Variant::new("planted", "", wrong_on_wide_maps).cost(|_| 1),
    ];
    let mut comparison = comparison(VARIANTS);
    comparison.select(SECOND, |_| Selection::IfQuick).unwrap();
    let [fault] = &comparison.time_in_rounds(Duration::ZERO, 1).unwrap()[..] else {
        panic!("one fault")
    };
    assert_eq!((fault.to_string().as_str(), fault.input), ("planted gives 99 and naive 2", 1));
    assert_eq!(timed(&comparison), ["naive", "guess"]);
}

#[test]
fn a_lone_variant_is_checked_by_one_that_is_not_timed() {
    const VARIANTS: &[Variant<Treasure>] = &[
        Variant::new("naive", "", |_: &Treasure, _| panic!("too slow to run"))
            .cost(|_| u64::MAX / 4),
        Variant::new("slow", "", right).cost(|_| 5_000_000_000),
        Variant::new("tuned", "", wrong_on_wide_maps).cost(|_| 9_000_000_000),
    ];
    let mut comparison = comparison(VARIANTS);
    assert_eq!(comparison.select(SECOND, |_| Selection::IfQuick).unwrap(), [2]);
    assert_eq!(comparison.skipped.iter().filter(|skip| skip.reason == "too slow").count(), 2);
    let faults = comparison.time_in_rounds(Duration::ZERO, 1).unwrap();
    assert_eq!(faults[0].to_string(), "tuned gives 99 and slow 2");
}

#[test]
fn a_variant_that_refuses_one_input_is_skipped() {
    let inputs = ["B.L\n...", "BRL\n.R."]
        .map(|text| named("bucket").unwrap().read(text.as_bytes()).unwrap());
    let comparison = Comparison::new(inputs.into(), 1, SimdLevel::best());
    assert_eq!(
        [&comparison.skipped[0].variant, &comparison.skipped[0].reason],
        ["formula", "not applicable"]
    );
}

/// A benchmark that claims `milliseconds` an input, logs its calls, and goes wrong after `right`.
fn scripted(name: char, milliseconds: u64, right: usize, log: &Arc<Mutex<String>>) -> Benchmark {
    let log = log.clone();
    Benchmark::new(name, Kind::Peer, 2, move |range, passes, answers| {
        let mut log = log.lock().unwrap();
        log.push(name);
        let error = u64::from(log.matches(name).count() > right);
        range
            .clone()
            .zip(answers)
            .for_each(|(at, it)| *it = Some(AnyAnswer::Number((at as u64 + 1 + error).into())));
        Ok(Duration::from_millis(milliseconds * passes * range.len() as u64))
    })
}

#[test]
fn rounds_are_interleaved_and_a_slow_entrant_takes_fewer() {
    let (mut comparison, log) = (comparison(Treasure::VARIANTS), Arc::default());
    for (name, milliseconds) in [('a', 5), ('b', 10), ('c', 300), ('d', 4000)] {
        comparison.add(scripted(name, milliseconds, usize::MAX, &log));
    }
    comparison
        .select(
            SECOND,
            |it| if it.kind == Kind::Peer { Selection::Always } else { Selection::Never },
        )
        .unwrap();
    assert_eq!(comparison.time_in_rounds(SECOND, 1).unwrap(), []);
    let times = comparison.measurements().into_iter().map(|it| it.time.unwrap());
    let times: Vec<_> = times.map(|it| (it.median_ns, it.samples)).collect();
    assert_eq!(times, [(5e6, 11), (1e7, 11), (3e8, 3), (4e9, 1)]);
    let log = log.lock().unwrap();
    assert!(!log.contains("aaa") && log.contains("ab") && log.contains("ba"), "{log}");
}

#[test]
fn an_answer_that_goes_wrong_later_is_caught() {
    let mut comparison = comparison(Treasure::VARIANTS);
    comparison.add(scripted('a', 5, 3, &Arc::default()));
    comparison
        .select(
            SECOND,
            |it| if it.kind == Kind::Peer { Selection::Always } else { Selection::Never },
        )
        .unwrap();
    assert_eq!(comparison.time_in_rounds(SECOND, 1).unwrap().len(), 1);
    assert!(timed(&comparison).is_empty());
}

#[test]
fn a_slow_benchmark_takes_the_least_samples_unless_fewer_are_steady() {
    let mut comparison = comparison(Treasure::VARIANTS);
    for (name, milliseconds) in [('a', 150), ('b', 300), ('c', 4000)] {
        comparison.add(scripted(name, milliseconds, usize::MAX, &Arc::default()));
    }
    let peers =
        |it: &Benchmark| if it.kind == Kind::Peer { Selection::Always } else { Selection::Never };
    comparison.select(SECOND, peers).unwrap();
    comparison.time_in_rounds(Duration::ZERO, 3).unwrap();
    let samples = comparison.measurements().into_iter().map(|it| it.time.unwrap().samples);
    assert_eq!(Vec::from_iter(samples), [3, 2, 1]);
}

#[test]
fn a_scale_changes_the_time_and_not_the_sampling() {
    let (mut comparison, log) = (comparison(Treasure::VARIANTS), Arc::default());
    let mut benchmark = scripted('a', 300, usize::MAX, &log);
    benchmark.scale = 0.01;
    comparison.add(benchmark);
    let peers =
        |it: &Benchmark| if it.kind == Kind::Peer { Selection::Always } else { Selection::Never };
    comparison.select(SECOND, peers).unwrap();
    comparison.time_in_rounds(Duration::ZERO, 3).unwrap();
    let time = comparison.measurements()[0].time.unwrap();
    assert_eq!((time.median_ns, time.samples), (3e6, 3));
    assert_eq!(*log.lock().unwrap(), "aaa");
}

#[test]
fn an_answer_that_is_wrong_only_once_is_caught() {
    let (mut comparison, mut calls) = (comparison(Treasure::VARIANTS), 0);
    comparison.add(Benchmark::new("a", Kind::Peer, 2, move |range, _, answers| {
        calls += 1;
        let answer = |at: usize| Some(AnyAnswer::Number(at as i128 + 1 + i128::from(calls == 5)));
        range.zip(answers).for_each(|(at, it)| *it = answer(at));
        Ok(Duration::from_millis(5))
    }));
    comparison
        .select(SECOND, |it| if it.name == "a" { Selection::Always } else { Selection::Never })
        .unwrap();
    assert_eq!(comparison.time_in_rounds(SECOND, 1).unwrap().len(), 1);
}

#[test]
fn a_panic_in_any_run_is_a_fault_and_not_an_error() {
    for fatal_call in [1, 2, 5] {
        let (mut comparison, mut calls) = (comparison(Treasure::VARIANTS), 0);
        comparison.add(Benchmark::new("a", Kind::Inexact, 2, move |_, _, _| {
            calls += 1;
            assert_ne!(calls, fatal_call);
            Ok(Duration::from_millis(5))
        }));
        comparison
            .select(SECOND, |it| if it.name == "a" { Selection::Always } else { Selection::Never })
            .unwrap();
        assert_eq!(comparison.time_in_rounds(SECOND, 1).unwrap()[0].to_string(), "a panics");
        assert!(timed(&comparison).is_empty());
    }
}
