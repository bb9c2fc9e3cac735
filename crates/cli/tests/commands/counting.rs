//! `count`, `diff` and `profile` under the real valgrind, on a checkout whose probe is a toy.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use assert_cmd::Command;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use tempfile::TempDir;

const PROBE: &str = "src/main.rs";
const MANIFEST: &str = "[package]\nname = 'gridbench'\nedition = '2024'\n[workspace]\n";

/// It answers a probe's requests, for one variant on two cases.
const TOY: &str = r##"
use std::hint::black_box;
use std::thread;

const ELSEWHERE: u32 = 0;
const IS_SLOW: bool = false;
const IS_PLANTED: bool = cfg!(planted) || cfg!(debug_assertions);

#[inline(always)]
fn work() { (0..2000).for_each(|it| { black_box(it); }) }
#[inline(always)]
fn planted() { (0..500).for_each(|it| { black_box(it); }) }
#[inline(never)]
fn on_the_clock() {
    work();
    if IS_PLANTED { planted() }
    if ELSEWHERE > 0 { thread::spawn(|| (0..ELSEWHERE).for_each(|_| work())).join().unwrap() }
    black_box(0);
}

fn main() {
    let result = |name| format!(r#"{{"variant": "{name}", "kind": "exact", "threads": 1}}"#);
    let (mut results, mut skipped) = (vec![], "");
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &*arguments[1] {
        "levels" => print!(r#"["portable"]"#),
        "count" => arguments[3..].iter().for_each(|_| thread::spawn(on_the_clock).join().unwrap()),
        _ => {
            let skips = IS_SLOW && std::env::var("GRIDBENCH_SLOW").unwrap() == "list";
            results.extend(arguments[3].contains("parse").then(|| result("parse")));
            results.extend((!skips).then(|| result("mine")));
            if skips { skipped = r#"{"variant": "mine", "reason": "too slow"}"# }
            let cases = ["open", "maze"].map(|family| format!(r#"{{"problem": "toy",
                "family": "{family}", "size": "9", "cells": 81, "pool": 1, "batch": 1,
                "input_hash": "0", "default_variant": "mine", "results": [{}], "skipped": [{skipped}]}}"#, results.join(",")));
            print!(r#"{{"simd": "portable", "cases": [{}],
                "checks": {{"wrong": {{}}, "unchecked": []}} }}"#, cases.join(","))
        }
    }
}
"##;

/// A committed checkout.
struct Toy(TempDir);

impl Toy {
    fn new() -> Option<Self> {
        Self::named("a b")
    }

    fn named(prefix: &str) -> Option<Self> {
        let toy = Self(tempfile::Builder::new().prefix(prefix).tempdir().unwrap());
        toy.write(PROBE, TOY);
        toy.write("Cargo.toml", MANIFEST);
        toy.write(".gitignore", "target\n.cargo\n");
        toy.tool("cargo generate-lockfile --offline");
        toy.tool("git init");
        toy.commit();
        crate::common::has("valgrind").then_some(toy)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn tool(&self, line: &str) {
        let (program, words) = line.split_once(' ').unwrap();
        Command::new(program).args(words.split(' ')).current_dir(&self.0).assert().success();
    }

    fn commit(&self) {
        self.tool("git add --all");
        self.tool("git -c user.name=A -c user.email=a@example.com commit --no-gpg-sign -m next");
    }

    fn command(&self, words: &str) -> Command {
        let mut command = cargo_bin_cmd!("gridbench");
        command.current_dir(&self.0).args(words.split(' '));
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    }
}

/// Gives both outputs, with runs of blanks as one, once they are seen to hold `part`.
#[track_caller]
fn assert_says(command: &mut Command, status: i32, part: &str) -> String {
    let output = command.assert().code(status).get_output().clone();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains(part), "{part:?} is not in: {text}");
    text
}

fn planted(source: &str) -> String {
    source.replace("cfg!(planted)", "true")
}

#[test]
fn an_inlined_function_is_named_first_and_no_source_is_built_twice() {
    let Some(toy) = Toy::new() else { return };
    assert_says(&mut toy.command("diff"), 0, "whose source is the same");
    toy.write(PROBE, &planted(TOY));
    let text =
        assert_says(&mut toy.command("diff"), 1, "of its instructions gridbench::planted toy/");
    assert!(text.contains("worst mean toy/mine 2 +2"), "{text}");
    assert!(!toy.path("target/gridbench/base-target").exists());
    assert!(toy.path("target/gridbench/profiles/head/toy/open/9/mine.callgrind").is_file());
}

#[test]
fn checkouts_that_share_a_target_folder_measure_their_own_source() {
    let (Some(first), Some(second)) = (Toy::new(), Toy::new()) else { return };
    second.write(PROBE, &planted(TOY));
    let shared = first.path("target");
    assert_says(first.command("diff").env("CARGO_TARGET_DIR", &shared), 0, "ok:");
    assert_says(second.command("diff").env("CARGO_TARGET_DIR", &shared), 1, "FAILED");
}

#[test]
fn each_side_has_its_own_configuration_and_bench_profile() {
    let Some(toy) = Toy::new() else { return };
    toy.write(".cargo/config.toml", "build.rustflags = ['--cfg=planted']");
    assert_says(&mut toy.command("diff"), 1, "gridbench::planted");
    fs::remove_dir_all(toy.path(".cargo")).unwrap();
    toy.write("Cargo.toml", &format!("{MANIFEST}[profile.bench]\ndebug-assertions = true"));
    assert_says(&mut toy.command("diff"), 1, "FAILED");
}

#[test]
fn what_is_too_slow_is_named_and_what_became_so_is_still_counted() {
    let Some(toy) = Toy::new() else { return };
    toy.write(PROBE, &planted(TOY).replace("IS_SLOW: bool = false", "IS_SLOW: bool = true"));
    assert_says(&mut toy.command("diff"), 1, "toy/open/9/mine");
    assert_says(&mut toy.command("count"), 2, "--slow counts them");
    assert_says(&mut toy.command("count --filter parse"), 0, "toy/*/9/mine: open maze");
}

#[test]
fn settings_that_valgrind_cannot_take_work_or_are_named_before_the_build() {
    let Some(toy) = Toy::new() else { return };
    let mut refusals = vec![("-Cstrip=symbols", "take `strip` out")];
    if cfg!(target_arch = "x86_64") {
        refusals.push(("-Ctarget-cpu=skylake-avx512", "target-cpu=native"));
    }
    for (flags, cure) in refusals {
        assert_says(toy.command("count").env("RUSTFLAGS", flags), 2, cure);
        assert!(!toy.path("target/release/gridbench").exists());
    }
    toy.write("Cargo.toml", &format!("{MANIFEST}[profile.release]\nstrip = true"));
    assert_says(toy.command("count").env("VALGRIND_OPTS", "--nonsense"), 0, "open/9");
}

#[test]
fn a_percent_sign_in_the_path_works_or_is_named() {
    let Some(toy) = Toy::named("50%p ") else { return };
    match toy.command("count").output().unwrap().status.success() {
        true => assert_says(&mut toy.command("count"), 0, "open/9"),
        false => assert_says(&mut toy.command("count"), 2, "`%`; move or rename"),
    };
}

#[test]
fn a_profile_adds_up_and_keeps_its_files() {
    let Some(toy) = Toy::named("50%p ") else { return };
    let mut profile = toy.command("profile treasure --variants naive,tuned --json --flame");
    let output = profile.write_stdin("2 3\nLLL\nLWL\n").assert().success().get_output().clone();
    let json: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json["format"], 1);
    for (at, variant) in ["naive", "tuned"].into_iter().enumerate() {
        let result = &json["results"][at];
        let counts = result["functions"].as_array().unwrap().iter();
        let counts: Vec<_> = counts.map(|it| it["instructions"].as_u64().unwrap()).collect();
        assert!(counts.is_sorted_by(|a, b| a >= b));
        assert_eq!(result["variant"], variant);
        assert_eq!(result["instructions"], counts.iter().sum::<u64>());
        assert!(result["branch_misses"].as_u64() > Some(0) && result["cache_misses"].is_u64());
        assert!(result["lines"].to_string().contains(&format!("treasure/src/{variant}")));
        let kept = toy.path(&format!("target/profiles/treasure-{variant}.callgrind"));
        assert!(kept.is_file());
        assert!(fs::read_to_string(kept.with_extension("svg")).unwrap().contains("instructions"));
    }
}

#[test]
fn v0_symbol_names_are_counted_and_named() {
    let Some(toy) = Toy::new() else { return };
    toy.write(PROBE, &planted(TOY));
    let mut diff = toy.command("diff");
    let text = assert_says(
        diff.env("RUSTFLAGS", "-Csymbol-mangling-version=v0"),
        1,
        "gridbench::planted toy/",
    );
    assert!(!text.contains("closure"), "{text}");
}

#[test]
fn a_count_past_its_limit_on_both_sides_is_left_out() {
    let Some(toy) = Toy::new() else { return };
    let with_limit = |most| {
        TOY.replace(
            r#""portable", "cases""#,
            &format!(r#""portable", "limits": {{{{"toy/open/9/mine": {most}}}}}, "cases""#),
        )
    };
    toy.write(PROBE, &with_limit(100));
    assert_says(
        &mut toy.command("count --filter parse"),
        0,
        "cases up to side 128) toy/open/9/mine",
    );
    assert_says(&mut toy.command("diff"), 0, "toy/mine 2");
    toy.commit();
    assert_says(
        &mut toy.command("diff --filter parse"),
        0,
        "cases up to side 128) toy/open/9/mine",
    );
    toy.write(PROBE, &with_limit(1_000_000));
    assert_says(&mut toy.command("diff"), 0, "toy/mine 2");
}

/// The program is in a folder of its repository, and depends on a crate there and one outside.
#[test]
fn a_base_compiles_only_what_differs_and_finds_crates_outside_its_repository() {
    let Some(toy) = Toy::new() else { return };
    let outside = tempfile::Builder::new().prefix("outside").tempdir().unwrap();
    let manifest =
        |name: &str, rest: &str| format!("[package]\nname = '{name}'\nedition = '2024'\n{rest}");
    fs::create_dir(outside.path().join("src")).unwrap();
    fs::write(outside.path().join("src/lib.rs"), "").unwrap();
    fs::write(outside.path().join("Cargo.toml"), manifest("gridbench", "")).unwrap();
    toy.tool("git rm -r --quiet src Cargo.toml Cargo.lock");
    let up = outside.path().file_name().unwrap().display();
    let dependencies =
        format!("[dependencies]\ngridbench.path = '../../{up}'\nflag.path = '../flag'");
    toy.write("app/Cargo.toml", &manifest("app", &dependencies));
    let main = TOY.replace("cfg!(planted)", "flag::IS_SET");
    toy.write("app/src/main.rs", &main);
    toy.write("flag/Cargo.toml", &manifest("flag", ""));
    toy.write("flag/src/lib.rs", "pub const IS_SET: bool = false;");
    toy.commit();
    toy.write("flag/src/lib.rs", "pub const IS_SET: bool = true;");
    // As in a hook, which leaves git to take the folder that it runs in for the top.
    let mut diff = toy.command("diff");
    diff.current_dir(toy.path("app")).env("GIT_DIR", toy.path(".git"));
    let text = assert_says(&mut diff, 1, "app::planted toy/");
    assert_eq!(
        ["gridbench", "flag"].map(|it| text.matches(&format!("Compiling {it} ")).count()),
        [1, 2]
    );
}

#[test]
fn work_on_another_thread_counts() {
    let Some(toy) = Toy::new() else { return };
    let total = |times: u32| {
        toy.write(PROBE, &TOY.replace("u32 = 0", &format!("u32 = {times}")));
        assert_says(&mut toy.command("count"), 0, "maze/9");
        let profile = toy.path("target/gridbench/profiles/head/toy/maze/9/mine.callgrind");
        let profile = fs::read_to_string(profile).unwrap();
        // Only a case with threads of its own needs a process of its own.
        assert_eq!(profile.contains("toy/open/9"), times == 0);
        profile.rsplit_once("totals:").unwrap().1.trim().parse::<f64>().unwrap()
    };
    assert_eq!((total(1000) / total(0) / 100.0).round(), 10.0);
}

#[test]
fn a_slower_default_under_a_new_name_fails_and_its_cause_is_named() {
    let Some(toy) = Toy::new() else { return };
    toy.write(PROBE, &planted(TOY).replace("mine", "other"));
    let text = assert_says(&mut toy.command("diff --allow-missing"), 1, "in place of mine");
    assert!(
        text.contains("Removed toy/*/9/mine") && text.contains("::planted toy/other"),
        "{text}"
    );
}

#[test]
fn answers_that_are_wrong_or_unchecked_do_not_pass() {
    let Some(toy) = Toy::new() else { return };
    let unchecked = r#""unchecked": ["toy/open/9/mine", "toy/maze/9/mine"]"#;
    for (old, new, status, part) in [
        (r#""wrong": {{}}"#, r#""wrong": {{"toy/open/9/mine": "no"}}"#, 1, "Wrong answers"),
        (r#""unchecked": []"#, unchecked, 2, "no other variant can check"),
        (r#""checks""#, r#""other""#, 2, "too old to check them"),
    ] {
        toy.write(PROBE, &TOY.replace(old, new));
        assert_says(&mut toy.command("diff"), status, part);
    }
    assert_says(&mut toy.command("count"), 2, "too old to check them");
    toy.commit();
    toy.write(PROBE, TOY);
    assert_says(&mut toy.command("diff"), 0, "it has uncommitted changes");
}

/// The name, date and bytes of everything in `folder` but the build.
fn snapshot(folder: &Path) -> Vec<(PathBuf, SystemTime, Vec<u8>)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    let entry = |path: PathBuf| match fs::read(&path) {
        Ok(bytes) => vec![(path.clone(), path.metadata().unwrap().modified().unwrap(), bytes)],
        Err(_) => snapshot(&path),
    };
    paths.into_iter().filter(|path| !path.ends_with("target")).flat_map(entry).collect()
}

#[test]
fn a_submodule_is_measured_at_its_own_commit_and_nothing_of_the_users_changes() {
    let (Some(toy), Some(library)) = (Toy::named("toy"), Toy::named("library")) else { return };
    library.write("flag.rs", "false");
    library.commit();
    let source = library.0.path().display();
    toy.tool(&format!("git -c protocol.file.allow=always submodule add {source} library"));
    toy.write(PROBE, &TOY.replace("cfg!(planted)", r#"include!("../library/flag.rs")"#));
    toy.commit();
    toy.write("library/flag.rs", "true");
    toy.tool(
        "git -C library -c user.name=A -c user.email=a@example.com commit --no-gpg-sign -am b",
    );
    toy.commit();

    let hook = toy.path("hooks/post-index-change");
    toy.write(
        "hooks/post-index-change",
        &format!("#!/bin/sh\ndate >> {}", toy.path("ran").display()),
    );
    fs::set_permissions(&hook, fs::Permissions::from_mode(0o755)).unwrap();
    for setting in [
        "submodule.recurse true",
        "core.splitIndex true",
        &format!("core.hooksPath {}", toy.path("hooks").display()),
        &format!("core.fsmonitor {}", hook.display()),
    ] {
        toy.tool(&format!("git config {setting}"));
        toy.tool(&format!("git -C library config {setting}"));
    }
    let before = snapshot(toy.0.path());
    let mut diff = toy.command("diff --base HEAD^");
    let of_a_hook =
        [("GIT_DIR", "../.git"), ("GIT_WORK_TREE", ".."), ("GIT_INDEX_FILE", ".git/index")];
    diff.current_dir(toy.path("src")).envs(of_a_hook).env("GIT_LITERAL_PATHSPECS", "1");
    assert_says(&mut diff, 1, "gridbench::planted");
    assert!(snapshot(toy.0.path()) == before);
}
