//! Files that people mistake for an input, told by their first bytes.

const PICTURE: &str = "a picture; give the map as text, with a letter for each cell";
const NETPBM: &str = "a PGM or other Netpbm picture, such as an occupancy grid; give the map as \
    text, with a letter for each cell";
const JSON: &str =
    "a JSON file or a nested list; give the map as text, with a letter for each cell";
const YAML: &str = "a YAML file; give the map as text, with a letter for each cell";
pub(super) const ZEROS_AND_ONES: &str = "a grid of 0 and 1, and either can mean a wall; write '.' \
    for each open cell and '#' for each wall, with no commas";
const SCENARIO: &str = "a Moving AI scenario (.scen), which lists pairs of cells; only the problems \
    routes and octile read one";
const COMPRESSED: &str = "a compressed file; unpack it first";

/// The first match counts.
const KINDS: &[(&[u8], &str)] = &[
    (b"PK\x03\x04", "a zip archive; unpack it first"),
    (b"PK\x05\x06", "an empty zip archive"),
    (b"\x1F\x8B", "a gzip file; unpack it first"),
    (b"BZh", COMPRESSED),
    (b"\xFD7zXZ", COMPRESSED),
    (b"\x28\xB5\x2F\xFD", COMPRESSED),
    (b"7z\xBC\xAF", COMPRESSED),
    (b"Rar!", COMPRESSED),
    (b"\x89PNG", "a PNG picture; give the map as text, with a letter for each cell"),
    (b"\xFF\xD8\xFF", PICTURE),
    (b"GIF8", PICTURE),
    (b"%PDF", "a PDF document"),
    (b"\x7FELF", "a compiled program"),
    (b"version https://git-lfs", "a Git LFS pointer; `git lfs pull` fetches the file itself"),
    (b"version", SCENARIO),
    (b"image:", "the YAML description of an occupancy grid, which holds no cells"),
    (b"\x93NUMPY", "a NumPy array (.npy); give the map as text, with a letter for each cell"),
    (b"---", YAML),
    (b"%YAML", YAML),
    (b"{", JSON),
    (b"[", JSON),
    (b"<", "an XML or HTML file"),
];

/// What a file that begins with `start` is, if that is known.
pub(super) fn kind_of(start: &[u8]) -> Option<&'static str> {
    match (start, KINDS.iter().find(|(magic, _)| start.starts_with(magic))) {
        ([b'P', b'1'..=b'7', blank, ..], _) if blank.is_ascii_whitespace() => Some(NETPBM),
        (_, Some((_, kind))) => Some(kind),
        (_, None) => is_yaml(&String::from_utf8_lossy(start)).then_some(YAML),
    }
}

/// Whether `start` looks like YAML: past its comments, a key, and then another key or a nested
/// line.
fn is_yaml(start: &str) -> bool {
    let mut lines = start.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let has_key = |line: &str| {
        let key = line.split_whitespace().next().and_then(|word| word.strip_suffix(':'));
        key.is_some_and(|key| key.chars().all(|it| it.is_alphanumeric() || "_-".contains(it)))
    };
    lines.next().is_some_and(|line| line == "---" || has_key(line))
        && lines.next().is_some_and(|line| has_key(line) || line.starts_with([' ', '-']))
}

/// Whether it is a table of 0 and 1, as spreadsheets and NumPy write one, perhaps under a header.
pub(super) fn is_zeros_and_ones(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let is_table = |text: &str| {
        let cells = text.split(|it: char| it.is_whitespace() || ",;\"".contains(it));
        let cells: Vec<_> = cells.filter(|cell| !cell.is_empty()).collect();
        let is_bits = |cell: &str| {
            cell.starts_with(['0', '1']) && cell.chars().all(|it| "01.e+".contains(it))
        };
        // A header such as `10 100` is no table.
        let is_header = cells.len() <= 2 && text.trim().lines().count() <= 1 && text.len() < 20;
        !is_header && !cells.is_empty() && cells.into_iter().all(is_bits)
    };
    is_table(&text) || text.split_once('\n').is_some_and(|(_, rows)| is_table(rows))
}
