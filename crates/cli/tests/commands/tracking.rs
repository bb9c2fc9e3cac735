//! `diff`, `record` and `report`, as far as they go without building anything.
//!
//! `frozen-record.json` is a cut of a real run in format 1. Never edit it: it stands for the
//! records that users have.

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder that passes for a checkout, with the frozen record as `results/old.json`.
struct Checkout(TempDir);

impl Checkout {
    fn new() -> Self {
        let checkout = Self(tempfile::tempdir().unwrap());
        checkout.write("Cargo.toml", "[package]\nname = 'gridbench'\n[workspace]\n");
        checkout.write("src/main.rs", "");
        checkout.write("results/old.json", include_str!("frozen-record.json"));
        Command::new("git").arg("init").current_dir(&checkout.0).assert().success();
        checkout
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes `results/new.json`: a later record, which `edit` makes from the frozen one.
    fn later_record(&self, edit: impl FnOnce(&mut Value)) {
        let mut record: Value = serde_json::from_str(&self.read("results/old.json")).unwrap();
        record["date"] = json!("2099-01-01T00:00:00Z");
        edit(&mut record);
        self.write("results/new.json", &record.to_string());
    }

    fn command(&self, words: &str) -> Command {
        let mut command = cargo_bin_cmd!("gridbench");
        command.current_dir(&self.0).args(words.split(' '));
        command
    }

    fn run(&self, words: &str, status: i32) -> String {
        said(&mut self.command(words), status)
    }
}

const DIFF: &str = "diff results/old.json results/new.json";

/// Standard output and then standard error, with runs of blanks as one.
fn said(command: &mut Command, status: i32) -> String {
    let output = command.assert().code(status).get_output().clone();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let rest = parts.iter().try_fold(text, |rest, part| Some(rest.split_once(part)?.1));
    assert!(rest.is_some(), "{parts:?} are not in this order in: {text}");
}

/// The result of `variant` on the first case, bucket/open/10.
fn result<'a>(record: &'a mut Value, variant: &str) -> &'a mut Value {
    let results = record["cases"][0]["results"].as_array_mut().unwrap();
    results.iter_mut().find(|result| result["variant"] == variant).unwrap()
}

fn scale(record: &mut Value, variant: &str, factor: f64) {
    let instructions = &mut result(record, variant)["instructions"];
    *instructions = json!(instructions.as_f64().unwrap() * factor);
}

#[test]
fn regressions_come_first_and_only_past_the_threshold() {
    let checkout = Checkout::new();
    checkout.later_record(|record| {
        for (variant, factor) in
            [("naive", 0.5), ("bitset", 1.05), ("pruned", 1.019), ("tuned", 1.2)]
        {
            scale(record, variant, factor);
        }
        result(record, "formula")["variant"] = json!("renamed");
        record["cases"][1]["input_hash"] = json!("0");
    });
    let text = checkout.run(DIFF, 1);
    assert_in_order(&text, &["Regressions", "10/tuned", "+20.0%", "10/bitset", "+5.0%", "Gains"]);
    assert_in_order(
        &text,
        &["-50.0%", "Added bucket/open/10/renamed Removed bucket/open/10/formula"],
    );
    assert_in_order(&text, &["Changed inputs", "bucket/noise/10"]);
    assert_in_order(&text, &["by variant", "bucket/tuned 2 +9.5% +0.0% to +20.0%"]);
    assert_in_order(
        &text,
        &["FAILED: more instructions on 2 cases of bucket/tuned, bucket/bitset (+20.0% on"],
    );
    assert!(!text.contains("treasure/tuned"), "a row that did not change is in: {text}");
    checkout.run(&format!("{DIFF} --variants naive,p* --allow-missing"), 0);
    checkout.run(&format!("{DIFF} --threshold 25 --allow-missing"), 0);
    checkout.run(&format!("{DIFF} --filter open/10/(naive|pruned)"), 0);
}

#[test]
fn a_changed_answer_fails_even_on_a_later_input() {
    let checkout = Checkout::new();
    checkout.later_record(|record| result(record, "tuned")["answers_hash"] = json!("0"));
    assert_in_order(&checkout.run(DIFF, 1), &["Changed answers", "10/tuned on a later input"]);
}

