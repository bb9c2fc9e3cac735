//! `diff` builds each side from its own source and settings, whatever the repository is like.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::toy::{MANIFEST, PROBE, TOY, Toy, assert_says, planted};

/// The toy's made-up clock shows which source was built, and is much quicker than valgrind.
const DIFF: &str = "diff --time-only --time-threshold 2";
const SLOWER: &str = "FAILED: slower on 2 cases of toy/mine";

#[test]
fn checkouts_that_share_a_target_folder_measure_their_own_source() {
    let (Some(first), Some(second)) = (Toy::new(), Toy::new()) else { return };
    second.write(PROBE, &planted(TOY));
    let shared = first.path("target");
    assert_says(first.command(DIFF).env("CARGO_TARGET_DIR", &shared), 0, "ok:");
    assert_says(second.command(DIFF).env("CARGO_TARGET_DIR", &shared), 1, SLOWER);
}

#[test]
fn each_side_has_its_own_configuration_and_bench_profile() {
    let Some(toy) = Toy::new() else { return };
    toy.write(".cargo/config.toml", "build.rustflags = ['--cfg=planted']");
    assert_says(&mut toy.command(DIFF), 1, SLOWER);
    fs::remove_dir_all(toy.path(".cargo")).unwrap();
    toy.write("Cargo.toml", &format!("{MANIFEST}[profile.bench]\ndebug-assertions = true"));
    assert_says(&mut toy.command(DIFF), 1, SLOWER);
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
    let mut diff = toy.command(DIFF);
    diff.current_dir(toy.path("app")).env("GIT_DIR", toy.path(".git"));
    let text = assert_says(&mut diff, 1, SLOWER);
    assert_eq!(
        ["gridbench", "flag"].map(|it| text.matches(&format!("Compiling {it} ")).count()),
        [1, 2]
    );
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
    let mut diff = toy.command(&format!("{DIFF} --base HEAD^"));
    let of_a_hook =
        [("GIT_DIR", "../.git"), ("GIT_WORK_TREE", ".."), ("GIT_INDEX_FILE", ".git/index")];
    diff.current_dir(toy.path("src")).envs(of_a_hook).env("GIT_LITERAL_PATHSPECS", "1");
    assert_says(&mut diff, 1, SLOWER);
    assert!(snapshot(toy.0.path()) == before);

    // The submodule's files take its place, and the base still has its own.
    toy.tool("git config --unset core.fsmonitor");
    toy.tool("git rm --quiet --force library");
    toy.write("library/flag.rs", "true");
    toy.commit();
    fs::remove_dir_all(toy.path("target/gridbench/programs")).unwrap();
    assert_says(&mut toy.command(&format!("{DIFF} --base HEAD~2")), 1, SLOWER);
    fs::remove_dir_all(toy.path(".git/modules")).unwrap();
    assert_says(&mut toy.command(&format!("{DIFF} --base HEAD~2")), 2, "which this clone lacks");
}

#[test]
fn each_side_has_its_own_configuration_above_the_workspace() {
    let Some(toy) = Toy::new() else { return };
    fs::create_dir(toy.path("app")).unwrap();
    toy.tool("git mv src Cargo.toml Cargo.lock app");
    toy.write(".gitignore", "target\n");
    toy.write(".cargo/config.toml", "");
    toy.commit();
    toy.write(".cargo/config.toml", "build.rustflags = ['--cfg=planted']");
    assert_says(toy.command(DIFF).current_dir(toy.path("app")), 1, SLOWER);
}

