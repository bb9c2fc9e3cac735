//! A checkout whose program is a toy probe, which is built in a second.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use tempfile::TempDir;

pub const PROBE: &str = "src/main.rs";
pub const MANIFEST: &str = "[package]\nname = 'gridbench'\nedition = '2024'\n[workspace]\n";

/// It answers a probe's requests, for one variant on two cases. Its clock is made up, so that the
/// tests do not depend on the machine's.
pub const TOY: &str = r##"
use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;
use std::{env, thread};

const ELSEWHERE: u32 = 0;
const IS_SLOW: bool = false;
const IS_RANDOM: bool = false;
const IS_PLANTED: bool = cfg!(planted) || cfg!(debug_assertions);
const NANOSECONDS: u32 = if IS_PLANTED { 105 } else { 100 };

#[inline(always)]
fn work() { (0..2000).for_each(|it| { black_box(it); }) }
#[inline(always)]
fn planted() { (0..500).for_each(|it| { black_box(it); }) }
#[inline(never)]
fn on_the_clock() {
    work();
    if IS_PLANTED { planted() }
    if IS_RANDOM { (0..RandomState::new().hash_one(0) % 20000).for_each(|it| { black_box(it); }) }
    if ELSEWHERE > 0 { thread::spawn(|| (0..ELSEWHERE).for_each(|_| work())).join().unwrap() }
    black_box(0);
}

fn main() {
    let result = |name| format!(r#"{{"variant": "{name}", "kind": "exact", "threads": 1}}"#);
    let (mut results, mut skipped) = (vec![result("parse")], "");
    let arguments: Vec<_> = env::args().skip(1).collect();
    match &*arguments[1] {
        "levels" => print!(r#"["portable"]"#),
        "catalog" => print!(r#"{{"variants": {{"toy": ["mine", "parse"]}}, "cases": []}}"#),
        "count" => arguments[3..].iter().for_each(|_| thread::spawn(on_the_clock).join().unwrap()),
        "samples" => std::io::stdin().lines().for_each(|_| println!("7\ngridbench sample: {NANOSECONDS}")),
        _ => {
            let skips = IS_SLOW && env::var("GRIDBENCH_SLOW").unwrap() == "list";
            if !arguments[3].contains("parse") { results.clear() }
            results.extend((!skips).then(|| result("mine")));
            if skips { skipped = r#"{"variant": "mine", "reason": "too slow"}"# }
            let cases = ["open", "maze"].map(|family| format!(r#"{{"problem": "toy",
                "family": "{family}", "size": "9", "cells": 81, "pool": 1, "batch": 1,
                "input_hash": "0", "default_variant": "mine", "results": [{}], "skipped": [{skipped}]}}"#, results.join(",")));
            if let Ok(inputs) = env::var("GRIDBENCH_INPUTS") { std::fs::create_dir_all(inputs).unwrap() }
            print!(r#"{{"simd": "portable", "cases": [{}],
                "checks": {{"wrong": {{}}, "unchecked": []}} }}"#, cases.join(","))
        }
    }
}
"##;

/// A committed checkout.
pub struct Toy(pub TempDir);

impl Toy {
    pub fn new() -> Option<Self> {
        Self::named("a b")
    }

    pub fn named(prefix: &str) -> Option<Self> {
        let toy = Self(tempfile::Builder::new().prefix(prefix).tempdir().unwrap());
        toy.write(PROBE, TOY);
        toy.write("Cargo.toml", MANIFEST);
        toy.write(".gitignore", "target\n.cargo\n");
        toy.tool("cargo generate-lockfile --offline");
        toy.tool("git init");
        toy.commit();
        crate::common::has("valgrind").then_some(toy)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn tool(&self, line: &str) {
        let (program, words) = line.split_once(' ').unwrap();
        Command::new(program).args(words.split(' ')).current_dir(&self.0).assert().success();
    }

    pub fn commit(&self) {
        self.tool("git add --all");
        self.tool("git -c user.name=A -c user.email=a@example.com commit --no-gpg-sign -m next");
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = cargo_bin_cmd!("gridbench");
        command.current_dir(&self.0).args(words.split(' '));
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    }
}

/// Gives both outputs, with runs of blanks as one, once they are seen to hold `part`.
#[track_caller]
pub fn assert_says(command: &mut Command, status: i32, part: &str) -> String {
    let output = command.assert().code(status).get_output().clone();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains(part), "{part:?} is not in: {text}");
    text
}

pub fn planted(source: &str) -> String {
    source.replace("cfg!(planted)", "true")
}
