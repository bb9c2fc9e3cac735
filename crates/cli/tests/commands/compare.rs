//! `gridbench compare`: what it ranks, skips and refuses. No test depends on a time.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

const MAP: &str = "2 3\nLLL\nLWL\n";

fn compare(arguments: &[&str], input: &str) -> Assert {
    cargo_bin_cmd!("gridbench")
        .args(["compare", "--all-samples"])
        .args(arguments)
        .write_stdin(input)
        .assert()
}

fn printed(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The JSON result of `variant`.
fn result(run: &Assert, variant: &str) -> Value {
    let report: Value = serde_json::from_str(&printed(run)).unwrap();
    let results = report["results"].as_array().unwrap();
    results.iter().find(|it| it["variant"] == variant).unwrap().clone()
}

#[test]
fn json_has_the_promised_fields_and_says_what_was_skipped() {
    let run = compare(&["bucket", "--json", "--variants", "NAIVE, formula"], "BR.\n...\nR.L\n");
    let report: Value = serde_json::from_str(&printed(&run.code(2))).unwrap();
    let [naive] = &report["results"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(report["format"], 1);
    assert_eq!(
        json!([naive["input"], naive["variant"], naive["answer"]]),
        json!(["-", "naive", 3])
    );
    assert!(naive["median_ns"].as_f64().unwrap() >= naive["low_ns"].as_f64().unwrap());
    let skip = json!({"input": "-", "variant": "formula", "reason": "not applicable"});
    assert_eq!(report["skipped"], json!([skip]));
}

#[test]
fn an_inexact_variant_is_labelled_and_has_no_rank() {
    let table = printed(&compare(&["treasure"], MAP).success());
    let last: Vec<_> = table.lines().last().unwrap().split_whitespace().take(4).collect();
    assert_eq!(last, ["-", "pruned", "(inexact)", "4"], "{table}");
}

#[test]
fn a_known_answer_that_differs_is_a_finding_with_no_time() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.in"), MAP).unwrap();
    fs::write(folder.path().join("a.out"), "5\n").unwrap();
    let arguments = ["treasure", folder.path().to_str().unwrap(), "--json", "--variants=tuned"];
    let tuned = result(&compare(&arguments, "").code(1), "tuned");
    assert_eq!(tuned["fault"], "tuned gives 4 and the known answer 5");
    assert_eq!(tuned.get("median_ns"), None);
}

#[test]
fn bad_usage_and_bad_input_exit_2() {
    compare(&["treasure", "--variants", "naive,quick"], MAP).code(2).stdout("");
    compare(&["taxi"], MAP).code(2).stdout("");
    compare(&["treasure", "--", "./no-such-program"], MAP).code(2).stdout("");
}

#[cfg(unix)]
#[test]
fn an_outside_program_is_timed_only_if_it_is_right() {
    let run = |script: &str| {
        compare(
            &[
                "treasure",
                "--json",
                "--variants=naive",
                "--judge=baekjoon",
                "--",
                "sh",
                "-c",
                script,
            ],
            MAP,
        )
    };
    let right = run("echo 4").success();
    for result in ["program", "naive"].map(|name| result(&right, name)) {
        assert!(result["median_ns"].is_number() && result["cpu_ns"].is_number(), "{result}");
        assert_eq!(result.get("peak_heap_bytes"), Some(&Value::Null));
    }
    let once = tempfile::tempdir().unwrap();
    let wrong_once = &*format!("mkdir '{}/seen' && echo 3 || echo 4", once.path().display());
    assert_eq!(result(&run(wrong_once).code(1), "program")["fault"], "program gives 3 and naive 4");
    for (script, fault) in
        [("echo 3", "program gives 3 and naive 4"), ("true", "program prints nothing")]
    {
        let program = result(&run(script).code(1), "program");
        assert_eq!((&program["fault"], program.get("median_ns")), (&json!(fault), None));
    }
}

#[test]
fn generated_sizes_give_a_summary_and_growth() {
    let words = "taxi --family maze --size 5,9 --passengers 2 --variants tuned --json";
    let run = compare(&words.split(' ').collect::<Vec<_>>(), "").success();
    let report: Value = serde_json::from_str(&printed(&run)).unwrap();
    assert_eq!(report["results"][1]["input"], "maze/9x9");
    assert_eq!(
        (&report["summary"][0]["wins"], &report["growth"][0]["sizes"]),
        (&json!(2), &json!(2))
    );
}

#[test]
fn the_heap_follows_the_map() {
    let run = compare(&["bucket", "--size=100,400", "--variants=nai?e", "--json"], "").success();
    let report: Value = serde_json::from_str(&printed(&run)).unwrap();
    let [small, large] =
        [0, 1].map(|at| report["results"][at]["peak_heap_bytes"].as_u64().unwrap());
    assert!(small >= 100 * 100 && (8..32).contains(&(large / small)), "{small} and {large}");
}

#[test]
fn a_flags_list_is_swept_and_drawn_and_the_first_variant_is_the_baseline() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("new/pairs.svg");
    let words = ["routes", "--pairs=2,30", "--variants=t*d,pruned", "--markdown", "--chart"];
    let text = printed(&compare(&[&words[..], &[chart.to_str().unwrap()]].concat(), "").success());
    for part in
        ["### noise,pairs=2/70x70", "### noise,pairs=30/70x70", " over pruned |", "### Summary"]
    {
        assert!(text.contains(part), "{part:?} is not in: {text}");
    }
    let chart = fs::read_to_string(chart).unwrap();
    let chart = roxmltree::Document::parse(&chart).unwrap();
    let words: Vec<_> = chart.descendants().filter_map(|it| it.text()).map(str::trim).collect();
    assert!(
        ["pairs", "2", "30", "tuned", "pruned"].iter().all(|it| words.contains(it)),
        "{words:?}"
    );
    compare(&["routes", "--size=9", "--chart=one-size.svg"], "").code(2).stdout("");
}

