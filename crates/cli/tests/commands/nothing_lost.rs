//! The user's files stay whole, and no process is left running.

use std::process::Child;
use std::thread;
use std::time::Duration;

use crate::common::{Folder, MAP, has};

#[test]
fn a_program_with_files_cannot_reach_the_users_own() {
    let script = "echo x > debug.txt; echo x >> logs/old.txt; sh lib/solve.sh > x.out";
    let folder = Folder::with(&[
        ("mine.sh", script),
        ("lib/solve.sh", "gridbench solve treasure x.in"),
        ("debug.txt", "precious"),
        ("logs/old.txt", "precious"),
        ("x.in", MAP),
    ]);
    folder.run("gridbench stress treasure --io x --time 0.3 -- sh mine.sh", 0, &["no failure"]);
    let kept = ["debug.txt", "logs/old.txt", "x.in"].map(|name| folder.read(name));
    assert_eq!(kept, ["precious", "precious", MAP]);
}

#[test]
fn a_failed_gen_leaves_nothing_in_the_way() {
    let (folder, line) = (Folder::with(&[]), "gridbench gen treasure --size 200 --out cases");
    folder.run(&format!("ulimit -f 1; {line}"), 2, &["treasure-000.in"]);
    assert!(folder.list("cases").is_empty());
    folder.run(line, 0, &[]);
    assert_eq!(folder.list("cases"), ["treasure-000.in", "treasure-000.out"]);
}