/// Both of the link's folders are older than any build, so their dates tell cargo nothing.
#[test]
fn a_link_that_leads_elsewhere_is_a_change() {
    let (Some(toy), Some(outside)) = (Toy::new(), Toy::named("outside")) else { return };
    outside.write("quick/flag.rs", "false");
    outside.write("slow/flag.rs", "true");
    let link_to = |folder: &str| {
        let _ = fs::remove_file(toy.path("library"));
        let place = Path::new("..").join(outside.0.path().file_name().unwrap()).join(folder);
        symlink(place, toy.path("library")).unwrap();
    };
    link_to("quick");
    toy.write(PROBE, &TOY.replace("cfg!(planted)", r#"include!("../library/flag.rs")"#));
    toy.commit();
    assert_says(&mut toy.command(DIFF), 0, "whose source is the same");
    link_to("slow");
    assert_says(&mut toy.command(DIFF), 1, SLOWER);
    fs::remove_dir_all(toy.path("target/gridbench/programs")).unwrap();
    assert_says(&mut toy.command(DIFF), 1, SLOWER);
    // The kept base is not used once a file behind its link has changed.
    outside.write("quick/flag.rs", "true");
    assert_says(&mut toy.command(DIFF), 0, "nothing moved");
}

#[test]
fn the_target_folder_may_be_a_link_and_git_cannot_be_told_to_overlook_an_edit() {
    let (Some(toy), elsewhere) = (Toy::new(), tempfile::tempdir().unwrap()) else { return };
    symlink(elsewhere.path(), toy.path("target")).unwrap();
    toy.tool("git update-index --assume-unchanged src/main.rs");
    toy.write(PROBE, &planted(TOY));
    assert_says(&mut toy.command(DIFF), 1, SLOWER);
}

#[test]
fn a_partial_clone_fetches_its_base_at_once() {
    let Some(toy) = Toy::named("toy") else { return };
    for source in [TOY.to_owned(), planted(TOY)] {
        ["a.txt", "b.txt"].iter().for_each(|name| toy.write(name, &format!("{name} {source}")));
        toy.write(PROBE, &source);
        toy.commit();
    }
    toy.tool("git config uploadpack.allowFilter true");
    toy.tool(&format!(
        "git clone --quiet --filter=blob:none file://{} clone",
        toy.0.path().display()
    ));
    let packs = || {
        let files = fs::read_dir(toy.path("clone/.git/objects/pack")).unwrap().flatten();
        files.filter(|file| file.path().extension().is_some_and(|it| it == "promisor")).count()
    };
    let before = packs();
    let mut diff = toy.command(&format!("{DIFF} --base HEAD^"));
    assert_says(diff.current_dir(toy.path("clone")), 1, SLOWER);
    assert_eq!(packs(), before + 1);
}

#[test]
fn a_revision_in_place_of_a_problem_is_pointed_to_base() {
    let Some(toy) = Toy::new() else { return };
    for words in ["diff HEAD~0", "diff HEAD~0 HEAD", "diff HEAD~0..HEAD", "diff treasure HEAD~0"] {
        assert_says(&mut toy.command(words), 2, "`gridbench diff --base HEAD~0`");
    }
}

/// The program has the problems `toy` and `other`, each in a crate of its own.
#[test]
fn a_problem_is_passed_over_only_if_none_of_its_files_changed() {
    let Some(toy) = Toy::new() else { return };
    let crates = "[dependencies]\ngridbench-toy.path = 'toy'\ngridbench-other.path = 'other'";
    toy.write("Cargo.toml", &format!("{MANIFEST}{crates}"));
    for name in ["toy", "other"] {
        let manifest = format!("[package]\nname = 'gridbench-{name}'\nedition = '2024'");
        toy.write(&format!("{name}/Cargo.toml"), &manifest);
    }
    toy.write("toy/src/lib.rs", r#"pub const IS_SET: bool = include!("../../other/src/flag.rs");"#);
    toy.write("other/src/flag.rs", "false");
    toy.write("other/src/lib.rs", "pub const NUMBER: u64 = 1;");
    let main = (TOY.replace("cfg!(planted)", "gridbench_toy::IS_SET"))
        .replace("black_box(0);", "black_box(gridbench_other::NUMBER);")
        .replace(r#"{{"toy": ["#, r#"{{"other": ["mine"], "toy": ["#);
    toy.write(PROBE, &main);
    toy.tool("cargo generate-lockfile --offline");
    toy.commit();

    toy.write("other/src/lib.rs", "pub const NUMBER: u64 = 2;");
    assert_says(&mut toy.command(DIFF), 0, "The change cannot reach toy.");
    toy.write("other/src/flag.rs", "true");
    assert!(!assert_says(&mut toy.command(DIFF), 1, SLOWER).contains("cannot reach"));
    toy.write("other/src/flag.rs", "false");
    toy.write(PROBE, &main.replace("{ 100 }", "{ 200 }"));
    assert_says(&mut toy.command(DIFF), 1, SLOWER);
}
