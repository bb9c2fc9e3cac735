//! How each language is built and run, on any judge.

/// In a command, `{source}` is the file, `{built}` what the build makes, `{flags}` the judge's,
/// `{attempt}` each standard in turn, `{entry}` the script or main class, and `{printed}` what the
/// build printed.
#[derive(Debug)]
pub(super) struct Language {
    pub(super) name: &'static str,
    pub(super) extensions: &'static [&'static str],
    pub(super) kind: Kind,
    pub(super) build: &'static [&'static str],
    pub(super) run: &'static [&'static str],
    pub(super) environment: &'static [(&'static str, &'static str)],
}

#[derive(Debug, PartialEq, Eq)]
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
        build: &[
            "gcc", "-O2", "{attempt}", "{flags}", "-Wno-unused-result", "{source}", "-o", "{built}", "-lm",
        ],
        run: &["{built}"],
        environment: &[],
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        kind: Kind::Native,
        build: &[
            "g++", "-O2", "{attempt}", "{flags}", "-Wno-unused-result", "-fmax-errors=5", "-x", "c++",
            "{source}", "-o", "{built}",
        ],
        run: &["{built}"],
        environment: &[],
    },
    Language {
        name: "Java",
        extensions: &["java"],
        kind: Kind::Java,
        build: &[
            "javac", "-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-nowarn", "-cp", "{built}",
            "-sourcepath", "{attempt}", "-d", "{built}", "{source}",
        ],
        run: &[
            "java", "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "{flags}", "-cp",
            "{built}", "{entry}",
        ],
        // Classes are files, and in another locale their names could only be ASCII.
        environment: &[("LC_ALL", "C.UTF-8")],
    },
    Language {
        name: "Python",
        extensions: &["py"],
        kind: Kind::Script,
        build: &["python3", "-c", CHECK_PYTHON, "{source}"],
        run: &["{printed}", "-B", "{entry}"],
        environment: &[],
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        kind: Kind::Native,
        build: &[
            "rustc", "-O", "{attempt}", "--crate-name", "solution", "-Awarnings",
            "{source}", "-o", "{built}",
        ],
        run: &["{built}"],
        environment: &[],
    },
    Language {
        name: "JavaScript",
        extensions: &["js", "mjs", "cjs"],
        kind: Kind::Script,
        build: &["node", "--check", "{source}"],
        run: &["node", "--stack-size=65536", "{entry}", "{flags}"],
        environment: &[],
    },
];
