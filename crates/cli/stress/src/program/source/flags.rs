//! What each judge adds to the commands of a language.
//!
//! Flags that only warn or link statically are left out. So is `-w`, which hides some errors too.
//! So are those that raise `constexpr` limits or name a judge's own libraries, and Baekjoon's C++98,
//! which takes code that every later standard refuses. The first standard that takes a source is used.
//!
//! | Judge | Checked against | Not confirmed |
//! |---|---|---|
//! | Baekjoon | Copies of its language page in public repositories, such as `foriequal0/baekjoon`: C99, C++11 to 20, and Java 11 | C++23. Older copies have `c99` and `c11` for `gnu99` and `gnu11` |
//! | AtCoder | Its [rules page](https://atcoder.jp/contests/abc247/rules) for C++20, and that of 2021 for C and C++17. Others' copies of its commands for C23, C++23 and JavaScript, and of its environment | `ATCODER` in C, and Java. Its C++17 does not define `ATCODER` |
//! | USACO | A quotation of its contest instructions, for C and C++ | Java |

/// One judge's way with one language.
#[derive(Debug)]
pub(super) struct Flags {
    judge: &'static str,
    language: &'static str,
    /// The judge offers each of these standards. The likeliest is first.
    pub(super) standards: &'static [&'static str],
    /// For the compiler, or else for the run.
    pub(super) words: &'static [&'static str],
}

/// Stands for every judge without a row of its own, and for a problem without a judge.
const ANY: &str = "";
const EVERY_CPP: &[&str] =
    &["-std=gnu++20", "-std=gnu++17", "-std=gnu++14", "-std=gnu++11", "-std=gnu++23"];

const fn row(
    judge: &'static str,
    language: &'static str,
    standards: &'static [&'static str],
    words: &'static [&'static str],
) -> Flags {
    Flags { judge, language, standards, words }
}

#[rustfmt::skip]
const TABLE: &[Flags] = &[
    row("baekjoon", "C", &["-std=gnu11", "-std=gnu99"], &["-DONLINE_JUDGE", "-DBOJ"]),
    row("baekjoon", "C++", EVERY_CPP, &["-DONLINE_JUDGE", "-DBOJ"]),
    row("baekjoon", "Java", &[], &["-DONLINE_JUDGE=1", "-DBOJ=1"]),
    // `gnu2x` is C23, by the name that gcc knew before version 14 too.
    row("atcoder", "C", &["-std=gnu11", "-std=gnu2x"], &["-DONLINE_JUDGE", "-DATCODER"]),
    row("atcoder", "C++", &["-std=gnu++20", "-std=gnu++17", "-std=gnu++23"], &["-DONLINE_JUDGE", "-DATCODER", "-march=native"]),
    row("atcoder", "JavaScript", &[], &["ONLINE_JUDGE", "ATCODER"]),
    row("usaco", "C", &["-std=gnu11"], &[]),
    row("usaco", "C++", &["-std=c++17", "-std=c++11"], &[]),
    row("usaco", "Java", &[], &[]),
    row(ANY, "C", &["-std=gnu11"], &["-DONLINE_JUDGE"]),
    row(ANY, "C++", EVERY_CPP, &["-DONLINE_JUDGE"]),
    row(ANY, "Java", &[], &["-DONLINE_JUDGE=true"]),
    row(ANY, "Rust", &["--edition=2021", "--edition=2024", "--edition=2018", "--edition=2015"], &[]),
];

impl Flags {
    pub(super) fn of(judge: Option<&str>, language: &str) -> &'static Self {
        let is_for = |row: &&Self| {
            row.language == language && [ANY, judge.unwrap_or(ANY)].contains(&row.judge)
        };
        TABLE.iter().find(is_for).unwrap_or(const { &row(ANY, "", &[], &[]) })
    }

    /// The names that it defines, by which a program can tell where it runs.
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        let names = self.words.iter().map(|word| word.trim_start_matches("-D"));
        names.filter(|name| !name.starts_with('-')).filter_map(|name| name.split('=').next())
    }
}
