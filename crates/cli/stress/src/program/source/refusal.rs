//! Why a source does not compile, in the words that help most.

/// What compilers say of code that is not at hand, and the cure.
const CURES: &[(&[&str], &str)] = &[
    (
        &["unlinked crate", "undeclared crate", "missing crate", "can't find crate"],
        "If it needs a crate, build it with cargo, and give the program after `--`.",
    ),
    (
        &["No such file or directory", "file not found"],
        "If it needs a library, such as AtCoder's, build it yourself, and give the program after `--`.",
    ),
];

/// What the compiler said of one attempt.
pub(super) struct Refusal {
    /// The flag of the standard that was tried, if the language has several.
    pub(super) standard: Option<&'static str>,
    pub(super) message: String,
}

/// The refusal of the standard that the user most likely meant, and then the cures.
///
/// Under any other standard, the source has its own errors and more. Of equals the first is taken,
/// and one that the compiler does not know comes last.
pub(super) fn explain(refusals: Vec<Refusal>, name: &str, text: &[u8]) -> String {
    let rank = |Refusal { standard, message }: &Refusal| {
        let value = standard.and_then(|flag| flag.rsplit('=').next());
        let is_unknown = value.is_some_and(|it| message.contains(it)) && !message.contains(name);
        let is_error = |line: &&str| line.starts_with("error") || line.contains("error: ");
        (is_unknown, message.lines().filter(is_error).count())
    };
    let Some(Refusal { standard, message }) = refusals.into_iter().min_by_key(rank) else {
        return String::new();
    };
    let cures = CURES.iter().filter(|(signs, _)| signs.iter().any(|sign| message.contains(sign)));
    let mut notes = Vec::from_iter(standard.map(|flag| format!("Those errors are with {flag}.")));
    notes.extend(cures.map(|(_, cure)| cure.to_string()));
    if let Err(error) = str::from_utf8(text) {
        let line = text[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        notes.push(format!("{name} is not UTF-8, first on line {line}; save it as UTF-8."));
    }
    notes.iter().fold(message, |all, note| format!("{all}\n{note}"))
}
