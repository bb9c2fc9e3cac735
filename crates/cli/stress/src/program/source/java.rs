//! The names and the folders that Java needs, whatever the file is called.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use regex_lite::Regex;

use super::imports::with_imports;

/// Comments and literals come first, so that no word or brace within one counts.
const TOKEN: &str = r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$\x{80}-\x{10FFFF}]+|\S"#;

/// What a source file declares.
#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Outline {
    /// The file must have its name.
    pub(super) public_class: Option<String>,
    /// What `java` is given, with its package.
    pub(super) main_class: Option<String>,
    /// Its package, as a path.
    pub(super) package: PathBuf,
}

impl Outline {
    pub(super) fn of(source: &str) -> Self {
        let token = Regex::new(TOKEN).expect("a valid pattern");
        let tokens = token.find_iter(source).map(|it| it.as_str());
        let tokens: Vec<_> =
            tokens.filter(|it| !it.starts_with("//") && !it.starts_with("/*")).collect();
        let (mut package, mut public_class, mut mains) = (String::new(), None, Vec::new());
        // The open blocks, each with its class if it is the body of one.
        let (mut blocks, mut next_class, mut is_public) = (Vec::new(), None, false);
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ref name @ ..] => {
                    package = name.iter().copied().take_while(|&it| it != ";").collect();
                    package.push('.');
                }
                ["public", ..] if blocks.is_empty() => is_public = true,
                ["class" | "interface" | "enum" | "record", name, next, ..]
                    if name.starts_with(|it: char| {
                        !it.is_ascii_punctuation() || "_$".contains(it)
                    }) && (tokens[at] != "record" || ["(", "<"].contains(&next)) =>
                {
                    next_class = Some(name);
                    public_class = next_class.filter(|_| is_public).or(public_class);
                }
                ["{", ..] => {
                    blocks.push(next_class.take());
                    is_public = false;
                }
                ["}", ..] => drop(blocks.pop()),
                ["void", "main", "(", ..] => {
                    mains.push(blocks.iter().flatten().copied().collect::<Vec<_>>().join("$"));
                }
                _ => {}
            }
        }
        // Judges run `Main`. Without one, the public class is likelier than a helper's test.
        mains.sort_by_key(|class| (class != "Main", Some(class.as_str()) != public_class));
        Self {
            public_class: public_class.map(str::to_owned),
            main_class: mains.first().map(|class| format!("{package}{class}")),
            package: package.split_terminator('.').collect(),
        }
    }

    /// Copies the classes that `source` uses from its folder into their package within `copies`.
    /// Gives the source path on which `javac` finds those, and the other packages of the project.
    pub(super) fn source_path(
        &self,
        source: &Path,
        text: &str,
        copies: &Path,
    ) -> io::Result<OsString> {
        for (name, bytes) in with_imports(source, text.into(), &["java"]).into_iter().skip(1) {
            let copy = copies.join(&self.package).join(name);
            fs::create_dir_all(copy.with_file_name(""))?;
            fs::write(copy, plain_text(&bytes))?;
        }
        let source = source.canonicalize()?;
        let root = source.ancestors().nth(1 + self.package.iter().count());
        Ok(env::join_paths([copies].into_iter().chain(root)).unwrap_or(copies.into()))
    }
}

/// `javac` stops at a byte order mark, and at a comment in another encoding.
pub(super) fn plain_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).replace('\u{FEFF}', "")
}

#[cfg(test)]
mod tests {
    use super::Outline;

    #[test]
    fn classes_are_found_past_comments_literals_and_helpers() {
        let main = "public static void main(String[] a) {}";
        for (source, public_class, main_class) in [
            ("class A { MAIN }", None, Some("A")),
            ("package a . b; import x.*; public final class B { MAIN }", Some("B"), Some("a.b.B")),
            ("// public class A {\n/* package p; */ class B { MAIN }", None, Some("B")),
            (r#"class A { char c = '}'; String s = "\"} class Z {"; MAIN }"#, None, Some("A")),
            ("class A { public class N {} MAIN } public class B { MAIN }", Some("B"), Some("B")),
            ("public class A { MAIN } class Main { MAIN }", Some("A"), Some("Main")),
            ("public class A { static class B { MAIN } }", Some("A"), Some("A$B")),
            ("class A { Object o = A.class; int record = 1; MAIN }", None, Some("A")),
            ("package 백준; public class 보물섬 { MAIN }", Some("보물섬"), Some("백준.보물섬")),
            ("public class A { int solve() { return 1; } }", Some("A"), None),
        ] {
            let found = Outline::of(&source.replace("MAIN", main));
            let names = (found.public_class.as_deref(), found.main_class.as_deref());
            assert_eq!(names, (public_class, main_class), "{source}");
        }
    }
}