#[test]
fn a_familys_list_gets_a_panel_and_seeds_are_inputs_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("chart.svg");
    let words = "treasure --family noise:land=40,75 --family maze:loops=0,5 --size 8 --seed 1,2";
    let mut words = Vec::from_iter(words.split(' '));
    words.extend(["--variants=tuned", "--json", "--chart", chart.to_str().unwrap()]);
    let report: Value = serde_json::from_str(&printed(&compare(&words, "").success())).unwrap();
    let inputs =
        Vec::from_iter(report["results"].as_array().unwrap().iter().map(|it| &it["input"]));
    assert_eq!(inputs.len(), 8);
    assert_eq!(inputs[1..3], [&json!("noise:land=40,seed=2/8x8"), &json!("noise,seed=1/8x8")]);
    let chart = fs::read_to_string(chart).unwrap();
    roxmltree::Document::parse(&chart).unwrap();
    assert!(chart.contains("against land, on noise") && chart.contains("against loops, on maze"));
    compare(&["treasure", "--family=noise:land=40,101"], "").code(2);
}

#[test]
fn only_the_variants_that_a_setting_can_change_run_at_each() {
    let run = compare(&["treasure", "--threads=1,2", "--variants=naive,parallel", "--json"], MAP);
    let report: Value = serde_json::from_str(&printed(&run.success())).unwrap();
    let results = report["results"].as_array().unwrap().iter();
    let mut runs = Vec::from_iter(results.map(|it| format!("{} {}", it["variant"], it["threads"])));
    runs.sort();
    assert_eq!(runs, [r#""naive" null"#, r#""parallel" 1"#, r#""parallel" 2"#]);
    cargo_bin_cmd!("gridbench")
        .args(["solve", "treasure", "--threads=1,2"])
        .write_stdin(MAP)
        .assert()
        .code(2);
}

/// A rival on the same core takes half of every sample that outlasts a time slice.
#[cfg(target_os = "linux")]
#[test]
fn a_busy_machine_still_ranks_what_is_far_apart() {
    if !crate::common::has("taskset") {
        return;
    }
    let line = "core=$(taskset -cp $$ | sed 's/.*[ ,-]//')
        taskset -c $core timeout 60 sh -c 'while :; do :; done' >/dev/null 2>&1 & trap \"kill $!\" EXIT
        taskset -c $core gridbench compare treasure --family open --size 50 --variants naive,tuned";
    let printed = crate::common::Folder::with(&[]).run(line, 0, &["the machine is busy", "naive"]);
    let rows = printed.lines().map(|line| Vec::from_iter(line.split_whitespace().take(2)));
    assert_eq!(Vec::from_iter(rows.skip(2).take(2)), [["1", "tuned"], ["2", "naive"]], "{printed}");
}

#[cfg(unix)]
#[test]
fn a_crash_on_a_later_run_is_a_finding() {
    let script = "echo run >> log; test $(wc -l < log) -lt 3 || exit 3; echo 5";
    let folder = crate::common::Folder::with(&[("mine.sh", script), ("1.in", crate::common::MAP)]);
    let line = "gridbench compare treasure 1.in --variants tuned --judge baekjoon -- sh mine.sh";
    folder.run(line, 1, &["WRONG: program ends with exit status: 3"]);
}
