//! Builds a solution from its source, outside the user's folder.

mod flags;
mod imports;
mod java;
mod languages;
mod refusal;
pub(super) mod stack;

use std::env::consts::EXE_SUFFIX;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, fs, io};

use flags::Flags;
use gridbench_definition::judge::Judge;
use languages::{Kind, LANGUAGES, Language};
use refusal::Refusal;
use tempfile::{TempDir, tempfile};

use super::scratch::{both_ends, private_folder};
use super::{LONGEST_TIMEOUT, Program, RunError, is_interrupted, process};

const MESSAGE_BYTES_AT_EACH_END: u64 = 1 << 12;
/// The user's variables that a run keeps: those that say where programs, libraries and temporary files
/// are. Any other could change what a right program prints, as `FORCE_COLOR` does.
#[rustfmt::skip]
const KEPT_VARIABLES: &[&str] = &[
    "PATH", "HOME", "TMPDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "JAVA_HOME", "NODE_PATH",
    "PYTHONHOME", "PYTHONPATH", "SystemRoot", "TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA",
];

/// Java's classes are files, and in another locale their names could only be ASCII.
const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// Why there is no program. None of these is a finding.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// Its name has no extension of a known language.
    #[error("{0} is in no language that gridbench builds ({all}); give its command after `--`", all = extensions())]
    UnknownLanguage(PathBuf),
    /// The source cannot be read.
    #[error("cannot read {0}")]
    Unreadable(PathBuf, #[source] io::Error),
    /// The compiler or interpreter is not installed.
    #[error("{0} is {1}, which needs {2}; install that, or give a command after `--`")]
    NoCompiler(PathBuf, &'static str, &'static str, #[source] io::Error),
    /// The compiler refused it, with this message.
    #[error("{0} does not compile:\n{1}")]
    Refused(PathBuf, String),
    /// It is named as C, and only the C++ compiler takes it.
    #[error("{0} does not compile as C, but does as C++; name it .cpp")]
    IsCpp(PathBuf),
    /// A Java source has nothing to run.
    #[error("{0} has no class with a `main` method")]
    NoMainClass(PathBuf),
    /// The compiler could not be run to its end.
    #[error(transparent)]
    Run(#[from] RunError),
}

/// What the runs of a built program need. Dropping it removes its files.
#[derive(Debug)]
pub struct Build {
    /// As the user named it.
    pub(super) source: PathBuf,
    language: &'static Language,
    flags: &'static Flags,
    folder: TempDir,
    /// For Java, the name of the source's copy, and the folder of the copies of its other classes.
    copies: Option<(String, PathBuf)>,
    /// A script and those that it imports, each with its path from the script's folder.
    scripts: Vec<(PathBuf, Vec<u8>)>,
    /// The bytes of its stack, if this system gives it less than a judge does.
    pub(super) short_stack: Option<u64>,
}

fn extensions() -> String {
    let each: Vec<_> = LANGUAGES.iter().map(|it| format!(".{}", it.extensions[0])).collect();
    each.join(", ")
}

fn language_of(source: &Path) -> Option<&'static Language> {
    let extension = source.extension()?.to_str()?;
    let with = |extension: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&extension));
    with(extension).or_else(|| with(&extension.to_lowercase()))
}

/// Whether its name is that of a source file.
pub fn is_source(path: &Path) -> bool {
    language_of(path).is_some()
}

