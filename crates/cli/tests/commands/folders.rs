//! Test folders as judges ship them.

use crate::common::{Folder, MAP};

#[test]
fn each_layout_is_held_to_its_answers() {
    for (input, answer) in [
        ("1.in", "1.out"),
        ("1.in", "1.ans"),
        ("1.in", "1.exp"),
        ("A.IN", "A.OUT"),
        ("city.map", "city.out"),
        ("data/secret/group1/01.in", "data/secret/group1/01.ans"),
        ("tests/01", "tests/01.a"),
        ("example.01", "example.01.a"),
        ("in/a.txt", "out/a.txt"),
        ("in/1.in", "out/1.in"),
        ("D/in/sample_01", "D/out/sample_01"),
        ("in/large/1.in", "out/large/1.out"),
        ("input/input00.txt", "output/output00.txt"),
        ("Inputs/1.txt", "Outputs/1.txt"),
        ("input1.txt", "output1.txt"),
        ("3/INPUT.TXT", "3/OUTPUT.TXT"),
        ("in1.txt", "ans1.txt"),
        ("built-in.in.txt", "built-in.out.txt"),
        ("sample_input_2.txt", "sample_output_2.txt"),
        ("island.in.1a", "island.out.1a"),
        ("I.7", "O.7"),
        ("001.dat", "001.ans"),
    ] {
        let (input, answer) = (format!("t/{input}"), format!("t/{answer}"));
        let folder = Folder::with(&[(&input, MAP), (&answer, "5\n"), ("t/README.txt", "Tests")]);
        let counted = ["treasure: ok", "with an answer file: 1 of 1"];
        assert!(!folder.run("gridbench check treasure t", 0, &counted).contains("note"), "{input}");
        folder.write(&answer, "99\n");
        folder.run("gridbench check treasure t", 1, &[&input, "99"]);
        folder.run(&format!("gridbench check treasure {input} -- echo 5"), 1, &[&answer]);
    }
}

#[test]
fn what_is_no_test_is_passed_over() {
    let folder = Folder::with(&[
        ("a.in", MAP),
        ("a.out", "\x7FELF\x02"),
        ("a.cpp", "int main() {}"),
        ("b.in", MAP),
        ("b.ans", "5"),
        ("b.out", "0"),
        ("zoom-in.in", MAP),
        ("zoom-out.in", MAP),
        ("07", MAP),
        ("notes.txt", "notes"),
        ("island.txt", MAP),
        ("._a.in", "\0\x05"),
        (".git/x.in", "\0\x05"),
        ("invalid_input/1.in", "0 0"),
    ]);
    folder.run("ln -s . circle; ln -s nowhere .#a.in; mkfifo pipe.in", 0, &[]);
    folder.run("gridbench check treasure .", 0, &["with an answer file: 1 of 6"]);
    folder.run("gridbench check treasure a.in", 0, &["with an answer file: 0 of 1"]);
    folder.run("mkdir empty; gridbench check treasure empty", 2, &["holds no"]);
}

#[test]
fn a_scratch_output_is_no_answer() {
    let folder = Folder::with(&[("input.txt", MAP), ("output.txt", "99")]);
    folder.run("gridbench check treasure input.txt", 0, &["0 of 1"]);
}

#[test]
fn scenarios_are_inputs_and_their_maps_are_not() {
    let scenario = "version 1\n0\tm.map\t4\t2\t0\t1\t3\t1\t4.4\n";
    let folder =
        Folder::with(&[("s/m.map", MAP), ("s/m.map.scen", scenario), ("s/m.map.out", "5")]);
    folder.run("gridbench check routes .", 0, &["with an answer file: 1 of 1"]);
}

#[test]
fn only_the_named_variants_are_checked() {
    let folder = Folder::with(&[("1.in", MAP), ("2.in", MAP), ("2.out", "6")]);
    let check = "gridbench check treasure --variants 'Queue, b*'";
    let report = folder.run(&format!("{check} 1.in"), 0, &["queue", "bitset", "bounded", "balls"]);
    assert_eq!(report.matches("1 agree").count(), 4, "{report}");
    folder.run(
        &format!("{check} 2.in"),
        1,
        &["bounded is wrong: it gives 5, where the known answer is 6"],
    );
    folder.run("gridbench check treasure --variants quick", 2, &["no variant \"quick\""]);
    folder.run(&format!("{check} -- cat"), 2, &["cannot be used with"]);
}

#[test]
fn a_test_that_cannot_be_used_is_no_pass_and_hides_no_finding() {
    let folder = Folder::with(&[("input1.txt", MAP), ("input2.txt", "2 4\nLLL\n")]);
    let gap = "not tested: ./input2.txt: line 2";
    for program in ["", "-- echo 5"] {
        folder.run(&format!("gridbench check treasure . {program}"), 2, &["INCOMPLETE", gap]);
    }
    folder.run("gridbench check treasure . -- echo 4", 1, &["FAILED", gap]);
    for answer in ["1.res", "correct_1.txt"] {
        let folder = Folder::with(&[("1.in", MAP), (answer, "99")]);
        folder.run("gridbench check treasure .", 2, &[answer, "looks like the answer"]);
    }
}

#[test]
fn a_named_variant_that_is_skipped_is_a_gap() {
    let folder =
        Folder::with(&[("1.in", MAP), ("1.out", "5"), ("big.out", "798"), ("farm.in", "BRL\n.R.")]);
    folder.run("gridbench gen treasure --family open --size 400 > big.in", 0, &[]);
    let line = "gridbench check treasure 1.in big.in";
    folder.run(line, 0, &["treasure: ok", "1 skipped as too slow"]);
    folder.run(&format!("{line} --variants queue,tuned"), 2, &["not tested: queue on big.in"]);
    folder.run("gridbench check bucket farm.in --variants formula,tuned", 2, &["every input"]);
}
