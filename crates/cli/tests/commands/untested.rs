//! Status 0 is never given for what was not tested, or for what gridbench knows to be wrong.

use crate::common::{Folder, MAP};

const PAIRS: &str = "2 2 1\n..\n..\n1 1 2 2\n";
const YARD: &str = "type octile\nheight 2\nwidth 5\nmap\n.....\n.....\n";

#[test]
fn a_program_is_held_to_gridbenchs_answer_as_well_as_the_files() {
    let folder = Folder::with(&[("1.in", MAP), ("1.out", "7"), ("2.in", PAIRS), ("2.out", "")]);
    let parts = ["The answer is 5, and the program gives 7", "1.out has the program's"];
    folder.run("gridbench check treasure 1.in -- echo 7", 1, &parts);
    folder.run("gridbench check treasure 1.in -- echo 5", 1, &["gridbench gives 5"]);
    folder.run("gridbench check routes 2.in -- true", 1, &["wrong answer"]);
    folder.run(
        "gridbench compare treasure 1.in --variants pruned -- echo 7",
        1,
        &["WRONG: program"],
    );
}

#[test]
fn a_coarse_or_absurd_length_lets_no_wrong_answer_through() {
    let folder = Folder::with(&[("m.map", YARD)]);
    for (length, if_right) in [("4.41", 0), ("1e999", 2), ("0", 2)] {
        folder.write("a.scen", format!("version 1\n0 m.map 5 2 0 0 4 1 {length}\n"));
        for command in ["check octile a.scen", "compare octile a.scen --variants tuned"] {
            folder.run(&format!("gridbench {command} -- echo 4.40600000"), 1, &["4.41421356"]);
        }
        folder.run("gridbench check octile a.scen -- echo 4.41421356", if_right, &[]);
    }
}

#[test]
fn a_sibling_of_an_input_is_checked_or_is_a_gap() {
    for (name, text, status, part) in [
        ("test2.txt", "2 4\nLLL\n", 2, "not tested: ./test2.txt"),
        ("test2.txt", "hello", 2, "not tested: ./test2.txt"),
        ("large.txt", "2 4\nLLXL\nLLLL\n", 2, "not tested: ./large.txt"),
        ("more/empty.txt", "", 2, "not tested: ./more/empty.txt"),
        ("test3.txt", "LLL\n", 0, "0 of 2"),
        ("README.txt", "These are the tests of round 1.", 0, "0 of 1"),
    ] {
        let folder = Folder::with(&[("test1.txt", MAP), (name, text)]);
        folder.run("gridbench check treasure .", status, &[part]);
    }
    let folder = Folder::with(&[("1.in", MAP), ("1.out", "5"), ("2.im", MAP), ("2.out", "5")]);
    folder.run("gridbench check treasure .", 2, &["2.out looks like an answer"]);
}

#[test]
fn answers_under_an_unknown_name_are_not_read_as_a_map() {
    let two_pairs = "2 2 2\n12\n34\n1 1 2 2\n2 2 1 1\n";
    for (input, answer) in [(two_pairs, "7\n8\n"), (two_pairs, "7\n8\n9\n"), ("12\n34\n", "7\n")] {
        let folder = Folder::with(&[("test1.txt", input), ("result1.txt", answer)]);
        folder.run("gridbench check terrain .", 2, &["result1.txt looks like the answer"]);
    }
    let folder = Folder::with(&[("day15.txt", "12\n34\n"), ("example15.txt", "11\n11\n")]);
    folder.run("gridbench check terrain .", 0, &["2 agree"]);
}

#[test]
fn only_a_judges_own_invalid_folders_are_skipped() {
    let folder = Folder::with(&[("1.in", MAP), ("invalid_inputs/2.in", "0 0")]);
    folder.run("gridbench check treasure .", 0, &["invalid_inputs is skipped"]);
    folder.write("invalid_moves/3.in", MAP);
    folder.write("invalid_moves/3.out", "6");
    folder.run("gridbench check treasure .", 1, &["invalid_moves/3.in"]);
}

#[test]
fn an_input_without_pairs_compares_nothing() {
    for (problem, text) in
        [("routes", "1 1 0\n.\n"), ("octile", "1 1 0\n.\n"), ("terrain", "1 1 0\n1\n")]
    {
        let folder = Folder::with(&[("a.in", text)]);
        for rest in ["", "-- true"] {
            folder.run(
                &format!("gridbench check {problem} a.in {rest}"),
                2,
                &["nothing was compared"],
            );
        }
    }
}

#[test]
fn stress_refuses_a_size_that_no_input_has() {
    let folder = Folder::with(&[]);
    let refusal = folder.run("gridbench gen taxi --size 5x60", 2, &["square"]);
    for rest in ["--variant queue", "--slow --variant queue", "-- true"] {
        folder.run(&format!("gridbench stress taxi --size 5x60 {rest}"), 2, &[&refusal]);
    }
}

#[test]
fn a_program_does_not_vouch_for_other_source() {
    let folder = Folder::with(&[("Cargo.toml", ""), ("a.in", MAP), ("crates/.keep", "")]);
    let crates = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    folder.run(&format!("cp -R '{crates}/map' '{crates}/problems' crates"), 0, &[]);
    folder.run("gridbench check treasure a.in", 0, &["treasure: ok"]);
    folder.run("echo 'fn more() {}' >> crates/problems/treasure/src/bounded.rs", 0, &[]);
    for words in [
        "check treasure --variants bounded",
        "compare treasure a.in",
        "profile treasure a.in",
        "stress treasure --variant bounded",
    ] {
        let advice = format!("cargo run --release -- {words}");
        folder.run(&format!("cd crates; gridbench {words}"), 2, &[&advice]);
    }
    folder.run("gridbench check treasure a.in -- echo 5", 0, &["treasure: ok"]);
}

#[test]
fn an_outside_program_does_not_vouch_for_newer_source() {
    let folder = Folder::with(&[("Cargo.toml", ""), ("a.in", MAP), ("my src/main.rs", "")]);
    let source = folder.path("my src/main.rs").canonicalize().unwrap().display().to_string();
    folder.write("target/release/mine.d", format!("mine: {}\n", source.replace(' ', "\\ ")));
    folder.run("cp $(command -v gridbench) mine; ./mine check treasure a.in", 0, &["ok"]);
    folder.run("touch -t 200001010000 mine; ./mine check treasure a.in", 2, &["cargo run"]);
}
