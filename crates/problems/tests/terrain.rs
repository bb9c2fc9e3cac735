//! The text forms of `terrain`, as people save them and as they get them wrong.

use gridbench_problems::{Journeys, Moves, Pos, Size, Terrain};

const PLAIN: &str = "2 3 2\n19#\n121\n1 1 2 3\n2 3 1 1\n";

fn solve(text: &str) -> Vec<Option<u32>> {
    text.parse::<Journeys>().unwrap().solve()
}

#[test]
fn bare_rows_ask_for_the_way_between_two_corners() {
    // The cheapest way goes up again, between the two walls of 9s.
    assert_eq!(solve("19111\n19191\n11191\n"), [Some(10)]);
    assert_eq!(
        (solve("123"), solve("1\n2\n3"), solve("7")),
        (vec![Some(5)], vec![Some(5)], vec![Some(0)])
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for clean in [PLAIN, "191\n121\n"] {
        let saved = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', " \t\n\n"),
            clean.replace(' ', "\t"),
            clean.replace('\n', "\u{A0}\n"),
            format!("\u{FEFF}\n{}", clean.trim_end()),
        ];
        for text in saved {
            assert_eq!(text.parse(), Ok(clean.parse::<Journeys>().unwrap()), "{text:?}");
        }
    }
    assert_eq!(solve(&PLAIN.replace("19#", "1 9 #")), [Some(4), Some(4)]);
}

#[test]
fn the_header_gives_the_moves_and_brackets_the_dear_cells() {
    for (moves, total) in [("", 257), (" 2", 514), (" 2 3", 514), (" 2 3 cut-corners", 6)] {
        let text = format!("2 2 1{moves}\n1#\n[255]2\n1 1 2 2\n");
        assert_eq!(solve(&text), [Some(total)]);
        assert_eq!(text.parse::<Journeys>().unwrap().to_string(), text);
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, message) in [
        ("", "line 1, column 1: the input is empty"),
        ("12\n10\n", "line 2, column 2: expected a digit from 1 to 9"),
        ("12\n1[256]\n", "line 2, column 2: expected a digit"),
        ("12\n1[25\n", "line 2, column 2: expected a digit"),
        ("12\n123\n", "line 2, column 1: row 2 has 3 cells, not 2"),
        ("12\n1#\n", "line 1, column 1: the goal of pair 1 is on a wall, at row 2, column 2"),
        ("1,2\n3,4\n", "line 1, column 2: this is no form that gridbench reads"),
        ("2 2 0\n11\n", "line 3, column 1: row 2 of 2 is missing"),
        ("1 2 1\n1#\n1 1 1 2\n", "line 3, column 5: the goal of pair 1 of 1 is on a wall"),
        ("1 1 0 2 0\n1\n", "line 1, column 9: the factor of a diagonal step must be from 1 to 255"),
        ("1 1 0\n1\n1\n", "line 3, column 1: left-over text"),
        ("9000 9000 1\n", "line 1, column 1: the map is over the limit"),
        ("1 1 99999999999\n", "line 1, column 5: that is over the limit"),
    ] {
        let error = text.parse::<Journeys>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn only_an_answer_past_the_greatest_total_is_refused() {
    let moves = Moves::new(255, None, false).unwrap();
    let row = Terrain::from_fn(Size::new(1, 34_000).unwrap(), |_| 255, moves);
    let to = |col| Journeys::new(row.clone(), vec![(Pos::new(0, 0), Pos::new(0, col))]);
    assert_eq!(to(33_025).unwrap().solve(), [Some(33_025 * 255 * 255)]);
    assert!(to(33_026).unwrap_err().to_string().contains("pair 1 is past 2147483647"));
}
