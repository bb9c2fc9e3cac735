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
