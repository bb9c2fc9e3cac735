//! `list`, `solve`, `gen` and `check` as a user runs them.

use std::process::Command;
use std::{fs, io};

/// The exit status, standard output and standard error.
fn run(arguments: &str, stdin: &str, folder: &std::path::Path) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_gridbench"));
    let output =
        command.args(arguments.split(' ')).current_dir(folder).write_stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn gridbench(arguments: &str, stdin: &str) -> (i32, String, String) {
    run(arguments, stdin, tempfile::tempdir().unwrap().path())
}

#[test]
fn solve_prints_the_answer_alone() {
    assert_eq!(gridbench("solve bucket", "B.R\n..L\n"), (0, "2\n".into(), String::new()));
    assert_eq!(gridbench("solve bucket - --simd portable --threads 1", "BRL").1, "-1\n");
}

#[test]
fn bad_input_and_usage_exit_2() {
    for (arguments, stdin, cause) in [
        ("solve treasure", "1 2\nLX\n", "standard input: line 2, column 2"),
        ("solve treasure missing.in", "", "missing.in"),
        ("solve taxi --variant best", "", "it has naive, queue, bitset"),
        ("solve bucket --variant formula", "BRL", "only for farms with at most one rock"),
        ("solve bucket --simd mmx", "B.L", "portable"),
        ("gen taxi --passengers 999", "", "do not fit"),
        ("gen taxi --family open --passengers 4000000000", "", "do not fit on 400 cells"),
        ("check routes --map a.map", "", "--map is for a file"),
        ("gen treasure --size 9000", "", "over the limit"),
    ] {
        let (status, out, error) = gridbench(arguments, stdin);
        assert_eq!((status, out.as_str()), (2, ""), "{arguments}");
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}

#[test]
fn the_inexact_variant_is_labelled() {
    assert!(gridbench("list treasure", "").1.contains("pruned      (inexact)"));
    assert!(gridbench("solve treasure --variant pruned", "1 2\nLL").2.contains("inexact"));
}

#[test]
fn generated_pairs_pass_check_until_an_answer_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run(arguments, "", folder.path());
    assert_eq!(run("gen taxi --size 6 --count 3 --out cases").0, 0);
    assert_eq!(run("check taxi cases").0, 0);
    let answer = folder.path().join("cases/taxi-001.out");
    fs::write(&answer, "\u{FEFF}7\r\n").unwrap();
    let (status, report, _) = run("check taxi cases");
    assert!(status == 1 && report.contains("taxi-001.in"), "{report}");
    assert_eq!(run("gen taxi --size 6 --count 3 --out cases").0, 2, "it must not overwrite");
}

#[test]
fn gen_builds_on_a_given_map() {
    let (_, city, _) = gridbench("gen taxi --map - --passengers 1", "1 2\nLL\n");
    assert!(city.starts_with("2 1 500000\n0 0\n1 1\n"), "{city}");
}

#[test]
fn a_closed_pipe_ends_quietly_and_hides_no_finding() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("right.in", "B.L"), ("wrong.in", "B.L"), ("wrong.out", "7")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let gridbench = env!("CARGO_BIN_EXE_gridbench");
    // Each `--` starts an outside program that prints no answer.
    for (arguments, status) in [
        ("gen treasure --size 1000", 0),
        ("check bucket right.in", 0),
        ("check bucket wrong.in", 1),
        ("check bucket right.in --", 1),
        ("check bucket --", 1),
        ("compare bucket wrong.in --variants tuned", 1),
        ("compare bucket wrong.in --variants tuned --json", 1),
        ("stress bucket --shrink-time 0.01 --", 1),
    ] {
        let (_, unread) = io::pipe().unwrap();
        let mut command = Command::new(gridbench);
        command.args(arguments.split(' ')).current_dir(&folder).stdout(unread);
        if arguments.ends_with("--") {
            command.args([gridbench, "solve", "taxi"]);
        }
        let output = command.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {said}");
        if arguments.starts_with("compare") {
            assert!(said.lines().all(|line| line.contains("debug build")), "{arguments}: {said}");
        } else {
            assert_eq!(said, "", "{arguments}");
        }
    }
}
