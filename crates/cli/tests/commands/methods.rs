//! `--methods`, `--explain` and the variants `tuned:no-METHOD`.

use crate::common::Folder;

/// A folder with a treasure map that has no loop, so that the method `tree` answers it.
fn maze() -> Folder {
    let folder = Folder::with(&[]);
    folder.run("gridbench gen treasure --family maze --size 41 > maze.in", 0, &[]);
    folder
}

#[test]
fn explain_names_listed_methods_and_leaves_the_answer_alone() {
    let folder = maze();
    for problem in folder.run("gridbench list --problems", 0, &[]).lines() {
        let listed = folder.run(&format!("gridbench list {problem} --methods"), 0, &[]);
        folder.run(&format!("gridbench gen {problem} --family noise --size 99 > a.in"), 0, &[]);
        let answer = folder.run(&format!("gridbench solve {problem} a.in"), 0, &[]);
        let line = format!("gridbench solve {problem} a.in --explain 2> said");
        assert_eq!(folder.run(&line, 0, &[]), answer);
        for line in folder
            .read("said")
            .lines()
            .filter(|line| !line.starts_with("note:") && !line.starts_with("work:"))
        {
            let name = line.split_once(": ").unwrap().0;
            assert!(listed.lines().any(|it| it == name), "{problem}: {line}");
        }
    }
    let naive = "gridbench solve treasure maze.in --explain --variant naive";
    folder.run(naive, 0, &["does not choose among methods"]);
    folder.run("gridbench list --methods", 2, &["PROBLEM"]);
}

#[test]
fn a_method_that_is_switched_off_does_not_run() {
    let (folder, solve) = (maze(), "gridbench solve treasure maze.in --explain");
    let with = folder.run(solve, 0, &["tree: "]);
    let without = folder.run(&format!("{solve} --variant tuned:no-tree"), 0, &[]);
    assert!(!without.contains("tree: "), "{without}");
    assert_eq!(with.lines().next(), without.lines().next());
    folder.run(&format!("{solve} --variant tuned:no-luck"), 2, &["tuned:no-tree"]);
}

#[test]
fn only_check_runs_reduced_variants_unasked() {
    let folder = maze();
    let report = folder.run("gridbench check treasure maze.in", 0, &[]);
    let line = report.lines().find(|line| line.contains("tuned:no-tree")).unwrap();
    assert!(line.ends_with(" 1 agree"), "{report}");
    let compare = "gridbench compare treasure --all-samples maze.in --variants";
    folder.run(&format!("{compare} 'tuned:no-tr*'"), 0, &["tuned:no-tree"]);
    assert!(!folder.run(&format!("{compare} tuned"), 0, &[]).contains("no-tree"));
    folder.run("gridbench stress treasure --variant tuned:no-tree --time 0.2", 0, &["no failure"]);
}

#[test]
fn check_spares_reduced_variants_a_large_map() {
    let folder = Folder::with(&[]);
    folder.write("row.in", format!("1 70000\n{}\n", "L".repeat(70_000)));
    folder.write("row.out", "69999");
    let report = folder.run("gridbench check treasure row.in", 0, &[]);
    let line = report.lines().find(|line| line.contains("tuned:no-tree")).unwrap();
    assert!(line.ends_with("1 skipped as too slow"), "{report}");
}