#[test]
fn what_can_no_longer_be_compared_fails_unless_it_is_allowed() {
    let checkout = Checkout::new();
    checkout.later_record(|record| set_heap(record, "tuned", 100));
    checkout.write("results/old.json", &checkout.read("results/new.json"));
    let fails = |cause, edit: fn(&mut Value)| {
        checkout.later_record(edit);
        assert_in_order(&checkout.run(DIFF, 1), &["FAILED", cause, "--allow-missing"]);
        checkout.run(&format!("{DIFF} --allow-missing"), 0);
    };
    fails("gone or renamed: 1", |record| {
        scale(record, "pruned", 5.0);
        result(record, "pruned")["variant"] = json!("renamed");
    });
    fails("gone or renamed: 1", |record| drop(record["cases"].as_array_mut().unwrap().remove(1)));
    fails("gives other inputs: 1", |record| record["cases"][1]["input_hash"] = json!("0"));
    fails("no longer measured: 1", |it| result(it, "tuned")["peak_heap_bytes"] = json!(null));
}

#[test]
fn a_new_default_is_held_to_the_reference_and_to_the_old_default() {
    let checkout = Checkout::new();
    let with_default = |edit: fn(&mut Value)| {
        checkout.later_record(|record| {
            let mut new = result(record, "tuned").clone();
            new["variant"] = json!("new");
            record["cases"][0]["results"].as_array_mut().unwrap().push(new);
            record["cases"][0]["default_variant"] = json!("new");
            edit(record);
        });
    };
    with_default(|_| ());
    assert_in_order(&checkout.run(DIFF, 0), &["Added bucket/open/10/new"]);
    with_default(|record| result(record, "new")["answer"] = json!(99));
    assert_in_order(&checkout.run(DIFF, 1), &["Wrong answers", "10/new it disagrees with naive"]);
    with_default(|record| scale(record, "new", 5.0));
    assert_in_order(&checkout.run(DIFF, 1), &["Regressions", "10/new", "+400"]);
}

#[test]
fn a_change_to_many_cases_is_told_in_a_few_lines() {
    let checkout = Checkout::new();
    let with_cases = |count: usize, factor: f64| {
        checkout.later_record(|record| {
            scale(record, "tuned", factor);
            let mut cases = vec![record["cases"][0].clone(); count];
            cases.iter_mut().zip(0..).for_each(|(it, at)| it["family"] = json!(format!("f{at}")));
            record["cases"] = json!(cases);
        });
    };
    with_cases(50, 1.0);
    checkout.write("results/old.json", &checkout.read("results/new.json"));
    with_cases(100, 2.0);
    assert_in_order(&checkout.run(DIFF, 1), &["(3 of 50;", "Added bucket/*/10: f50 f51 "]);
    assert_eq!(
        checkout.run(&format!("{DIFF} --filter tuned"), 1).matches("/tuned more").count(),
        50
    );
}

#[test]
fn another_machine_is_a_warning() {
    let checkout = Checkout::new();
    checkout.later_record(|it| (it["compiler"], it["cpu"]) = (json!("rustc 9"), json!("Z80")));
    assert_in_order(&checkout.run(DIFF, 0), &["ok:", "compilers differ", "CPUs differ"]);
}

#[test]
fn nothing_passes_for_want_of_data() {
    let checkout = Checkout::new();
    checkout.later_record(|record| {
        let cases = record["cases"].as_array_mut().unwrap();
        cases.iter_mut().for_each(|case| case["input_hash"] = json!("0"));
    });
    let text = checkout.run(&format!("{DIFF} --allow-missing"), 2);
    assert_in_order(&text, &["INCOMPLETE", "no counted case in common"]);
    checkout.later_record(|record| record["counted_simd"] = json!("other"));
    assert_in_order(&checkout.run(DIFF, 2), &["not tested: the SIMD level"]);
    checkout.later_record(|record| {
        let cases = record["cases"].as_array_mut().unwrap().iter_mut();
        let results = cases.flat_map(|case| case["results"].as_array_mut().unwrap());
        results.for_each(|result| result["peak_heap_bytes"] = json!(null));
    });
    checkout.write("results/old.json", &checkout.read("results/new.json"));
    assert_in_order(&checkout.run(DIFF, 0), &["No heap was compared"]);
    assert_in_order(
        &checkout.run(&format!("{DIFF} --heap-threshold 5"), 2),
        &["not tested: the heap"],
    );
    assert_in_order(&checkout.run("diff --base nowhere", 2), &["no commit \"nowhere\""]);
    assert_in_order(&checkout.run("diff --base nowhere --bisect", 125), &["no commit"]);
    for words in ["diff --bisect", "diff results/old.json", "diff --threshold nan"] {
        checkout.run(words, 2);
    }
}

