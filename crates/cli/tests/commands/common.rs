//! A user's folder, and gridbench run in it.

#![cfg_attr(not(unix), allow(dead_code, reason = "the tests that use a shell run only on Unix"))]

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

pub const GRIDBENCH: &str = env!("CARGO_BIN_EXE_gridbench");
/// A treasure map whose answer is 5.
pub const MAP: &str = "2 4\nLLLL\nLWWL\n";

pub struct Folder(TempDir);

impl Folder {
    /// One that holds these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names within the folder `name`, hidden ones too, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell for `line`, in which `gridbench` is the one under test.
    pub fn shell(&self, line: &str) -> Command {
        let path = env::var_os("PATH").unwrap_or_default();
        let ours = Path::new(GRIDBENCH).with_file_name("");
        let path = env::join_paths([ours].into_iter().chain(env::split_paths(&path))).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(&self.0).env("PATH", path);
        shell
    }

    /// All that `line` prints. It must end with `status`, and print each of `parts`.
    #[track_caller]
    pub fn run(&self, line: &str, status: i32, parts: &[&str]) -> String {
        let output = self.shell(line).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}\n{printed}");
        for part in parts {
            assert!(printed.contains(part), "{line}\nlacks {part:?}:\n{printed}");
        }
        printed
    }
}

/// Whether `tool` is installed. If not, the caller's test is skipped and says so, unless
/// `GRIDBENCH_REQUIRE_TOOLS` is set, as in `.ci/run`.
#[track_caller]
pub fn has(tool: &str) -> bool {
    let works = Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success());
    if !works {
        assert!(env::var_os("GRIDBENCH_REQUIRE_TOOLS").is_none(), "this test needs {tool}");
        let test = std::thread::current();
        // Not `eprintln!`, whose text is shown only when a test fails.
        let line = format!("SKIPPED {}: no {tool}\n", test.name().unwrap_or("a test"));
        io::stderr().write_all(line.as_bytes()).unwrap();
    }
    works
}