/// Which of `judges` a source is likeliest to be for: one that defines a name which the source uses
/// and the first judge does not define, or else the first.
pub fn likely_judge(source: &Path, judges: &'static [Judge]) -> Option<&'static Judge> {
    let (usual, language) = (judges.first()?, language_of(source)?);
    let text = String::from_utf8_lossy(&fs::read(source).ok()?).into_owned();
    let names = |judge: &Judge| Flags::of(Some(judge.name), language.name).names();
    let is_sign = |name| text.contains(name) && names(usual).all(|it| it != name);
    judges.iter().find(|judge| names(judge).any(is_sign)).or(Some(usual))
}

/// Builds `source` as `judge` would. Programs that this process starts from now on have a judge's
/// stack.
pub fn build(source: &Path, judge: Option<&Judge>) -> Result<Program, BuildError> {
    let language = language_of(source).ok_or_else(|| BuildError::UnknownLanguage(source.into()))?;
    let built = build_as(language, source, judge);
    if language.name == "C"
        && let Err(BuildError::Refused(..)) = built
        && let Some(cpp) = language_of(&source.with_extension("cpp"))
        && build_as(cpp, source, judge).is_ok()
    {
        return Err(BuildError::IsCpp(source.into()));
    }
    built
}

fn build_as(
    language: &'static Language,
    source: &Path,
    judge: Option<&Judge>,
) -> Result<Program, BuildError> {
    let text = fs::read(source).map_err(|cause| BuildError::Unreadable(source.into(), cause))?;
    let has_own_stack = match language.kind {
        Kind::Native => stack::linker_flag(true).is_some(),
        kind => kind == Kind::Java,
    };
    let short_stack = stack::widen().filter(|_| !has_own_stack);
    let folder = private_folder().map_err(RunError::Io)?;
    let flags = Flags::of(judge.map(|judge| judge.name), language.name);
    let mut build = Build {
        source: source.into(),
        language,
        flags,
        folder,
        copies: None,
        scripts: vec![],
        short_stack,
    };
    let mut compiled = not_a_flag(source);
    let mut attempts: Vec<_> = flags.standards.iter().map(OsString::from).collect();
    let entry = match language.kind {
        Kind::Native => Some(OsString::new()),
        Kind::Script => {
            attempts.push(OsString::new());
            build.scripts = imports::with_imports(source, text.clone(), language.extensions);
            source.file_name().map(|name| not_a_flag(name.as_ref()).into())
        }
        Kind::Java => {
            let (text, folder) = (java::plain_text(&text), build.folder.path());
            let (outline, beside) = (java::Outline::of(&text), folder.join("beside"));
            let name = format!("{}.java", outline.public_class.as_deref().unwrap_or("Main"));
            compiled = folder.join(&name);
            fs::write(&compiled, &text).map_err(RunError::Io)?;
            // Alone first, as on a judge: a `Queue.java` beside it would hide the library's.
            let others = outline.source_path(source, &text, &beside).map_err(RunError::Io)?;
            attempts = vec![folder.into(), others];
            build.copies = Some((name, beside.join(&outline.package)));
            outline.main_class.map(OsString::from)
        }
    };
    let printed = build.compile(&compiled, &attempts, &text)?;
    let entry = entry.ok_or_else(|| BuildError::NoMainClass(source.into()))?;
    let values = [("{entry}", &*entry), ("{printed}", printed.as_ref())];
    let mut arguments = build.words(language.run, &values);
    let executable = arguments.remove(0);
    Ok(Program { executable, arguments, build: Some(Arc::new(build)), ..Program::default() })
}

impl Build {
    /// What the compiler printed on the first of `attempts` that it took.
    fn compile(
        &self,
        file: &Path,
        attempts: &[OsString],
        text: &[u8],
    ) -> Result<String, BuildError> {
        let mut refusals = Vec::new();
        for (place, attempt) in attempts.iter().enumerate() {
            let values = [("{source}", file.as_os_str()), ("{attempt}", attempt)];
            match self.run_compiler(&self.words(self.language.build, &values)) {
                Ok(Ok(printed)) => return Ok(printed),
                Ok(Err(message)) => refusals.push(Refusal {
                    standard: self.flags.standards.get(place).copied(),
                    message: self.in_own_names(message.trim_end()),
                }),
                Err(RunError::CannotStart(_, cause)) => {
                    let (name, tool) = (self.language.name, self.language.compilers[0]);
                    return Err(BuildError::NoCompiler(self.source.clone(), name, tool, cause));
                }
                Err(error) => return Err(error.into()),
            }
        }
        if self.language.kind == Kind::Java {
            // Alone, it may only have missed its other classes.
            refusals.reverse();
        }
        let message = refusal::explain(refusals, &self.source.display().to_string(), text);
        Err(BuildError::Refused(self.source.clone(), message))
    }

    /// Its standard output, or its message if it fails.
    fn run_compiler(&self, words: &[OsString]) -> Result<Result<String, String>, RunError> {
        let (stdout, stderr) = (tempfile()?, tempfile()?);
        let run = |compiler: &&str| {
            let mut command = Command::new(compiler);
            command.args(words).envs([LOCALE]).env("TMPDIR", self.folder.path());
            command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
            process::run(&mut command, None, &|time| match is_interrupted() {
                true => Err(RunError::Interrupted),
                false => Ok(time > LONGEST_TIMEOUT),
            })
        };
        let (usual, others) = self.language.compilers.split_first().expect("a language has one");
        let exit = others.iter().fold(run(usual), |exit, other| match exit {
            Err(RunError::CannotStart(..)) => run(other),
            exit => exit,
        })?;
        let printed = both_ends(&stdout, MESSAGE_BYTES_AT_EACH_END)?;
        Ok(match exit.status {
            Some(status) if status.success() => Ok(printed),
            Some(_) => Err(printed + &both_ends(&stderr, MESSAGE_BYTES_AT_EACH_END)?),
            None => Err("the compiler does not end in time".to_owned()),
        })
    }

    fn words<'a>(&self, pattern: &[&'a str], values: &[(&str, &OsStr)]) -> Vec<OsString> {
        let built = match self.language.kind {
            Kind::Java => self.folder.path().into(),
            _ => self.folder.path().join(format!("solution{EXE_SUFFIX}")),
        };
        let values = [values, &[("{built}", built.as_os_str())]].concat();
        let value = |word| values.iter().find(|it| it.0 == word).map(|it| it.1);
        let words = pattern.iter().flat_map(|word| match *word {
            "{flags}" => self.flags.words,
            _ => std::slice::from_ref(word),
        });
        let expand = |&word: &&'a str| match word {
            "{gcc-stack}" => stack::linker_flag(true).map(OsString::from),
            "{rustc-stack}" => {
                let flag = stack::linker_flag(!cfg!(target_env = "msvc"))?;
                Some(format!("-Clink-arg={flag}").into())
            }
            _ => Some(value(word).unwrap_or(word.as_ref()).into()),
        };
        words.filter_map(expand).collect()
    }

    /// Gives a run the bare environment that it has on a judge.
    pub(super) fn set_environment(command: &mut Command) {
        let kept = KEPT_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
        command.env_clear().envs(kept).envs([LOCALE]);
    }

    pub(super) fn copy_scripts_to(&self, folder: &Path) -> io::Result<()> {
        self.scripts.iter().try_for_each(|(name, text)| {
            let path = folder.join(name);
            fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, text))
        })
    }

    /// `message`, with the user's own files wherever it names our copies.
    pub(super) fn in_own_names(&self, message: &str) -> String {
        let Some((alias, beside)) = &self.copies else { return message.to_owned() };
        let (copy, own) = (self.folder.path().join(alias), self.source.display().to_string());
        let in_a_trace = message.replace(&format!("({alias}:"), &format!("({own}:"));
        let [beside, own_folder] = [beside.join(""), self.source.with_file_name("")]
            .map(|folder| folder.display().to_string());
        in_a_trace.replace(&copy.display().to_string(), &own).replace(&beside, &own_folder)
    }
}

fn not_a_flag(path: &Path) -> PathBuf {
    let is_like_a_flag = matches!(path.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
    Path::new(if is_like_a_flag { "." } else { "" }).join(path)
}
