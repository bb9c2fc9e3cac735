//! Files that people mistake for an input, told by their first bytes.

const PICTURE: &str = "a picture; give the map as text, with a letter for each cell";
const NETPBM: &str = "a PGM or other Netpbm picture, such as an occupancy grid; give the map as \
    text, with a letter for each cell";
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
    (b"version", "a Moving AI scenario (.scen), which lists pairs of cells; give the map it names"),
    (b"image:", "the YAML description of an occupancy grid, which holds no cells"),
    (b"{", "a JSON file"),
    (b"<", "an XML or HTML file"),
];

/// What a file that begins with `start` is, if that is known.
pub(super) fn kind_of(start: &[u8]) -> Option<&'static str> {
    match start {
        [b'P', b'1'..=b'7', blank, ..] if blank.is_ascii_whitespace() => Some(NETPBM),
        _ => KINDS.iter().find(|(magic, _)| start.starts_with(magic)).map(|&(_, kind)| kind),
    }
}
