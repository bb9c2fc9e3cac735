//! Who runs, who is believed, and in what order. No test depends on a real time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridbench_measure::{Entrant, Heat, Kind, Wish};
use gridbench_problems::{Answer, Bucket, Problem, SimdLevel, Treasure, Variant};

const SECOND: Duration = Duration::from_secs(1);

fn right(input: &Treasure, _: SimdLevel) -> Answer {
    input.solve()
}

fn wrong_on_wide_maps(input: &Treasure, _: SimdLevel) -> Answer {
    if input.grid().size().cols() > 2 { Answer::Value(99) } else { input.solve() }
}

fn heat(variants: &'static [Variant<Treasure>]) -> Heat {
    let inputs = ["1 2\nLL", "1 3\nLLL"].map(|text| text.parse().unwrap());
    Heat::new(variants, &Arc::from(inputs), 1, SimdLevel::best())
}

fn timed(heat: &Heat) -> Vec<String> {
    heat.measurements().into_iter().filter(|it| it.time.is_some()).map(|it| it.variant).collect()
}

#[test]
fn a_wrong_answer_gets_no_time_unless_the_variant_is_inexact() {
    const VARIANTS: &[Variant<Treasure>] = &[
        Variant::new("naive", "", |_| 1, right),
        Variant::new("guess", "", |_| 1, wrong_on_wide_maps).inexact(),
        Variant::new("planted", "", |_| 1, wrong_on_wide_maps),
    ];
    let mut heat = heat(VARIANTS);
    heat.select(SECOND, |_| Wish::IfQuick);
    let [fault] = &heat.race(Duration::ZERO).unwrap()[..] else { panic!("one fault") };
    assert_eq!((fault.to_string().as_str(), fault.input), ("planted gives 99 and naive 2", 1));
    assert_eq!(timed(&heat), ["naive", "guess"]);
}

#[test]
fn a_lone_variant_is_checked_by_one_that_is_not_timed() {
    const VARIANTS: &[Variant<Treasure>] = &[
        Variant::new("naive", "", |_| u64::MAX / 4, |_, _| panic!("too slow to run")),
        Variant::new("slow", "", |_| 5_000_000_000, right),
        Variant::new("tuned", "", |_| 9_000_000_000, wrong_on_wide_maps),
    ];
    let mut heat = heat(VARIANTS);
    assert_eq!(heat.select(SECOND, |_| Wish::IfQuick), [2]);
    assert_eq!(heat.skipped.iter().filter(|skip| skip.reason == "too slow").count(), 2);
    assert_eq!(heat.race(Duration::ZERO).unwrap()[0].referee, "slow");
}

#[test]
fn a_variant_that_refuses_one_input_is_skipped() {
    let inputs: [Bucket; 2] = ["B.L\n...", "BRL\n.R."].map(|text| text.parse().unwrap());
    let heat = Heat::new(Bucket::VARIANTS, &Arc::from(inputs), 1, SimdLevel::best());
    assert_eq!([&heat.skipped[0].variant, &heat.skipped[0].reason], ["formula", "not applicable"]);
}

/// An entrant that claims `milliseconds` an input, logs its calls, and goes wrong after `right`.
fn scripted(name: char, milliseconds: u64, right: usize, log: &Arc<Mutex<String>>) -> Entrant {
    let log = log.clone();
    Entrant::new(name, Kind::Peer, 2, move |range, passes, answers| {
        let mut log = log.lock().unwrap();
        log.push(name);
        let error = u64::from(log.matches(name).count() > right);
        range.clone().zip(answers).for_each(|(at, it)| *it = Answer::Value(at as u64 + 1 + error));
        Ok(Duration::from_millis(milliseconds * passes * range.len() as u64))
    })
}

#[test]
fn rounds_are_interleaved_and_a_slow_entrant_takes_fewer() {
    let (mut heat, log) = (heat(Treasure::VARIANTS), Arc::default());
    for (name, milliseconds) in [('a', 5), ('b', 10), ('c', 300), ('d', 4000)] {
        heat.enter(scripted(name, milliseconds, usize::MAX, &log));
    }
    heat.select(SECOND, |it| if it.kind == Kind::Peer { Wish::Always } else { Wish::No });
    assert_eq!(heat.race(SECOND).unwrap(), []);
    let times = heat.measurements().into_iter().map(|it| it.time.unwrap());
    let times: Vec<_> = times.map(|it| (it.median_ns, it.samples)).collect();
    assert_eq!(times, [(5e6, 11), (1e7, 11), (3e8, 3), (4e9, 1)]);
    let log = log.lock().unwrap();
    assert!(!log.contains("aaa") && log.contains("ab") && log.contains("ba"), "{log}");
}

#[test]
fn an_answer_that_goes_wrong_later_is_caught() {
    let mut heat = heat(Treasure::VARIANTS);
    heat.enter(scripted('a', 5, 3, &Arc::default()));
    heat.select(SECOND, |it| if it.kind == Kind::Peer { Wish::Always } else { Wish::No });
    assert_eq!(heat.race(SECOND).unwrap().len(), 1);
    assert!(timed(&heat).is_empty());
}
