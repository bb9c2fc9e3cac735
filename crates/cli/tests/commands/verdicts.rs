//! No false alarm: letters, files, runs that disturb each other, and time. The shell plays the
//! programs.

use crate::common::{Folder, MAP};

/// Right, but it takes any letter except `.` for a wall.
const ATCODER: &str = "tr L '#' | tr W '#' | gridbench solve treasure";
const BAEKJOON: &str = "tr . W | tr '#' W | gridbench solve treasure";

#[test]
fn the_letters_are_chosen_for_the_program() {
    let files =
        [("abc.sh", ATCODER), ("boj.sh", BAEKJOON), ("d.in", "2 2\n#.\n#.\n"), ("l.in", MAP)];
    let folder = Folder::with(&files);
    folder.run("gridbench check treasure . -- sh abc.sh", 0, &["2 of 2", "`.` and `#`"]);
    folder.run("gridbench check treasure . -- sh boj.sh", 0, &["2 of 2", "`L` and `W`"]);
    folder.run("gridbench check treasure . --judge baekjoon -- sh abc.sh", 1, &["gives 0"]);
    folder.run("gridbench check taxi --judge atcoder -- true", 2, &["it has baekjoon"]);
    folder.run("gridbench check treasure --judge atcoder", 2, &["--judge is for a program"]);
}

#[test]
fn compare_generates_what_the_judge_would_send_or_says_that_it_would_not() {
    let folder = Folder::with(&[("abc.sh", &format!("tee sent.in | {ATCODER}"))]);
    let line = "gridbench compare treasure --all-samples --family noise:land=40 --variants tuned --judge atcoder";
    let printed = folder.run(&format!("{line} --size 20 -- sh abc.sh"), 0, &["program"]);
    assert!(!printed.contains("outside"), "{printed}");
    let wrong = folder.run("gridbench check treasure sent.in --judge atcoder -- echo 0", 1, &[]);
    assert!(!wrong.contains("outside"), "{wrong}");
    folder.run(&format!("{line} --size 21 -- sh abc.sh"), 0, &["21x21 is outside the judge's"]);
}

#[test]
fn the_search_for_slow_inputs_checks_every_answer_of_a_program() {
    let script = "text=$(cat); case $text in *LW*) echo 0;; *) sleep 0.05; echo 98;; esac";
    let line = "gridbench stress treasure --slow --judge baekjoon --time 20 -- sh mine.sh";
    Folder::with(&[("mine.sh", script)]).run(line, 1, &["wrong answer", "gives 0"]);
}

#[test]
fn a_wrong_atcoder_program_fails_in_its_own_letters() {
    let folder = Folder::with(&[("mine.sh", &format!("echo $(( $({ATCODER}) + 1 ))"))]);
    let line = "gridbench stress treasure --out found.in -- sh mine.sh";
    folder.run(line, 1, &["The answer is 1, and the program gives 2", "--judge atcoder"]);
    assert!(["1 2\n..\n", "2 1\n.\n.\n"].contains(&folder.read("found.in").as_str()));
}

#[test]
fn a_program_that_reads_a_file_is_told_the_flag() {
    let folder = Folder::with(&[
        ("input.txt", MAP),
        ("there.sh", "gridbench solve treasure input.txt"),
        ("quiet.sh", "gridbench solve treasure data/case.txt 2>/dev/null >result.txt"),
        ("loud.sh", "gridbench solve treasure \"$(echo secret)\""),
        ("1.in", MAP.replace("LWWL", "LLLL").as_str()),
    ]);
    for command in ["stress treasure", "check treasure", "compare treasure 1.in"] {
        folder.run(&format!("gridbench {command} -- sh there.sh"), 2, &["--input input.txt"]);
    }
    let flags = "--input data/case.txt --output result.txt";
    folder.run("gridbench check treasure 1.in -- sh quiet.sh", 2, &[flags]);
    folder.run("gridbench check treasure 1.in -- sh loud.sh", 2, &["--input NAME", "secret"]);

    folder.run("gridbench check treasure 1.in --input ./input.txt -- sh there.sh", 0, &[]);
    folder.run(&format!("gridbench check treasure 1.in {flags} -- sh quiet.sh"), 0, &[]);
    let line = "rm result.txt; gridbench check treasure 1.in --input data/case.txt -- sh quiet.sh";
    folder.run(line, 1, &["result.txt", "--output"]);
    folder.run(
        "gridbench check treasure 1.in --input ../a -- gridbench solve treasure ./../a",
        0,
        &[],
    );
    assert_eq!(folder.read("input.txt"), MAP);
}

#[test]
fn other_failures_stay_findings() {
    let folder = Folder::with(&[("input.txt", MAP)]);
    for (script, kind) in [
        ("echo 7 # input.txt", "wrong answer"),
        ("exit 127", "crash"),
        ("kill -KILL $$", "crash"),
        ("read header; cat missing.txt", "crash"),
        ("cat /dev/stdin input.txt >/dev/null; echo 7", "wrong answer"),
    ] {
        folder.write("mine.sh", script);
        folder.run("gridbench check treasure -- sh mine.sh", 1, &[kind]);
    }
}

#[test]
fn a_command_that_cannot_start_is_no_finding() {
    let folder = Folder::with(&[]);
    folder.run("gridbench stress taxi -- sh -c 'no-such-solver'", 2, &["no-such-solver"]);
    folder.run("gridbench check taxi -- sh no-such.sh", 2, &["no-such.sh"]);
}

