//! Outside programs, played by the shell.
#![cfg(unix)]

use std::time::{Duration, Instant};
use std::{fs, thread};

use gridbench_definition::AnyAnswer;
use gridbench_stress::outcome::Outcome;
use gridbench_stress::program::{Files, LONGEST_TIMEOUT, Program, Request, Run, RunError};

fn shell(script: &str) -> Program {
    let arguments = vec!["-c".into(), script.into()];
    Program::new("sh", arguments)
}

fn with_files(script: &str) -> Program {
    Program { files: Files::named(Some("x.in".into()), Some("x.out".into())), ..shell(script) }
}

fn request(text: &str) -> Request {
    Request { text: text.to_owned(), form: Default::default() }
}

trait RunOnText {
    fn answer(&self, text: &str) -> Result<Run, RunError>;
}

impl RunOnText for Program {
    fn answer(&self, text: &str) -> Result<Run, RunError> {
        self.run(&request(text), self.timeout.unwrap_or(LONGEST_TIMEOUT), &|| false)
    }
}

fn printed(number: i128) -> Outcome {
    Outcome::Printed(AnyAnswer::Number(number))
}

fn outcome(script: &str) -> Outcome {
    shell(script).answer("14\n").unwrap().outcome
}

#[test]
fn an_answer_is_one_number_however_it_is_padded() {
    for script in ["cat", "printf 14", r"printf '\357\273\27714 \r\n\r\n'", r"printf '\n\t14\n'"] {
        assert_eq!(outcome(script), printed(14), "{script}");
    }
    assert_eq!(outcome("echo -7"), printed(-7));
    for text in ["", "14 15", "14.0", "answer: 14", "-"] {
        assert_eq!(outcome(&format!("echo '{text}'")), Outcome::Unreadable(text.to_owned()));
    }
}

#[test]
fn standard_input_is_a_file_as_on_a_judge() {
    assert_eq!(outcome("test -f /dev/stdin && cat"), printed(14));
}

#[test]
fn a_crash_outweighs_a_right_answer() {
    for script in ["cat; exit 3", "cat; kill -KILL $$"] {
        assert!(matches!(outcome(script), Outcome::Crashed(_)), "{script}");
    }
}

#[test]
fn both_ends_of_a_long_standard_error_are_kept() {
    let run = shell("(echo first; seq 100000; echo last) >&2; cat").answer("14").unwrap();
    assert_eq!(run.outcome, printed(14));
    assert!(run.stderr.starts_with("first\n") && run.stderr.ends_with("last\n"));
    assert!(run.stderr.len() < 3000);
}

#[test]
fn a_flood_is_ended() {
    assert_eq!(outcome("yes"), Outcome::Flooded);
    let program = with_files("yes > x.out");
    assert_eq!(program.answer("").unwrap().outcome, Outcome::Flooded);
}

#[test]
fn no_child_outlives_a_run() {
    let folder = tempfile::tempdir().unwrap();
    for (last_step, expected) in [("wait", Outcome::TimedOut), ("echo 1", printed(1))] {
        // The child writes without pause for as long as it lives.
        let log = folder.path().join(last_step);
        let script = format!(
            "while echo >> \"$0\"; do sleep 0.01; done & until test -s \"$0\"; do :; done; {last_step}"
        );
        let mut program = shell(&script);
        program.arguments.push(log.clone().into());
        if expected == Outcome::TimedOut {
            program.timeout = Some(Duration::from_secs(1));
        }
        assert_eq!(program.answer("").unwrap().outcome, expected);
        let [before, after] = [(); 2].map(|()| {
            thread::sleep(Duration::from_millis(150));
            fs::read(&log).unwrap().len()
        });
        assert_eq!(before, after);
    }
}

#[test]
fn a_run_can_be_given_up() {
    let (program, soon) = (shell("sleep 600"), Instant::now() + Duration::from_millis(50));
    let result = program.run(&request(""), Duration::MAX, &|| Instant::now() > soon);
    assert!(matches!(result, Err(RunError::Interrupted)));
}

#[test]
fn named_files_are_used_beside_those_of_the_current_folder() {
    let copy = with_files("test -f Cargo.toml && cp x.in x.out && echo chatter");
    assert_eq!(copy.answer("14").unwrap().outcome, printed(14));
    for script in ["cat x.in", "mkfifo x.out", "mkdir x.out", "ln -s /dev/zero x.out"] {
        let outcome = with_files(script).answer("14").unwrap().outcome;
        assert_eq!(outcome, Outcome::NoAnswerFile("x.out".into()), "{script}");
    }
    assert!(!fs::exists("x.out").unwrap());
}

#[test]
fn a_missing_command_is_not_a_crash() {
    let program = Program { executable: "echo 1".into(), ..shell("") };
    assert!(matches!(program.answer(""), Err(RunError::CannotStart(..))));
}
