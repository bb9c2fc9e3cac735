//! `count`, `diff` and `profile` under the real valgrind, on a checkout whose probe is a toy.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::common::{Folder, MAP};
use crate::toy::{MANIFEST, PROBE, TOY, Toy, assert_says, planted};

#[test]
fn an_inlined_function_is_named_first_and_no_source_is_built_twice() {
    let Some(toy) = Toy::new() else { return };
    assert_says(&mut toy.command("diff"), 0, "whose source is the same");
    toy.write(PROBE, &planted(TOY));
    let text =
        assert_says(&mut toy.command("diff"), 1, "of its instructions gridbench::planted toy/");
    assert!(
        text.contains(
            "Means by variant variant cases time range instructions range toy/mine 2 +5.0%"
        ),
        "{text}"
    );
    assert!(!toy.path("target/gridbench/base-target").exists());
    assert!(toy.path("target/gridbench/profiles/head/toy/open/9/mine.callgrind").is_file());
}

#[test]
fn what_is_too_slow_is_named_and_what_became_so_is_still_counted() {
    let Some(toy) = Toy::new() else { return };
    toy.write(PROBE, &planted(TOY).replace("IS_SLOW: bool = false", "IS_SLOW: bool = true"));
    assert_says(&mut toy.command("diff"), 1, "toy/open/9/mine");
    assert_says(&mut toy.command("count"), 2, "--slow counts them");
    assert_says(&mut toy.command("count --filter parse|9/"), 0, "toy/*/9/mine: open maze");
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
        // The five cells are a tree, which `tuned` walks once.
        assert_eq!(result["work"]["cells"], [25, 5][at]);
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
        &mut toy.command("count --filter parse|mine"),
        0,
        "cases up to side 128) toy/open/9/mine",
    );
    assert_says(&mut toy.command("diff"), 0, "2 counts");
    toy.commit();
    assert_says(
        &mut toy.command("diff --filter parse|mine"),
        0,
        "cases up to side 128) toy/open/9/mine",
    );
    toy.write(PROBE, &with_limit(1_000_000));
    assert_says(&mut toy.command("diff"), 0, "2 counts");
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
    assert_says(&mut toy.command("diff"), 0, "has uncommitted changes");
}

/// The toy's source, with a time of so many nanoseconds.
fn timed(source: &str, nanoseconds: &str) -> String {
    source.replace("{NANOSECONDS}\")", &format!("{{}}\", {nanoseconds})"))
}

#[test]
fn a_clear_clock_decides_whichever_way_the_instructions_went() {
    let Some(toy) = Toy::new() else { return };
    toy.write(PROBE, &timed(&planted(TOY), "50"));
    let text =
        assert_says(&mut toy.command("diff"), 0, "ok: faster on 2 cases of toy/mine (-50.0%");
    assert!(text.contains("more instructions, but faster"), "{text}");
    assert_says(&mut toy.command("diff --counts-only"), 1, "FAILED: more instructions on 2 cases");
    toy.commit();
    toy.write(PROBE, &timed(TOY, "55"));
    assert!(!assert_says(&mut toy.command("diff"), 0, "ok: fewer instructions").contains("faster"));

    toy.write(PROBE, TOY);
    let output = toy.command("diff --json").assert().code(1).get_output().clone();
    let found: Value = serde_json::from_slice(&output.stdout).unwrap();
    let (row, regression) = (&found["changes"][0], &found["regressions"][0]);
    assert_eq!(
        [&row["verdict"], &regression["measure"], &found["gains"]],
        [&json!("slower"), &json!("time"), &json!([])]
    );
    assert!(row["note"].as_str().unwrap().starts_with("fewer instructions, but"));
    assert!(row["branch_misses"]["now"].is_number() && row["cache_misses"]["base"].is_number());
}

#[test]
fn a_slowdown_that_moves_no_count_fails_once_a_second_set_confirms_it() {
    let Some(toy) = Toy::new() else { return };
    toy.write(PROBE, &timed(TOY, "150"));
    for words in ["diff", "diff toy --variants M*"] {
        assert_says(&mut toy.command(words), 1, "about the same instructions, but slower");
    }
    assert_says(
        &mut toy.command("diff toy --variants other"),
        2,
        "no variant \"other\"; it has mine",
    );
    // Only the first process that takes samples is slow.
    let first = r#"{ static IS_FIRST: std::sync::LazyLock<bool> =
        std::sync::LazyLock::new(|| std::fs::create_dir("target/ran").is_ok());
        if *IS_FIRST { 150 } else { 100 } }"#;
    toy.write(PROBE, &timed(TOY, first));
    assert_says(&mut toy.command("diff --time-only"), 0, "2 times");
    assert!(toy.path("target/ran").exists());
}

#[test]
fn the_base_is_counted_once_and_time_alone_needs_no_valgrind() {
    let Some(toy) = Toy::new() else { return };
    let log = toy.path("target/log");
    let script = format!(
        "#!/bin/sh\necho \"$*\" >> '{}'\nPATH=${{PATH#*:}} exec valgrind \"$@\"",
        log.display()
    );
    toy.write("target/bin/valgrind", &script);
    fs::set_permissions(toy.path("target/bin/valgrind"), fs::Permissions::from_mode(0o755))
        .unwrap();
    let path = format!("{}:{}", toy.path("target/bin").display(), env::var("PATH").unwrap());
    let runs = |command: &mut Command, word: &str| {
        toy.write("target/log", "");
        assert_says(command.env("PATH", &path), 0, "ok:");
        toy.read("target/log").lines().filter(|line| line.contains(word)).count()
    };
    assert_eq!(runs(&mut toy.command("diff"), "probe count"), 1);
    toy.write(PROBE, &timed(TOY, "101"));
    assert_eq!(runs(&mut toy.command("diff"), "probe count"), 1);
    // A solver may read its environment.
    assert_eq!(runs(toy.command("diff").env("A_KNOB", "1"), "probe count"), 2);
    assert_eq!(runs(&mut toy.command("diff --time-only"), ""), 0);
}

#[test]
fn a_count_that_does_not_repeat_fails_no_idle_change() {
    let Some(toy) = Toy::new() else { return };
    let random = TOY.replace("IS_RANDOM: bool = false", "IS_RANDOM: bool = true");
    toy.write(PROBE, &random);
    toy.commit();
    toy.write(PROBE, &timed(&random, "101"));
    // With this threshold, the first counts are as good as sure to differ.
    assert_says(&mut toy.command("diff --threshold 0.001"), 0, "toy/mine do not repeat");
}

#[test]
fn a_new_variant_is_shown_beside_the_default() {
    let Some(toy) = Toy::new() else { return };
    let source = TOY.replace(r#"["mine", "#, r#"["mine", "new", "#);
    toy.write(PROBE, &source.replace("if skips {", "results.push(result(\"new\")); if skips {"));
    let text =
        assert_says(&mut toy.command("diff toy --variants new"), 0, "multiples of the default");
    assert!(text.contains("toy/new mine 9 2 1.0x"), "{text}");
}

/// Each case needs a stack of 256 MiB, which the next must be able to use again.
#[test]
fn the_address_space_of_a_count_is_not_a_stack_for_each_case() {
    let folder = Folder::with(&[("treasure/a/0", MAP)]);
    let cases = ["treasure/a"; 24].join(" ");
    folder.run(
        &format!("ulimit -v 4000000; GRIDBENCH_INPUTS=. gridbench probe count naive {cases}"),
        0,
        &[],
    );
}