#[test]
fn a_gate_that_cannot_run_fails_unless_there_is_no_history() {
    let checkout = Checkout::new();
    checkout.later_record(|it| (it["compiler"], it["dirty"]) = (json!("rustc 9"), json!(false)));
    let text = checkout.run("diff --gate", 125);
    assert_in_order(&text, &["gate did not run", "2099", "clone lacks", "compiler is rustc 9"]);
    fs::remove_dir_all(checkout.path("results")).unwrap();
    assert_in_order(&checkout.run("diff --gate", 125), &["gate did not run", "no record"]);
    assert_in_order(&checkout.run("report", 2), &["holds no record"]);
    let commit =
        "-c user.name=A -c user.email=a@example.com commit --no-gpg-sign --allow-empty -m a";
    for status in [125, 2] {
        Command::new("git").args(commit.split(' ')).current_dir(&checkout.0).assert().success();
        assert_in_order(&checkout.run("diff --gate", status), &["`gridbench record` makes one"]);
    }
    checkout.write(
        "results/old.json",
        &include_str!("frozen-record.json").replace("rustc 1", "rustc 9"),
    );
    assert_in_order(&checkout.run("diff --gate", 2), &["gate cannot run", "compiler is rustc 9"]);
}

#[test]
fn a_git_that_fails_is_not_a_missing_commit() {
    let checkout = Checkout::new();
    checkout.later_record(|it| (it["compiler"], it["dirty"]) = (json!("rustc 9"), json!(false)));
    checkout.write(".git/config", "[broken");
    for words in ["diff", "diff --gate"] {
        assert_in_order(&checkout.run(words, 2), &["git failed", "config"]);
    }
}

