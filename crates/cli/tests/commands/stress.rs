//! `stress`, `check -- COMMAND`, `gen --pack` and `draw`, as a contestant uses them.

use std::fs;
use std::path::Path;
use std::process::{self, Stdio};
use std::time::Duration;

use assert_cmd::Command;
use tempfile::tempdir;

const GRIDBENCH: &str = env!("CARGO_BIN_EXE_gridbench");

/// Runs `gridbench WORDS -- COMMAND` in `folder`, and gives all that it prints.
fn gridbench(folder: &Path, words: &str, command: &[&str], status: i32) -> String {
    let mut gridbench = Command::new(GRIDBENCH);
    gridbench.current_dir(folder).args(words.split(' ')).args(command.first().map(|_| "--"));
    let output = gridbench.args(command).assert().code(status).get_output().clone();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn shell(folder: &Path, line: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.current_dir(folder).args(["-c", line]);
    shell
}

#[test]
fn a_failure_is_saved_and_its_line_tries_it_again() {
    let folder = tempdir().unwrap();
    let (folder, script) = (folder.path(), "it's $mine.sh");
    fs::write(folder.join("taxi-failure-1.in"), "precious").unwrap();
    fs::write(folder.join(script), "echo -1").unwrap();
    let report = gridbench(folder, "stress taxi", &["sh", script], 1);
    assert!(report.starts_with("taxi: wrong answer") && report.contains("gives -1"), "{report}");
    assert_eq!(fs::read_to_string(folder.join("taxi-failure-1.in")).unwrap(), "precious");
    let input = fs::read_to_string(folder.join("taxi-failure-2.in")).unwrap();
    assert!(input.starts_with("2 1 ") && report.contains(&input), "{report}");

    let line = report.lines().last().unwrap();
    shell(folder, line).assert().code(1);
    fs::write(folder.join(script), format!("exec '{GRIDBENCH}' solve taxi")).unwrap();
    shell(folder, line).assert().success().stdout("taxi: ok (1 of 1 agree)\n");
}

#[test]
fn the_kinds_of_failure_are_told_apart() {
    let folder = tempdir().unwrap();
    for (words, script, kind, detail) in [
        ("", "echo oops >&2; exit 3", "crash", "  oops\n"),
        ("", "echo twelve", "unreadable output", "\"twelve\""),
        (" --timeout 0.1", "sleep 600", "time-out", "--timeout 0.1 --"),
    ] {
        let words = format!("stress bucket --out new/found.in{words}");
        let report = gridbench(folder.path(), &words, &["sh", "-c", script], 1);
        assert!(
            report.starts_with(&format!("bucket: {kind}")) && report.contains(detail),
            "{report}"
        );
    }
}

#[test]
fn a_right_program_passes_through_named_files() {
    let folder = tempdir().unwrap();
    let script = format!("'{GRIDBENCH}' solve bucket buckets.in > buckets.out");
    fs::write(folder.path().join("mine.sh"), script).unwrap();
    fs::write(folder.path().join("buckets.out"), "precious").unwrap();
    let report =
        gridbench(folder.path(), "stress bucket --io buckets --time 0.01", &["sh", "mine.sh"], 0);
    assert!(report.starts_with("bucket: no failure found (inputs tried: "), "{report}");
    assert_eq!(fs::read_to_string(folder.path().join("buckets.out")).unwrap(), "precious");
}

#[test]
fn a_time_out_that_a_busy_machine_explains_is_no_failure() {
    let folder = tempdir().unwrap();
    let script = "mkdir once && sleep 600; mkdir twice && sleep 0.1; exec \"$0\" solve bucket";
    let words = "stress bucket --time 0.01 --timeout 2";
    gridbench(folder.path(), words, &["sh", "-c", script, GRIDBENCH], 0);
    assert!(folder.path().join("twice").exists());
}

#[test]
fn the_thread_count_does_not_change_the_find() {
    let folder = tempdir().unwrap();
    let script = "read side count fuel; test $count -lt 2 && echo 1";
    let [one, three] = [1, 3].map(|threads| {
        let words = format!("stress taxi --threads {threads} --shrink-time 600 --out found.in");
        gridbench(folder.path(), &words, &["sh", "-c", script], 1);
        fs::read_to_string(folder.path().join("found.in")).unwrap()
    });
    assert_eq!(one, three);
}

#[test]
fn what_cannot_be_tested_exits_with_2() {
    let folder = tempdir().unwrap();
    for (words, command, message) in [
        ("stress taxi", &["./missing"][..], "cannot start \"./missing\""),
        ("check taxi", &["./missing"], "cannot start"),
        ("check", &["true"], "name the problem"),
        ("stress taxi", &[], "required"),
        ("stress taxi --variant tuned", &["true"], "cannot be used with"),
        ("stress taxi --time nan", &["true"], "expected seconds"),
        ("stress taxi --io ../x", &["true"], "bare name"),
        ("stress taxi --size 1", &["true"], "no taxi input"),
        ("gen taxi --pack --out test --size 5", &[], "cannot be used with"),
    ] {
        let printed = gridbench(folder.path(), words, command, 2);
        assert!(printed.contains(message), "{words}: {printed}");
    }
}

#[test]
fn a_signal_ends_the_program_too() {
    let folder = tempdir().unwrap();
    let mut stress = process::Command::new(GRIDBENCH)
        .args(["stress", "taxi", "--threads", "1", "--timeout", "600", "--"])
        .args(["sh", "-c", "echo $$ > new; mv new pid; exec sleep 600"])
        .current_dir(&folder)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !folder.path().join("pid").exists() && stress.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    shell(folder.path(), &format!("kill -INT {}", stress.id())).assert().success();
    assert_eq!(stress.wait().unwrap().code(), Some(130));
    shell(folder.path(), "kill -0 $(cat pid)").assert().failure();
}

#[test]
fn a_pack_passes_a_right_program_and_fails_a_wrong_one() {
    let folder = tempdir().unwrap();
    let (folder, right) = (folder.path(), [GRIDBENCH, "solve", "bucket"]);
    gridbench(folder, "gen bucket --pack --out test", &[], 0);
    assert!(folder.join("test/bucket-01-rock-ignored.out").exists());
    assert!(gridbench(folder, "check bucket test", &right, 0).starts_with("bucket: ok"));
    assert!(gridbench(folder, "check bucket", &right, 0).starts_with("bucket: ok"));
    let report = gridbench(folder, "check bucket test", &["echo", "1"], 1);
    assert!(report.starts_with("test/bucket-01-rock-ignored.in: wrong answer"), "{report}");
    assert!(gridbench(folder, "check bucket", &["echo", "1"], 1).starts_with("bucket: FAILED"));
}

#[test]
fn a_picture_has_no_colour_codes_in_a_pipe() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("farm.in"), "B.L\n").unwrap();
    let picture = gridbench(folder.path(), "draw bucket farm.in --svg farm.svg", &[], 0);
    assert!(picture.contains("\n1  B  C  L\n"), "{picture}");
    assert!(fs::read_to_string(folder.path().join("farm.svg")).unwrap().starts_with("<svg "));
}
