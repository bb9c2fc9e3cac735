//! The work that variants report, and its pictures.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

use crate::common::Folder;

fn printed(words: &[&str], input: &str, status: i32) -> String {
    let run = cargo_bin_cmd!("gridbench").args(words).write_stdin(input).assert().code(status);
    let output = run.get_output();
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

/// Two pairs along a row of five cells: from the left end to the middle, and from there to the right end.
const ROW: &str = "1 5 2\n.....\n1 1 1 3\n1 3 1 5\n";

/// The names of some variants, their searches and their cells.
type Counts = (&'static str, u64, u64);

/// A problem, an input, and counts that were worked out on paper.
#[rustfmt::skip]
const ON_PAPER: &[(&str, &str, &[Counts])] = &[
    // Every search reaches all nine cells. Only the corners have at most two neighbours.
    ("treasure", "LLL\nLLL\nLLL\n", &[("naive queue bitset parallel", 9, 81), ("pruned", 4, 36)]),
    // A tree is one pass.
    ("treasure", "LLL\nLWW\n", &[("tuned", 1, 4)]),
    // The islands have 2 and 3 cells, and 2 * 2 + 3 * 3 = 13.
    ("treasure", "LLWLLL\n", &[("naive queue bitset parallel pruned", 5, 13)]),
    // A search stops at the lake. `parallel` has one from each end, which both cover this small farm.
    ("bucket", "B.L.\n", &[("naive queue bitset pruned", 1, 3), ("parallel", 2, 8), ("formula tuned", 0, 0)]),
    // The approach and the ride take one step each, so a ball has three of the four cells. `naive`
    // reaches all four both times, and the ride of `pruned` only its two ends.
    ("taxi", "2 1 9\n0 0\n0 0\n1 1\n1 2 2 2\n", &[("naive", 2, 8), ("queue bitset parallel tuned", 2, 6), ("pruned", 2, 5)]),
    // From the middle, a search that does not aim goes both ways: 3 + 5 cells.
    // An index is one pass. The cut of `labels` is the middle cell, and both pairs cross it.
    ("routes", ROW, &[("naive queue bitset", 2, 8), ("pruned parallel tuned", 2, 6), ("indexed prepared labels", 1, 5)]),
    // The dive finds a wall ahead, and goes round it through the lower row.
    ("routes", "2 3 1\n.#.\n...\n1 1 1 3\n", &[("tuned", 1, 5)]),
    // A* also reaches the one cell behind its start. A jump reaches only its two ends.
    ("octile", ROW, &[("naive", 2, 8), ("astar", 2, 7), ("pruned bitset parallel tuned", 2, 4), ("prepared", 1, 5)]),
    ("terrain", "1 5 2\n11111\n1 1 1 3\n1 3 1 5\n", &[("naive buckets bitset", 2, 8), ("pruned parallel", 2, 7), ("tuned", 2, 10)]),
];

#[test]
fn counts_equal_those_worked_out_on_paper() {
    for &(problem, input, table) in ON_PAPER {
        let answer = printed(&["solve", problem], input, 0);
        for &(variants, searches, cells) in table {
            for variant in variants.split(' ') {
                let said =
                    printed(&["solve", problem, "--explain", "--variant", variant], input, 0);
                let work = said.split_once("work: ").unwrap().1.split(' ');
                let counts =
                    Vec::from_iter(work.take(4).filter_map(|word| word.parse::<u64>().ok()));
                assert_eq!(counts, [searches, cells], "{problem} {variant}");
                assert!(said.starts_with(&answer), "{problem} {variant}");
            }
        }
    }
}

#[test]
fn compare_gives_the_work_of_each_result() {
    let words = ["compare", "treasure", "--json", "--all-samples", "--variants=naive"];
    let run = cargo_bin_cmd!("gridbench").args(words).write_stdin("LL\nLL\n").assert().success();
    let report: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(report["results"][0]["work"].to_string(), r#"{"cells":16,"searches":4}"#);
}

/// The words of an SVG that show where nothing is animated.
fn still_words(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let is_passing =
        |node: roxmltree::Node| node.attribute("class").is_some_and(|it| it.starts_with('o'));
    let texts = document
        .descendants()
        .filter(|it| it.has_tag_name("text") && !it.ancestors().any(is_passing));
    texts.filter_map(|it| it.text()).map(str::to_owned).collect()
}

#[test]
fn a_picture_has_a_panel_for_each_variant_and_an_animation_ends_in_it() {
    let (folder, map) = (Folder::with(&[]), "LLL\nLLL\nLLL\n");
    let path = folder.path("work.svg");
    let words = ["draw", "treasure", "--variants=pruned,naive", "--svg", path.to_str().unwrap()];
    for animate in [&[][..], &["--animate"]] {
        let text = printed(&[&words, animate].concat(), map, 0);
        assert!(
            text.find("pruned (inexact)") < text.find("naive") && text.contains("81"),
            "{text}"
        );
        let (svg, words) = (folder.read("work.svg"), still_words(&folder.read("work.svg")));
        let counts = Vec::from_iter(
            words.iter().filter(|it| it.ends_with(" searches") || it.ends_with(" cells")),
        );
        assert_eq!(counts, ["4 searches", "36 cells", "9 searches", "81 cells"]);
        assert_eq!(svg.contains("@keyframes"), !animate.is_empty());
        assert!(!svg.contains("<script") && !svg.contains("vector-effect"));
    }
    printed(&["draw", "treasure", "--animate"], map, 2);
}

#[test]
fn a_variant_that_is_too_slow_to_draw_is_a_gap() {
    let map = format!("{}\n", "L".repeat(900)).repeat(900);
    let text = printed(&["draw", "treasure", "--variants=naive,tuned"], &map, 2);
    assert!(text.contains("not tested: naive: too slow") && text.contains("1798"), "{text}");
}