#[test]
fn damaged_and_newer_records_are_refused_by_name() {
    let checkout = Checkout::new();
    let refusal = |cause| {
        for words in [DIFF, "report", "diff --gate"] {
            assert_in_order(&checkout.run(words, 2), &["new.json", cause]);
        }
    };
    checkout.write("results/new.json", &checkout.read("results/old.json")[..900]);
    refusal("damaged record: EOF");
    checkout.write("results/new.json", r#"{"format": 2}"#);
    refusal("needs a newer gridbench");
    checkout.later_record(|record| scale(record, "tuned", 0.0));
    refusal("bucket/open/10/tuned is out of range");
    checkout.later_record(|record| record["commit"] = json!("--all"));
    refusal("not a full hash");
    checkout.later_record(|record| record["cases"][0]["size"] = json!("../10"));
    refusal("a size is not one word");
}

#[test]
fn a_record_that_an_editor_saved_again_is_the_same_record() {
    let checkout = Checkout::new();
    let text = format!("\u{FEFF}{}", checkout.read("results/old.json").replace('\n', "\r\n"));
    for bytes in
        [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(checkout.path("results/new.json"), bytes).unwrap();
        assert_in_order(
            &checkout.run(&format!("{DIFF} --threshold 0"), 0),
            &["19 counts", "ok: nothing moved"],
        );
    }
}

#[test]
fn a_missing_checkout_or_valgrind_is_named() {
    let checkout = Checkout::new();
    let mut count = checkout.command("count");
    count.env("PATH", Path::new(env!("CARGO")).with_file_name(""));
    assert_in_order(&said(&mut count, 2), &["install valgrind", "--time-only"]);
    fs::remove_file(checkout.path("Cargo.toml")).unwrap();
    for words in ["count", "diff", "record", "report"] {
        assert_in_order(&checkout.run(words, 2), &["works on a checkout"]);
    }
}

#[test]
fn the_report_is_made_from_the_records_and_keeps_their_text_as_text() {
    let checkout = Checkout::new();
    let readme = "above\n<!-- headline:start -->stale<!-- headline:end -->\nbelow\n";
    checkout.write("README.md", readme);
    checkout.later_record(|record| {
        scale(record, "formula", 1.1);
        result(record, "naive")["time"]["median_ns"] = json!(600.0);
        result(record, "tuned")["time"]["median_ns"] = json!(1200.0);
        record["cases"].as_array_mut().unwrap().last_mut().unwrap()["family"] = json!("<b>|,");
    });
    checkout.run("report", 0);

    let [page, readme, csv] =
        ["results/README.md", "README.md", "results/results.csv"].map(|name| checkout.read(name));
    let history = checkout.read("results/details/instruction-history.md");
    assert_in_order(&page, &[r"\<b\>\|,/map", "cases we lose", "bucket/open/10", "MISSED"]);
    assert_in_order(&history, &["formula", "+10.0%"]);
    assert_in_order(&readme, &["above\n", "bucket", "worst 0.50x", "end -->\nbelow\n"]);
    assert_in_order(&csv, &["date,commit,", "2099-01-01", "\"treasure/<b>|,/map\",tuned,"]);
    assert_in_order(&checkout.read("results/charts/treasure-size-map.svg"), &["&lt;b&gt;|,"]);
    let pages = [&*page, &history, &checkout.read("results/details/bucket.md")].concat();
    for kind in ["families", "size-10", "sizes", "history"] {
        let chart = format!("charts/bucket-{kind}.svg");
        assert!(pages.contains(&chart) && checkout.path("results").join(chart).is_file());
    }
    checkout.run("report", 0);
    assert_eq!([checkout.read("results/README.md"), checkout.read("README.md")], [page, readme]);
}

#[test]
fn no_name_or_hash_is_a_number_a_formula_or_broken_xml() {
    let checkout = Checkout::new();
    checkout.later_record(|record| {
        record["cases"][0]["input_hash"] = json!("6619380799e26689");
        record["cases"][0]["family"] = json!("a\u{1}\u{FFFF}b");
        result(record, "pruned")["variant"] = json!("=1+\u{1B}1");
    });
    checkout.run("report", 0);
    let csv = checkout.read("results/results.csv");
    assert_in_order(&csv, &["bucket/a  b/10,'=1+ 1,", ",sha256:6619380799e26689,"]);
    for chart in fs::read_dir(checkout.path("results/charts")).unwrap() {
        roxmltree::Document::parse(&fs::read_to_string(chart.unwrap().path()).unwrap()).unwrap();
    }
}

#[test]
fn gains_are_over_shared_cases_and_never_from_one_sample() {
    let checkout = Checkout::new();
    let marked = |pair| format!("<!-- gain bucket {pair} -->stale<!-- end -->\n");
    let lesson = ["formula over queue", "tuned over naive", "none over naive"].map(marked).concat();
    checkout.write("docs/optimizations.md", &lesson);
    checkout.write("README.md", "<!-- headline:start --><!-- headline:end -->");
    checkout.later_record(|record| {
        result(record, "bitset")["variant"] = json!("queue");
        for (variant, time) in [("queue", 1234.0), ("formula", 10.0), ("tuned", 100.0)] {
            result(record, variant)["time"]["median_ns"] = json!(time);
        }
        result(record, "naive")["time"]["samples"] = json!(1);
    });
    checkout.run("report", 0);
    assert_in_order(
        &checkout.read("docs/optimizations.md"),
        &["**120x** over `queue` on 1 case,", "`naive` on 2 cases", "not in the newest record"],
    );
    let readme = checkout.read("README.md");
    let rows: Vec<_> = readme.lines().filter(|line| line.starts_with("| bucket")).collect();
    assert_eq!(rows.len(), 1);
    assert_in_order(rows[0], &["queue", "12x, worst 12x (1 case)"]);
    assert_in_order(
        &checkout.read("results/README.md"),
        &["1 of 3", "12x over queue; at worst 12x", "one short sample are left out; there are 1"],
    );
}

fn set_heap(record: &mut Value, variant: &str, bytes: u64) {
    result(record, variant)["peak_heap_bytes"] = json!(bytes);
}

#[test]
fn a_heap_fails_past_both_limits() {
    let checkout = Checkout::new();
    let variants = ["naive", "bitset", "pruned", "tuned"];
    let heaps = |bytes: [u64; 4]| {
        checkout.later_record(|it| {
            variants.into_iter().zip(bytes).for_each(|(name, bytes)| set_heap(it, name, bytes))
        });
    };
    heaps([100, 100_000, 100_000, 0]);
    checkout.write("results/old.json", &checkout.read("results/new.json"));
    heaps([4196, 110_000, 50_000, 5000]);
    let found: Value = serde_json::from_str(&checkout.run(&format!("{DIFF} --json"), 1)).unwrap();
    let entry = |variant, base, now| json!([{"case": "bucket/open/10", "variant": variant, "measure": "heap", "base": base, "now": now}]);
    assert_eq!(
        json!([found["format"], found["regressions"], found["gains"]]),
        json!([1, entry("tuned", 0, 5000), entry("pruned", 100_000, 50_000)])
    );
    let text = checkout.run(&format!("{DIFF} --heap-threshold 5"), 1);
    assert_in_order(
        &text,
        &["10/tuned more heap +0.0% 0 B to 4.88 KiB", "10/bitset", "FAILED: more heap on 2 cases"],
    );
}

#[test]
fn names_stay_text_in_markdown() {
    let checkout = Checkout::new();
    checkout.later_record(|record| record["cases"][0]["family"] = json!("<b>|`a`\n# x"));
    checkout.write("results/old.json", &checkout.read("results/new.json"));
    checkout.later_record(|record| {
        scale(record, "tuned", 1.2);
        result(record, "naive")["variant"] = json!("[a](b)");
    });
    let text = checkout.run(&format!("{DIFF} --markdown"), 1);
    assert_in_order(
        &text,
        &["FAILED", "### Regressions", r"| bucket/\<b\>\|\`a\` # x/10/tuned |", r"/\[a\](b)"],
    );
}

#[test]
fn ratios_stand_side_by_side_only_over_the_same_cases() {
    let checkout = Checkout::new();
    checkout.later_record(|record| {
        let case = |size: &str, flags: &str, times: &[(&str, f64)]| {
            let result = |&(variant, time): &(&str, f64)| {
                let kind = if variant == "theirs" { "peer" } else { "exact" };
                let time =
                    json!({"median_ns": time, "low_ns": time, "high_ns": time, "samples": 3});
                json!({"variant": variant, "kind": kind, "threads": 1, "time": time})
            };
            let mut case = record["cases"][0].clone();
            (case["family"], case["size"], case["flags"]) =
                (json!("noise"), json!(size), json!(flags));
            (case["cells"], case["results"]) =
                (json!(size.len()), times.iter().map(result).collect());
            case
        };
        record["cases"] = json!([
            case("7", "", &[("queue", 2.0), ("tuned", 1.0)]),
            case("77", "", &[("queue", 8.0), ("tuned", 1.0), ("theirs", 30.0)]),
            case("777", "pairs=9", &[("tuned", 1.0), ("theirs", 500.0)]),
        ]);
    });
    checkout.run("report", 0);
    let page = checkout.read("results/README.md");
    let mean = |cell: &str| cell.split(';').next().unwrap().trim().to_owned();
    let rows = page.lines().filter(|line| line.contains(" of 3 |"));
    let rows: Vec<Vec<_>> =
        rows.map(|row| row.split('|').skip(3).take(3).map(mean).collect()).collect();
    assert_eq!(rows, [["7, 77", "4.0x", ""], ["77", "8.0x", "30x"], ["777", "", "500x"]]);
    let chart = checkout.read("results/charts/bucket-sizes.svg");
    assert!(chart.contains("\n77\n") && !chart.contains("\n777\n"), "{chart}");
    assert_in_order(&page, &["this run met", "| library-field "]);
}

#[test]
fn a_report_replaces_no_file_of_the_users() {
    for name in ["README.md", "results.csv", "details/bucket.md", "charts/headline.svg"] {
        let (checkout, path) = (Checkout::new(), format!("results/{name}"));
        checkout.write(&path, "My notes");
        assert_in_order(&checkout.run("report", 2), &[name, "is not part of a report"]);
        assert_eq!(checkout.read(&path), "My notes");
        assert!(!checkout.path("results/details/instruction-history.md").exists());
    }
}

#[test]
fn a_report_removes_only_what_it_wrote() {
    let checkout = Checkout::new();
    checkout.run("report", 0);
    checkout.write("results/details/notes.md", "My notes");
    checkout.write("results/charts/copy.svg", &checkout.read("results/charts/bucket-size-10.svg"));
    checkout.later_record(|record| {
        record["cases"].as_array_mut().unwrap().retain(|case| case["problem"] != "bucket");
    });
    checkout.run("report", 0);
    let names =
        ["details/notes.md", "charts/copy.svg", "details/bucket.md", "charts/bucket-size-10.svg"];
    let exists = names.map(|name| checkout.path("results").join(name).exists());
    assert_eq!(exists, [true, true, false, false]);
}