#[test]
fn runs_that_share_a_file_go_one_at_a_time() {
    let script = "cat > input.txt; sleep 0.02; gridbench solve bucket input.txt";
    let line = "gridbench stress bucket --threads 4 --time 0.01 -- sh mine.sh";
    Folder::with(&[("mine.sh", script)]).run(line, 0, &["no failure"]);
}

#[test]
fn a_wrong_answer_seen_once_is_a_finding() {
    // The first run of all is in the trial of letters.
    for (rows, problem) in [("4", "treasure"), ("50", "treasure"), ("20", "taxi")] {
        let script = format!(
            "text=$(cat); case $text in '{rows} '*) mkdir $0 && echo 7777 && exit;; esac
            echo \"$text\" | gridbench solve {problem}"
        );
        let folder = Folder::with(&[("mine.sh", &script.replace("$0", "\"$1\""))]);
        let line = format!(
            "gridbench stress {problem} --time 0.01 --shrink-time 0.01 --input a.in -- sh -c 'sh mine.sh \"$0\" < a.in' \"$PWD/once\""
        );
        folder.run(&line, 1, &["wrong answer", "comes and goes", "gives 7777"]);
    }
}

#[test]
fn a_real_failure_is_not_shrunk_by_way_of_a_race() {
    let script = "cat > shared.txt; sleep 0.01; read side count fuel < shared.txt
        test \"$count\" -ge 2 && echo -7 || gridbench solve taxi shared.txt || echo -7";
    let folder = Folder::with(&[("mine.sh", script)]);
    let line = "gridbench stress taxi --threads 4 --shrink-time 0.5 --out f.in -- sh mine.sh";
    assert!(!folder.run(line, 1, &["gives -7"]).contains("comes and goes"));
    folder.run("gridbench check taxi f.in -- sh mine.sh", 1, &["gives -7"]);
}

#[test]
fn the_time_limit_is_on_cpu_time_and_on_the_heaviest_inputs() {
    let spins = "text=$(cat); case $text in '50 50'*) while :; do :; done;; esac
        echo \"$text\" | gridbench solve treasure";
    let sleeps = "sleep 0.6; gridbench solve treasure";
    let folder = Folder::with(&[("spins.sh", spins), ("sleeps.sh", sleeps), ("1.in", MAP)]);
    let line = "gridbench stress treasure --time 0.001 --time-limit 0.3 -- sh spins.sh";
    folder.run(line, 1, &["treasure: too slow", "50x50", "of CPU time", "--time-limit 0.3 --"]);
    folder.run(
        "gridbench check treasure 1.in --time-limit 0.3 -- sh sleeps.sh",
        0,
        &["slowest run"],
    );
}

#[test]
fn a_report_on_a_large_input_is_short_and_starts_with_the_time() {
    let spins = "text=$(cat); case $text in '20 400'*) seq 500 >&2; while :; do :; done;; esac
        echo \"$text\" | gridbench solve taxi";
    let folder = Folder::with(&[("spins.sh", spins)]);
    for command in ["stress taxi --time 0.001", "check taxi"] {
        let line = format!("gridbench {command} --time-limit 0.3 -- sh spins.sh");
        let report = folder.run(&line, 1, &["in 422 lines"]);
        let is_on_top = report.lines().take(3).any(|line| line.contains("of CPU time"));
        assert!(is_on_top && report.lines().count() < 100, "{report}");
    }
}

#[test]
fn the_hardest_inputs_are_sent_however_short_the_search() {
    let script = "steps=$(gridbench solve treasure); echo $((steps + (steps > 1000)))";
    let line = "gridbench stress treasure --time 0.001 --shrink-time 0.01 -- sh mine.sh";
    Folder::with(&[("mine.sh", script)]).run(line, 1, &["wrong answer", "First found at 50x50"]);
}

#[test]
fn a_hang_on_a_large_map_outlasts_the_search_and_is_a_finding() {
    let script = "text=$(cat); test ${#text} -gt 20000 && sleep 600
        echo \"$text\" | gridbench solve treasure";
    let folder = Folder::with(&[("mine.sh", script)]);
    let line = "gridbench stress treasure --size 200 --family open --time 0.01 --timeout 1";
    folder.run(&format!("{line} --shrink-time 0.01 -- sh mine.sh"), 1, &["treasure: time-out"]);
    folder.run(&format!("{line} --slow -- sh mine.sh"), 1, &["treasure: time-out"]);
}

#[test]
fn a_variant_that_is_too_slow_for_the_size_is_a_gap() {
    let line = "gridbench stress treasure --variant naive --size 400 --family open --time 0.01";
    Folder::with(&[]).run(line, 2, &["INCOMPLETE", "not tested: naive: on 400x400"]);
}

#[test]
fn atcoder_sets_its_variable() {
    let folder =
        Folder::with(&[("mine.sh", "test $ATCODER || echo remark; echo 5"), ("1.in", MAP)]);
    let line = "env -u ATCODER gridbench check treasure 1.in --judge";
    folder.run(&format!("{line} atcoder -- sh mine.sh"), 0, &["ok"]);
    folder.run(&format!("{line} baekjoon -- sh mine.sh"), 1, &["remark"]);
}
