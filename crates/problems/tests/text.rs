//! Files as people save them give the clean file's input; bad ones name the place and the cause.

use std::io::{self, Read};

use gridbench_problems::{Answer, Bucket, Problem, Taxi, Treasure};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TREASURE: &str = "3 4\nLLWL\nWLLL\nLWWL\n";
const BUCKET: &str = "....\nB.RL\n....\n";
const TAXI: &str = "3 2 9\n0 0 1\n0 1 0\n0 0 0\n1 1\n1 2 3 3\n2 3 3 1\n";

/// Hands over one byte a call, so that every token is split between reads.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = buffer.len().min(1);
        self.0.read(&mut buffer[..count])
    }
}

fn reads_however_saved<P: Problem>(clean: &str, answer: u64) {
    let input: P = clean.parse().unwrap();
    assert_eq!((input.to_string().as_str(), input.solve()), (clean, Answer::Value(answer)));
    let spaced = |blank: &str| {
        let letter =
            |it: char| if it.is_ascii_digit() { it.to_string() } else { format!("{blank}{it}") };
        clean.chars().map(letter).collect::<String>()
    };
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}"),
        format!("\n\n{}", clean.replace('\n', "\n \n")),
        clean.replace('\n', " \t\n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{A0}"),
        clean.to_lowercase(),
        clean.trim_end().to_owned(),
        spaced(" "),
        spaced("\t"),
        spaced(&" ".repeat(70)),
    ];
    let wide = format!("\u{FEFF}{clean}");
    let utf16 =
        [u16::to_le_bytes, u16::to_be_bytes].map(|to| wide.encode_utf16().flat_map(to).collect());
    for bytes in texts.map(String::into_bytes).into_iter().chain(utf16) {
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!(P::read(&bytes[..]).as_ref(), Ok(&input), "{shown:?}");
        assert_eq!(P::read(Trickle(&bytes)).as_ref(), Ok(&input), "{shown:?}");
    }
}

#[test]
fn saved_files_give_the_clean_input() {
    reads_however_saved::<Treasure>(TREASURE, 5);
    reads_however_saved::<Bucket>(BUCKET, 4);
    reads_however_saved::<Taxi>(TAXI, 15);
    assert_eq!("3 2 9\n001\n010\n000\n1 1\n1 2 3 3\n2 3 3 1".parse(), TAXI.parse::<Taxi>());
}

#[test]
fn treasure_has_three_forms() {
    let map = TREASURE.parse::<Treasure>();
    assert_eq!("3 4\n..#.\n#...\n.##.\n".parse(), map);
    assert_eq!("type octile\r\nheight 3\r\nwidth 4\r\nmap\r\n.G@S\r\nT...\r\n.OW.".parse(), map);
}

#[test]
fn rows_of_any_width_survive_a_round_trip() {
    for cols in [1u64, 31, 32, 33, 63, 64, 65, 127, 128, 129, 70_000] {
        let row =
            |shift| (0..cols).map(move |col| if (col * col + shift) % 3 == 0 { 'W' } else { 'L' });
        let rows: [String; 3] = [0, 1, 2].map(|shift| row(shift).collect());
        let text = format!("3 {cols}\n{}\n", rows.join("\n"));
        assert_eq!(text.parse::<Treasure>().unwrap().to_string(), text);
        let spaced = text.replace('L', "L ").replace('W', "W ");
        assert_eq!(spaced.parse::<Treasure>().unwrap().to_string(), text);
    }
}

#[track_caller]
fn refuses<P: Problem>(text: impl AsRef<[u8]>, line: u64, column: u64, cause: &str) {
    let error = P::read(text.as_ref()).unwrap_err();
    assert_eq!((error.line(), error.column()), (line, column), "{error}");
    assert!(error.to_string().contains(cause), "{error}");
}

#[test]
fn bad_treasure_maps_are_refused() {
    refuses::<Treasure>("", 1, 1, "found the end of the input");
    refuses::<Treasure>("2 3\nLL\nLLL\n", 2, 3, "row 1 is too short");
    refuses::<Treasure>("2 3\nLLL\nL L L L\n", 3, 7, "row 2 is too long");
    refuses::<Treasure>("2 3\nLLL\n", 3, 1, "row 2 of 2 is missing");
    refuses::<Treasure>("1 3\r\nLXL\r\n", 2, 2, "found 'X'");
    refuses::<Treasure>("1 3\nL.#\n", 2, 2, "found '.'");
    refuses::<Treasure>("1 3\n\u{A0}Lé", 2, 3, "U+00E9");
    refuses::<Treasure>(b"1 3\nL\xE9L", 2, 2, "not UTF-8");
    refuses::<Treasure>("1 2\nLL\nLL\n", 3, 1, "left-over text");
    refuses::<Treasure>("0 3\n", 1, 1, "at least one row");
    refuses::<Treasure>("2.5 3\n", 1, 2, "no form that gridbench reads");
    refuses::<Treasure>("type tile\n", 2, 1, "`height`");
    refuses::<Treasure>(TAXI, 1, 5, "a map starts with");
    refuses::<Treasure>(BUCKET, 2, 1, "found 'B'");
}

