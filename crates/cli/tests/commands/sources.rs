//! Solutions given as source, in each language.

use crate::common::{Folder, MAP, has};

const PYTHON: &str = include_str!("solutions/treasure.py");
const USACO: &str = include_str!("solutions/bucket.c");

/// The right program passes, one that gives at most 3 fails, and a broken one is refused. Nothing
/// is left among the user's files, or the temporary ones.
fn judges_a_language(tool: &str, name: &str, right: &str, printed: &str) {
    if !has(tool) {
        return;
    }
    let capped = match tool {
        "python3" => "(min(best, 3))".to_owned(),
        "rustc" => printed.replace("best", "best.min(3)"),
        _ => printed.replace("best", "(best > 3 ? 3 : best)"),
    };
    let (wrong, broken) = (right.replace(printed, &capped), right.replace(printed, ") ) )"));
    let folder = Folder::with(&[("input.txt", MAP), ("tmp/.keep", "")]);
    let file = format!("my work/{name}");
    let stress =
        format!("TMPDIR=$PWD/tmp gridbench stress treasure '{file}' --size 8 --family noise");

    folder.write(&file, right);
    folder.run(&format!("{stress} --time 0.01"), 0, &["no failure", "slowest run", "peak memory"]);
    folder.write(&file, wrong);
    let again = format!("-- '{file}'");
    let find = format!("{stress} --time 600 --shrink-time 0.1 --out found.in");
    folder.run(&find, 1, &["wrong answer", "gives 3", &again]);
    folder.write(&file, broken);
    let refusal = folder.run(&stress, 2, &["does not compile"]);
    let (_, message) = refusal.split_once("does not compile").unwrap();
    assert!(message.contains(&file) && !message.contains(".gridbench-"), "{message}");

    assert_eq!(folder.list("."), ["found.in", "input.txt", "my work", "tmp"]);
    assert_eq!([folder.list("my work"), folder.list("tmp")], [[name], [".keep"]]);
}

#[test]
fn c() {
    judges_a_language("gcc", "2589.c", include_str!("solutions/treasure.c"), ", best);");
}

#[test]
fn cpp() {
    judges_a_language("g++", "2589.cc", include_str!("solutions/treasure.cpp"), "<< best");
}

#[test]
fn java() {
    judges_a_language("javac", "2589.java", include_str!("solutions/treasure.java"), "(best)");
}

#[test]
fn python() {
    judges_a_language("python3", "2589.py", PYTHON, "(best)");
}

#[test]
fn rust() {
    judges_a_language("rustc", "no 2589.rs", include_str!("solutions/treasure.rs"), ", best);");
}

#[test]
fn javascript() {
    judges_a_language("node", "2589.js", include_str!("solutions/treasure.js"), "(best)");
}

#[test]
fn a_usaco_source_needs_no_flag() {
    if !has("gcc") {
        return;
    }
    let on_streams = USACO.replace("set_io(\"buckets\");", "");
    let (wrong, renamed) = (USACO.replace("2 * (in", "0 * (in"), USACO.replace("buckets", "farm"));
    let folder = Folder::with(&[("buckets.in", "B.L"), ("buckets.out", "precious")]);
    for (source, flags, status, part) in [
        (USACO, "", 0, "bucket: ok"),
        (USACO, "--judge usaco", 0, "bucket: ok"),
        (USACO, "--judge baekjoon", 2, "--input buckets.in --output buckets.out"),
        (&on_streams, "", 0, "bucket: ok"),
        (&on_streams, "--judge usaco", 1, "writes no file buckets.out"),
        (&wrong, "", 1, "wrong answer"),
        (&renamed, "", 2, "--input farm.in --output farm.out"),
        (&renamed, "--io farm", 0, "bucket: ok"),
    ] {
        folder.write("mine.c", source);
        folder.run(&format!("gridbench check bucket {flags} -- mine.c"), status, &[part]);
    }
    assert_eq!(folder.read("buckets.out"), "precious");
}

