//! How each language is built and run, on any judge.

/// In a command, `{source}` is the file, `{built}` what the build makes, `{flags}` the judge's,
/// `{attempt}` each standard in turn, `{entry}` the script or main class, and `{printed}` what the
/// build printed. `{gcc-stack}` and `{rustc-stack}` set the stack, on the systems that need a flag.
#[derive(Debug)]
pub(super) struct Language {
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    pub(super) kind: Kind,
    /// The names of its compiler. The first that is installed is used.
    pub(super) compilers: &'static [&'static str],
    /// The compiler's arguments.
    pub(super) build: &'static [&'static str],
    pub(super) run: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It is built from where it is, so that its includes are found.
    Native,
    /// It is built from a copy that is named for its public class: alone, or else with the classes
    /// beside it.
    Java,
    /// It is only checked. Each run gets a copy, so that files beside the script are the run's own.
    Script,
}

/// Compiles and runs nothing. It prints the real interpreter, as `python3` may be a slow wrapper.
const CHECK_PYTHON: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
    sys.stdout.buffer.write(sys.executable.encode())";

#[rustfmt::skip]
pub(super) const LANGUAGES: &[Language] = &[
    Language {
        name: "C",
        extensions: &["c"],
        kind: Kind::Native,
        compilers: &["gcc"],
        build: &[
            "-O2", "{attempt}", "{flags}", "-Wno-unused-result", "{source}", "-o", "{built}", "-lm",
            "{gcc-stack}",
        ],
        run: &["{built}"],
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        kind: Kind::Native,
        compilers: &["g++"],
        build: &[
            "-O2", "{attempt}", "{flags}", "-Wno-unused-result", "-fmax-errors=5", "-x", "c++",
            "{source}", "-o", "{built}", "{gcc-stack}",
        ],
        run: &["{built}"],
    },
    Language {
        name: "Java",
        extensions: &["java"],
        kind: Kind::Java,
        compilers: &["javac"],
        build: &[
            "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-cp", "{built}",
            "-sourcepath", "{attempt}", "-d", "{built}", "{source}",
        ],
        run: &[
            "java", "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Duser.language=en",
            "-Duser.country=US", "{flags}", "-cp", "{built}", "{entry}",
        ],
    },
    Language {
        name: "Python",
        extensions: &["py"],
        kind: Kind::Script,
        // On Windows, `python3` may be a stub that only opens a shop.
        compilers: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
        build: &["-c", CHECK_PYTHON, "{source}"],
        run: &["{printed}", "-B", "{entry}"],
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        kind: Kind::Native,
        compilers: &["rustc"],
        build: &[
            "-O", "{attempt}", "--crate-name", "solution", "-Awarnings",
            "{source}", "-o", "{built}", "{rustc-stack}",
        ],
        run: &["{built}"],
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        kind: Kind::Script,
        compilers: &["node"],
        build: &["--check", "{source}"],
        run: &["node", "--stack-size=65536", "{entry}", "{flags}"],
    },
];
