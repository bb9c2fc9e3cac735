//! Rankings and targets, from made-up times.

use gridbench_measure::targets::{self, TargetResult};
use gridbench_measure::{CaseResults, Kind, Measurement, Table, Timing, ranking};

fn case(name: &str, times: &[(&str, f64)]) -> CaseResults {
    let [problem, family, size] = name.split('/').collect::<Vec<_>>()[..] else { panic!("{name}") };
    let result = |&(label, time): &(&str, f64)| Measurement {
        variant: label.trim_end_matches("@2").to_owned(),
        kind: match label {
            "guess" => Kind::Inexact,
            _ if label.starts_with("pathfinding") => Kind::Peer,
            _ => Kind::Exact,
        },
        threads: if label.ends_with("@2") { 2 } else { 1 },
        answer: None,
        answers_hash: None,
        instructions: None,
        time: Timing::of(&[time]),
        peak_heap_bytes: Some(1300),
    };
    let (problem, family, size) = (problem.into(), family.into(), size.into());
    let results = times.iter().map(result).collect();
    let (oracle, default_variant) = ("naive".into(), "tuned".into());
    CaseResults {
        problem,
        family,
        size,
        cells: 100,
        oracle,
        default_variant,
        results,
        ..CaseResults::default()
    }
}

/// The mean to two decimals, the worst figure and the verdict.
fn outcome(target: &str, cases: &[CaseResults]) -> Option<(f64, f64, bool)> {
    let target =
        targets::all(gridbench_problems::all()).into_iter().find(|it| it.name == target).unwrap();
    let TargetResult { mean, worst, is_met, .. } = targets::result(&target, cases)?;
    Some(((mean * 100.0).round() / 100.0, worst.1, is_met))
}

#[test]
fn only_an_exact_variant_on_one_thread_wins() {
    let cases = [
        case("p/a/9", &[("naive", 80.0), ("guess", 1.0), ("tuned", 10.0), ("tuned@2", 2.0)]),
        case("p/b/9", &[("naive", 80.0), ("pathfinding", 1.0), ("tuned", 160.0)]),
    ];
    let table = ranking::table(&cases).to_string();
    let rows: Vec<_> = table.lines().map(|it| it.split_whitespace().collect::<Vec<_>>()).collect();
    assert_eq!(
        rows[0][2..],
        ["over", "naive", "naive", "guess", "(inexact)", "tuned", "tuned@2", "pathfinding"]
    );
    assert_eq!(
        [&rows[1][..3], &rows[2][..3]],
        [["a/9", "tuned", "8.00x"], ["b/9", "naive", "1.00x"]]
    );
    // Those that ran on one case of the two have no mean.
    assert_eq!([&rows[3][3..], &rows[4][3..]], [["1.00x", "2.00x"], ["1.00x", "0.50x"]]);
}

#[test]
fn without_the_oracle_speed_ups_are_over_the_first_variant_that_ran() {
    let table = ranking::table(&[case("p/a/9", &[("pruned", 30.0), ("tuned", 10.0)])]).to_string();
    assert!(table.contains("over pruned") && table.contains("3.00x"), "{table}");
}

#[test]
fn a_peer_counts_at_its_faster_search_and_one_loss_misses_the_target() {
    let farm = |name, bfs, astar| {
        case(name, &[("tuned", 10.0), ("pathfinding-bfs", bfs), ("pathfinding-astar", astar)])
    };
    let cases = [farm("bucket/a/1024", 8000.0, 9000.0), farm("bucket/b/1024", 70.0, 5.0)];
    assert_eq!(outcome("bucket-large", &cases), Some((20.0, 0.5, false)));
    assert_eq!(outcome("bucket-large", &cases[..1]), Some((800.0, 800.0, true)));
    assert_eq!(outcome("bucket-large", &[farm("bucket/a/10240", 1.0, 1.0)]), None);
}

#[test]
fn memory_and_threads_are_read_the_right_way_up() {
    let cases = [
        case("treasure/open/128", &[("parallel", 30.0), ("parallel@2", 20.0)]),
        case("treasure/open/4096", &[("tuned", 200.0)]),
    ];
    assert_eq!(outcome("treasure-threads", &cases), Some((1.5, 1.5, false)));
    assert_eq!(outcome("treasure-memory", &cases), Some((13.0, 13.0, false)));
}

#[test]
fn markdown_cells_stay_text() {
    let mut table = Table::new(1, ["name"]);
    table.row(["a|b\n<i>[x]".to_owned()]);
    assert_eq!(table.markdown().lines().last(), Some(r"| a\|b \<i\>\[x\] |"));
}