#[test]
fn a_script_takes_its_imports_along_and_works_in_every_command() {
    if !has("python3") {
        return;
    }
    let atcoder = PYTHON.replace("'L'", "'.'");
    let folder = Folder::with(&[("a.py", "import lib"), ("lib.py", &atcoder), ("1.in", MAP)]);
    folder.run("gridbench check treasure 1.in -- a.py", 0, &["ok", "--judge atcoder"]);
    folder.run(
        "gridbench compare treasure --all-samples 1.in --variants naive -- a.py",
        0,
        &["program"],
    );
    assert_eq!(folder.list("."), ["1.in", "a.py", "lib.py"]);
}

#[test]
fn packages_and_files_beside_a_script_are_found() {
    if !has("python3") || !has("node") {
        return;
    }
    let beside =
        "fs = require('fs'); console.log(fs.readFileSync(__dirname + '/input.txt')[2] - 47)";
    let folder = Folder::with(&[
        ("own/a.py", "from lib.deep import solve"),
        ("own/lib/deep/solve.py", PYTHON),
        ("own/a.cjs", "require('./five')"),
        ("own/five.js", "console.log(5)"),
        ("beside.js", beside),
        ("1.in", MAP),
    ]);
    for program in ["-- own/a.py", "-- own/a.cjs", "--input input.txt -- node beside.js"] {
        folder.run(&format!("gridbench check treasure 1.in --judge baekjoon {program}"), 0, &[]);
    }
}

#[test]
fn a_path_in_a_comment_excuses_nothing_and_a_bad_status_is_explained() {
    if !has("gcc") {
        return;
    }
    let early =
        "// freopen(\"/home/me/input.txt\", \"r\", stdin);\nint main() { puts(\"5\"); return 3; }";
    let folder = Folder::with(&[("a.c", &format!("#include <stdio.h>\n{early}")), ("1.in", MAP)]);
    folder.run("gridbench check treasure 1.in -- a.c", 1, &["must be 0, after it gave 5"]);
}

#[test]
fn an_executable_runs_as_it_is() {
    let script = "#!/bin/sh\nexec gridbench solve treasure";
    let folder = Folder::with(&[("mine.py", script), ("mine", script), ("1.in", MAP)]);
    folder.run("chmod +x mine.py mine; gridbench check treasure 1.in -- ./mine.py", 0, &["ok"]);
    folder.run("gridbench stress treasure mine --time 0.2", 0, &["no failure"]);
}

#[test]
fn what_cannot_be_built_exits_with_2() {
    let folder = Folder::with(&[("a.cpp", "int main() {}"), ("a.kt", "")]);
    let bare = format!("PATH=/nowhere '{}' stress taxi a.cpp", crate::common::GRIDBENCH);
    folder.run(&bare, 2, &["a.cpp is C++, which needs g++"]);
    folder.run("gridbench stress taxi a.kt", 2, &["a.kt", ".java", "after `--`"]);
    folder.run("gridbench stress taxi b.cpp", 2, &["no file b.cpp"]);
    folder.run("gridbench check taxi a.cpp", 2, &["after `--`"]);
}

#[test]
fn java_without_its_main_class_is_no_finding() {
    if !has("javac") {
        return;
    }
    let folder = Folder::with(&[("a.java", "\u{FEFF}public class B {}")]);
    folder.run("gridbench stress taxi a.java", 2, &["a.java has no class with a `main`"]);
    folder.run("gridbench stress taxi -- java Main", 2, &["cannot start", ".java file", "Main"]);
}

/// A right program for `MAP` in C or C++, with `extra` before it.
fn prints_5(extra: &str) -> String {
    format!("#include <stdio.h>\n{extra}\nint main() {{ getchar(); puts(\"5\"); }}\n")
}

#[test]
fn each_judge_defines_its_own_names() {
    if !has("gcc") || !has("g++") {
        return;
    }
    let names = ["ONLINE_JUDGE", "BOJ", "ATCODER"];
    let source = names.map(|name| format!("#ifdef {name}\n#error has_{name}\n#endif\n")).concat();
    let folder = Folder::with(&[("a.c", &(source.clone() + "?")), ("a.cc", &(source + "?"))]);
    for (problem, wanted) in [
        ("taxi", [true, true, false]),
        ("treasure --judge atcoder", [true, false, true]),
        ("bucket --judge usaco", [false; 3]),
        ("routes", [true, false, false]),
    ] {
        for file in ["a.c", "a.cc"] {
            let said = folder.run(&format!("gridbench stress {problem} {file}"), 2, &[]);
            assert_eq!(names.map(|it| said.contains(&format!("has_{it}"))), wanted, "{said}");
        }
    }
    let for_atcoder = prints_5("#ifndef ATCODER\n#include \"my_debugging.h\"\n#endif");
    folder.write(
        "b.c",
        for_atcoder.replace("getchar();", "while (getchar() != '#') if (feof(stdin)) return 1;"),
    );
    folder.write("1.in", MAP);
    folder.run("gridbench check treasure 1.in -- b.c", 0, &["--judge atcoder"]);
}

