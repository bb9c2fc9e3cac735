//! Right programs and files raise no alarm, and a refusal says what to do.

use crate::common::{Folder, MAP, has};

/// Right for bare rows, and crashes on a header.
const BARE_ONLY: &str = "text=$(cat); case $text in *' '*) exit 1;; esac
    echo \"$text\" | gridbench solve terrain";
/// Right for the plain form, and crashes on bare rows.
const PLAIN_ONLY: &str = "text=$(cat); case $text in *' '*) ;; *) exit 1;; esac
    echo \"$text\" | gridbench solve terrain";

#[test]
fn the_length_0_means_that_there_is_no_way() {
    let scenario = "version 1\n0 m.map 3 1 0 0 2 0 0\n0 m.map 3 1 0 0 0 0 0\n";
    let folder = Folder::with(&[("m.map", "1 3\n.@.\n"), ("a.scen", scenario)]);
    folder.run("gridbench check octile a.scen", 0, &["answer file: 1 of 1"]);
    folder.run("gridbench check octile a.scen -- echo -1 0", 0, &["1 of 1 agree"]);
    folder.run("gridbench check octile a.scen -- echo 0 0", 1, &["wrong answer"]);
}

#[test]
fn a_terrain_program_is_sent_the_form_that_it_reads() {
    let files = [("bare.sh", BARE_ONLY), ("plain.sh", PLAIN_ONLY), ("day.txt", "123\n456\n")];
    let folder = Folder::with(&files);
    folder.run("gridbench check terrain day.txt -- sh bare.sh", 0, &["--judge aoc"]);
    folder.run("gridbench check terrain day.txt -- sh plain.sh", 0, &["--judge plain"]);
    folder.run("gridbench check terrain day.txt -- sh -c 'cat > sent; echo 11'", 0, &[]);
    assert_eq!(folder.read("sent"), "123\n456\n");
    folder.run(
        "gridbench stress terrain --time 0.01 -- sh bare.sh",
        0,
        &["bare rows", "no failure"],
    );
}

#[test]
fn a_length_may_have_an_exponent_and_too_few_digits_are_named() {
    let long = format!("2 1016 1\n{0}\n{0}\n1 1 2 1016\n", ".".repeat(1016));
    let folder = Folder::with(&[("a.in", &long)]);
    folder.run("gridbench check octile a.in -- echo 1.02e+03", 0, &[]);
    folder.run("gridbench check octile a.in -- echo 1015", 1, &["too few digits"]);
    assert!(!folder.run("gridbench check octile a.in -- echo 1016", 1, &[]).contains("digits"));
}

#[test]
fn a_source_runs_in_a_judges_environment() {
    let java = "class Main { public static void main(String[] a) { System.out.printf(\"%.3f\", 1.4142); } }";
    let files =
        [("a.js", "console.log(1.4142)"), ("a.java", java), ("a.in", "2 2 1\n..\n..\n1 1 2 2")];
    let (folder, variables) =
        (Folder::with(&files), "FORCE_COLOR=1 JAVA_TOOL_OPTIONS=-Duser.language=de");
    for (tool, file) in [("node", "a.js"), ("javac", "a.java")] {
        if has(tool) {
            folder.run(&format!("{variables} gridbench check octile a.in -- {file}"), 0, &["ok"]);
        }
    }
}

#[test]
fn a_crash_that_the_systems_limits_explain_is_no_finding() {
    let deep = "#include <stdio.h>\nint main() { volatile char a[4 << 20]; a[0] = 5; printf(\"%d\", a[0]); }";
    // What Java prints where it cannot start its threads.
    let jvm = "echo 'Error occurred during initialization of VM'; exit 1";
    let folder = Folder::with(&[("a.in", MAP), ("deep.c", deep), ("java.sh", jvm)]);
    let check = "gridbench check treasure a.in --judge baekjoon --";
    folder.run(&format!("{check} sh java.sh"), 2, &["ulimit -v", "initialization of VM"]);
    if cfg!(target_os = "linux") && has("gcc") {
        folder.run(&format!("ulimit -s 2048; {check} deep.c"), 2, &["2048 KiB", "ulimit -s"]);
        folder.run(&format!("ulimit -S -s 2048; {check} deep.c"), 0, &[]);
    }
}

#[test]
fn a_refusal_names_what_is_read() {
    let wide = format!("{0}\n{0}\n", "123456789".repeat(8));
    let folder = Folder::with(&[
        ("side-first.txt", "2\n12\n34\n"),
        ("spaced.txt", "1 3 2\n4 1 6\n7 2 1\n"),
        ("a.scen", "version 1\n0 m.map 3 1 0 0 2 0 2\n"),
        ("wide.txt", &wide),
    ]);
    for file in ["side-first.txt", "spaced.txt"] {
        folder.run(
            &format!("gridbench solve terrain {file}"),
            2,
            &["ROWS COLUMNS PAIRS", "bare rows"],
        );
    }
    for problem in ["terrain", "treasure", "taxi"] {
        folder.run(&format!("gridbench solve {problem} a.scen"), 2, &["routes and octile"]);
    }
    let refusal =
        folder.run("gridbench gen terrain --map wide.txt", 2, &["--map takes", "Moving AI"]);
    assert!(!refusal.contains("60 digits"), "{refusal}");
}