/// A search whose program is running, and has written its process's number to `pid`.
fn under_way(folder: &Folder, before: &str, script: &str) -> Child {
    folder.write("mine.sh", format!("echo $$ > new; mv new pid; {script}"));
    let line = format!("{before} exec gridbench check treasure 1.in --timeout 600 -- sh mine.sh");
    let mut child = folder.shell(&format!("exec > log 2>&1; {line}")).spawn().unwrap();
    while !folder.path("pid").exists() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn each_signal_to_end_ends_the_program_too() {
    for signal in ["QUIT", "TERM"] {
        let folder = Folder::with(&[("1.in", MAP)]);
        let mut check = under_way(&folder, "", "exec sleep 60");
        folder.run(&format!("kill -{signal} {}", check.id()), 0, &[]);
        assert_eq!(check.wait().unwrap().code(), Some(130));
        folder.run("kill -0 $(cat pid)", 1, &[]);
    }
}

#[test]
fn nohup_is_respected() {
    let folder = Folder::with(&[("1.in", MAP)]);
    let script = "until test -e go; do sleep 0.01; done; sleep 0.1; gridbench solve treasure";
    let mut check = under_way(&folder, "trap '' HUP;", script);
    folder.run(&format!("kill -HUP {}; touch go", check.id()), 0, &[]);
    assert_eq!(check.wait().unwrap().code(), Some(0), "{}", folder.read("log"));
}

#[test]
fn an_ignored_sigchld_is_no_matter() {
    if has("python3") {
        let ignore = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); \
            os.execvp('gridbench', sys.argv)";
        let line = format!("python3 -c \"{ignore}\" check bucket -- gridbench solve bucket");
        Folder::with(&[]).run(&line, 0, &["bucket: ok"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_child_in_a_session_of_its_own_is_ended() {
    if !has("setsid") {
        return;
    }
    let script = "setsid sh -c 'sleep 60 & echo $! $$ > pids/$0; wait' $$ >/dev/null 2>&1 &
        until test -s pids/$$; do sleep 0.01; done; gridbench solve bucket";
    let folder = Folder::with(&[("mine.sh", script), ("pids/.keep", "")]);
    folder.run("gridbench stress bucket --time 0.5 --threads 2 -- sh mine.sh", 0, &[]);
    let line = "for pid in $(cat pids/*); do echo seen; ! kill -0 $pid || exit 1; done";
    folder.run(line, 0, &["seen"]);
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let scenario = "version 1\n0\ta.map\t2\t1\t0\t0\t1\t0\t1\n";
    let files = [
        ("x.in", MAP),
        ("mine.sh", "echo 0"),
        ("a.map", "type octile\nheight 1\nwidth 2\nmap\n..\n"),
        ("a.scen", scenario),
    ];
    let folder = Folder::with(&files);
    folder.run("ln -s x.in soft; ln x.in hard; ln -s . here", 0, &[]);
    for words in [
        "draw treasure x.in --svg x.in",
        "draw treasure x.in --svg soft",
        "draw treasure soft --svg hard",
        "draw treasure --svg here/x.in < x.in",
        "draw routes a.scen --svg a.map",
        "draw routes a.scen --map a.map --svg a.map",
        "stress treasure --out mine.sh -- sh mine.sh",
        "compare treasure --size 3,4 --chart mine.sh -- sh mine.sh",
    ] {
        folder.run(&format!("gridbench {words}"), 2, &["it is an input"]);
    }
    assert_eq!(files.map(|(name, _)| folder.read(name)), files.map(|(_, text)| text));
}

#[test]
fn an_old_output_stays_until_the_new_one_is_whole() {
    let folder = Folder::with(&[("old.svg", "precious")]);
    folder.run("gridbench gen treasure > x.in; chmod 640 old.svg; ln -s old.svg link", 0, &[]);
    for name in ["old.svg", "link"] {
        folder.run(&format!("ulimit -f 1; gridbench draw treasure x.in --svg {name}"), 2, &[name]);
        assert_eq!(folder.read("old.svg"), "precious");
    }
    folder.run("gridbench draw treasure x.in --svg link; ls -l old.svg", 0, &["-rw-r-----"]);
    assert!(folder.path("link").is_symlink() && folder.read("old.svg").contains("</svg>"));
    assert_eq!(folder.list(""), ["link", "old.svg", "x.in"]);
    folder.run("gridbench draw treasure x.in --svg /dev/stdout", 0, &["</svg>"]);
}

#[test]
fn an_interrupted_gen_leaves_only_whole_files() {
    let folder = Folder::with(&[("cases/seen", "")]);
    let line = "exec gridbench gen bucket --size 500 --count 100000 --out cases";
    let mut child = folder.shell(line).spawn().unwrap();
    let has_draft = || folder.list("cases")[0].starts_with('.');
    // It is stopped while it has a draft, so that the signal comes at the worst moment.
    let signal = |name: &str| folder.run(&format!("kill -{name} {}", child.id()), 0, &[]);
    loop {
        signal("STOP");
        if has_draft() || folder.list("cases").len() > 200 {
            break;
        }
        signal("CONT");
    }
    signal("INT");
    signal("CONT");
    assert!(!child.wait().unwrap().success() && !has_draft());
}

#[test]
fn an_output_that_the_shell_has_opened_keeps_its_lines() {
    let folder = Folder::with(&[("a.in", MAP), ("mine.sh", "echo 0")]);
    for (words, status, part) in [
        ("draw treasure a.in --svg /dev/stdout >> log", 0, "</svg>\nAnswer 5"),
        ("draw treasure a.in --svg log >> log", 0, "</svg>\nAnswer 5"),
        ("draw treasure a.in --svg /dev/stderr 2>> log", 0, "</svg>"),
        ("draw treasure a.in --svg /dev/fd/3 3>> log", 0, "</svg>"),
        ("compare treasure --size 3,4 --variants tuned --chart /dev/stdout >> log", 0, "</svg>"),
        ("stress treasure --out /dev/stdout --shrink-time 0.1 -- sh mine.sh >> log", 1, "Saved as"),
    ] {
        folder.write("log", "precious\n");
        folder.run(&format!("gridbench {words}"), status, &[]);
        let log = folder.read("log");
        assert!(log.starts_with("precious\n") && log.contains(part), "{words}\n{log}");
    }
    folder.run("gridbench draw treasure a.in --svg /dev/stdout >> a.in", 2, &["it is an input"]);
}

/// Only root can act as two users, so for anyone else this test does nothing.
#[test]
fn another_users_file_is_not_replaced() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let folder = Folder::with(&[("a.in", MAP), ("theirs.svg", "precious")]);
    if folder.path("a.in").metadata().unwrap().uid() != 0 {
        return;
    }
    folder.run("chmod 777 .; chmod 644 a.in theirs.svg; cp $(command -v gridbench) copy", 0, &[]);
    let line = "./copy draw treasure a.in --svg theirs.svg";
    let refused = folder.shell(line).uid(NOBODY).gid(NOBODY).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("cannot write theirs.svg"));
    assert_eq!((refused.status.code(), folder.read("theirs.svg").as_str()), (Some(2), "precious"));

    folder.run(&format!("chown {NOBODY} theirs.svg; {line}"), 0, &[]);
    assert_eq!(folder.path("theirs.svg").metadata().unwrap().uid(), NOBODY);
}

#[test]
fn gen_writes_both_files_of_a_test_or_neither() {
    let folder = Folder::with(&[("cases/treasure-000.out", "precious")]);
    folder.run("gridbench gen treasure --out cases", 2, &["treasure-000.out exists and differs"]);
    assert_eq!(folder.list("cases"), ["treasure-000.out"]);
}

#[test]
fn recipes_do_not_collide_on_names_and_no_input_is_written_twice() {
    let folder = Folder::with(&[]);
    let line = "for size in 5 6 5; do for layout in random chain; do
        gridbench gen taxi --size $size --layout $layout --out taxi || exit; done; done";
    folder.run(line, 0, &["1 that it holds already"]);
    let inputs = Vec::from_iter(folder.list("taxi").into_iter().filter(|it| it.ends_with(".in")));
    let long = ["5x5-layout-chain", "6x6-layout-chain", "6x6-layout-random"];
    assert_eq!(inputs[0], "taxi-000.in");
    assert_eq!(inputs[1..], long.map(|recipe| format!("taxi-{recipe}-000.in")));
    folder.run("gridbench gen treasure --family open --count 3 --out same", 0, &[": 1, and 2"]);
}