#[test]
fn the_error_is_that_of_the_likeliest_standard() {
    if !has("g++") {
        return;
    }
    let old_compiler =
        "#!/bin/sh\ncase \"$*\" in *++2?*) echo 'error: -std=gnu++20, gnu++23?' >&2; exit 1;; esac
        PATH=${PATH#*:} exec g++ \"$@\"";
    let folder = Folder::with(&[("old/g++", old_compiler)]);
    let (stress, old) =
        ("gridbench stress treasure a.cpp", "chmod +x old/g++; PATH=$PWD/old:$PATH");
    for (extra, prefix, part, errors) in [
        ("char narrow[] = {2.5};", "", "narrow", 1),
        ("int one = typo;", old, "typo", 1),
        ("int concept, requires; int one = typo;", "", "with -std=gnu++17", 1),
        ("#include <atcoder/none>", "", "If it needs a library", 1),
    ] {
        folder.write("a.cpp", prints_5(extra));
        let said = folder.run(&format!("{prefix} {stress}"), 2, &[part]);
        assert_eq!(said.matches(" error: ").count(), errors, "{said}");
    }
}

#[test]
fn java_finds_its_other_classes_and_is_not_misled_by_them() {
    if !has("javac") {
        return;
    }
    let main = |package: &str, five: &str| {
        format!(
            "{package} import java.util.*; public class Main {{ public static void main(String[] a) \
            {{ new Scanner(System.in).next(); System.out.println({five}); }} }}"
        )
    };
    let folder = Folder::with(&[
        ("src/boj/Main.java", &main("package boj;", "Two.N + util.Three.N")),
        ("src/boj/Two.java", "\u{FEFF}package boj; class Two { static int N = 2; }"),
        ("src/util/Three.java", "package util; public class Three { public static int N = 3; }"),
        ("alone/Main.java", &main("", "5")),
        ("alone/Scanner.java", "class Scanner {}"),
        ("1.in", MAP),
    ]);
    let check = "gridbench check treasure 1.in --judge baekjoon --";
    folder.run(&format!("{check} src/boj/Main.java"), 0, &[]);
    folder.run(&format!("{check} alone/Main.java"), 0, &[]);
    assert_eq!(folder.list("src/util"), ["Three.java"]);
    folder.write("src/boj/Two.java", "package boj; class Two { static int N = typo; }");
    folder.run(&format!("{check} src/boj/Main.java"), 2, &["src/boj/Two.java:1"]);
}

#[test]
fn another_encoding_and_a_missing_crate_get_their_cures() {
    if !has("python3") || !has("rustc") {
        return;
    }
    let folder = Folder::with(&[("a.rs", "use itertools::Itertools;\nfn main() {}")]);
    folder.write("a.py", b"print(5)\n\xB0\xA1 = 1\n");
    folder.run("gridbench stress taxi a.rs", 2, &["build it with cargo", "after `--`"]);
    folder.run("gridbench stress taxi a.py", 2, &["a.py is not UTF-8, first on line 2"]);
}

#[test]
fn cpp_in_a_c_file_is_told_its_name_and_atcoder_takes_c23() {
    if !has("gcc") || !has("g++") {
        return;
    }
    let c23 = prints_5("#if __STDC_VERSION__ < 202000L\n#error old\n#endif");
    let folder =
        Folder::with(&[("a.c", &prints_5("#include <cassert>")), ("b.c", &c23), ("1.in", MAP)]);
    let said = folder.run("gridbench stress treasure a.c", 2, &["name it .cpp"]);
    assert!(!said.contains("library"), "{said}");
    folder.run("gridbench check treasure 1.in --judge atcoder -- b.c", 0, &["ok"]);
}