#[test]
fn bad_farms_are_refused() {
    refuses::<Bucket>("B.L\n.b.\n", 2, 2, "a second barn; the first is at line 1, column 1");
    refuses::<Bucket>("B.LL", 1, 4, "a second lake");
    refuses::<Bucket>("B..\n...\n", 3, 1, "no lake");
    refuses::<Bucket>("B..\n.L\n", 2, 3, "row 2 is too short");
    refuses::<Bucket>("B..\n...L\n", 2, 4, "row 2 is too long");
    refuses::<Bucket>("B#L\n", 1, 2, "found '#'");
    refuses::<Bucket>(TREASURE, 1, 1, "with no header");
}

#[test]
fn bad_taxi_inputs_are_refused() {
    let with = |old, new| TAXI.replace(old, new);
    refuses::<Taxi>(with("2 3 3 1", "1 2 3 1"), 7, 1, "passengers 1 and 2 share a start");
    refuses::<Taxi>(with("2 3 3 1", "2 3 2 3"), 7, 5, "the same as their start");
    refuses::<Taxi>(with("2 3 3 1", "2 3 2 2"), 7, 5, "destination of passenger 2 is on a wall");
    refuses::<Taxi>(with("2 3 3 1", "2 4 3 1"), 7, 3, "off the map");
    refuses::<Taxi>(with("2 3 3 1", "0 3 3 1"), 7, 1, "off the map");
    refuses::<Taxi>(with("2 3 3 1", "2 3 3"), 7, 6, "found the end of the line");
    refuses::<Taxi>(with("2 3 3 1\n", ""), 7, 1, "passenger 2 of 2, found the end of the input");
    refuses::<Taxi>(with("3 2 9", "3 1 9"), 7, 1, "left-over text");
    refuses::<Taxi>(with("\n1 1\n", "\n1 3\n"), 5, 1, "the taxi is on a wall");
    refuses::<Taxi>(with("0 1 0", "0 2 0"), 3, 3, "found '2'");
    refuses::<Taxi>(with("3 2 9", "3 2 1000000000000000001"), 1, 5, "the fuel must be from 1 to");
    refuses::<Taxi>(with("3 2 9", "3 10 9"), 1, 3, "from 1 to 9");
    refuses::<Taxi>(TREASURE, 1, 4, "a taxi input starts with");
}

#[test]
fn a_map_over_the_limit_is_refused_though_its_rows_never_end() {
    fn refused<P: Problem>(header: &str, letter: u8) -> bool {
        let error = P::read(header.as_bytes().chain(io::repeat(letter))).unwrap_err();
        error.to_string().contains("over the limit")
    }
    assert!(refused::<Treasure>("1000000000 1000000000\n", b'L'));
    assert!(refused::<Treasure>("99999999999999999999999 2\n", b'L'));
    assert!(refused::<Treasure>("type octile\nheight 8193\nwidth 8192\nmap\n", b'.'));
    assert!(refused::<Taxi>("1000000000 1 1\n", b'0'));
    assert!(refused::<Bucket>("BL", b'.'));
}

fn survives<P: Problem>(clean: &str, edits: &[(usize, u8)]) {
    let mut bytes = clean.as_bytes().to_vec();
    edits.iter().for_each(|&(at, byte)| bytes[at % clean.len()] = byte);
    if let Ok(input) = P::read(&bytes[..]) {
        assert_eq!(input.to_string().parse().as_ref(), Ok(&input));
        assert_eq!(P::VARIANTS[0].solve(&input), Some(input.solve()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_solved(edits in prop::collection::vec(
        (0..1000usize, prop::sample::select(&b"0123 \n\r\tLWBR.#-\xC2\xFF\0"[..])),
        1..3,
    )) {
        survives::<Treasure>(TREASURE, &edits);
        survives::<Bucket>(BUCKET, &edits);
        survives::<Taxi>(TAXI, &edits);
    }
}
